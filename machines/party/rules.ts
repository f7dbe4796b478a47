/** What operators choose. */
export interface Rules {
  readonly maxSize: number;
  readonly publicMaxSize: number;
  readonly inviteTtlMs: number;
  readonly requestTtlMs: number;
  readonly requestCooldownMs: number;
  readonly aloneTimeoutMs: number;
  readonly aloneWarningMs: number;
  /** If it is not set, it depends on the member's proxy. */
  readonly reconnectGraceMs: number | undefined;
  readonly followMode: 'lobby' | 'always';
  readonly lobbyPattern: RegExp;
}
