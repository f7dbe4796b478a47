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
  /** The transport's address, without credentials. */
  readonly endpoint: string;
  state(): LinkState;
  /** Resolves once the message is accepted. Otherwise rejects with a RelayError, and the message is not retried. */
  publish(channel: string, data: string | Buffer): Promise<void>;
  /** Closes and reopens the link's connections, if it has any. */
  reconnect?(): void;
  close(): Promise<void>;
}

export interface LinkState {
  publisherConnected: boolean;
  subscriberConnected: boolean;
  /** Successful subscriptions after the first. */
  reconnects: number;
  /** Why the link is not connected, once that is known. */
  problem: string | undefined;
}
