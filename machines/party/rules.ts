/** What operators choose. */
export interface Rules {
  readonly maxSize: number;
  readonly publicMaxSize: number;
  /** The sizes that a rank can allow, each by its own permission. */
  readonly rankSizes: readonly number[];
  readonly inviteTtlMs: number;
  readonly requestTtlMs: number;
  readonly requestCooldownMs: number;
  readonly aloneTimeoutMs: number;
  readonly aloneWarningMs: number;
  /** If it is not set, it depends on the member's proxy. */
  readonly reconnectGraceMs: number | undefined;
  readonly followMode: 'safe' | 'lobby' | 'always';
  readonly lobbyPattern: RegExp;
  readonly noFollowPattern: RegExp;
  readonly loginPattern: RegExp;
}

/** A player on such a server has not yet proved who they are. */
export const isLoginServer = ({ loginPattern }: Rules, server: string | undefined): boolean =>
  server !== undefined && loginPattern.test(server);
