/** Carries bytes between nodes, at most once and in the order that each node sent them. */
export interface Transport {
  /** Returns at once, and keeps trying to connect until the link is closed. */
  open(channels: readonly string[], listener: LinkListener): Link;
}

/** Neither method is called before `open` has returned. */
export interface LinkListener {
  received(channel: string, data: Buffer): void;
  /** The link's `state()` may be different now. */
  changed(): void;
}

/** One node's attachment to a transport. */
export interface Link {
  /** Where it leads, without credentials. */
  readonly endpoint: string;
  state(): LinkState;
  /** Resolves once the message is accepted. Otherwise it rejects with a RelayError, and is not sent later. */
  publish(channel: string, data: string | Buffer): Promise<void>;
  /** Replaces its connections, if it has any. */
  reconnect?(): void;
  close(): Promise<void>;
}

export interface LinkState {
  publisherConnected: boolean;
  subscriberConnected: boolean;
  /** Successful subscriptions after the first. */
  reconnects: number;
  /** Why it is not connected, once that is known. */
  problem: string | undefined;
}
