import type { Presence } from '../player/schema.ts';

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
  /** If this is not set, the grace depends on the member's proxy. */
  readonly reconnectGraceMs: number | undefined;
  readonly followMode: 'safe' | 'lobby' | 'always';
  readonly lobbyPattern: RegExp;
  readonly noFollowPattern: RegExp;
  readonly loginPattern: RegExp;
  /** Also how long a game server's report counts. */
  readonly proxyTimeoutMs: number;
  readonly queueTimeoutMs: number;
  readonly queueHeadStartMs: number;
  /** The most tickets that wait for one game. */
  readonly queueLimit: number;
  readonly chatHistoryMs: number;
  /** How many lines a player can add to the chat history at once. */
  readonly chatAllowance: number;
  readonly auditLength: number;
}

export const isLoginServer = ({ loginPattern }: Rules, server: string | undefined): boolean =>
  server !== undefined && loginPattern.test(server);

export const isLobby = ({ lobbyPattern }: Rules, server: string): boolean => lobbyPattern.test(server);

/** Nobody is called to a restricted server, offered it, or allowed to `go` there. */
export const isRestricted = (rules: Rules, server: string): boolean =>
  rules.noFollowPattern.test(server) || isLoginServer(rules, server);

/**
 * Whether a player has not yet proved who they are. A proxy that sends a `connectionId` also reports servers, so its
 * player who has no server yet may be on their way to a login server.
 */
export const isLoggingIn = (rules: Rules, { server, connectionId }: Pick<Presence, 'server' | 'connectionId'>) =>
  server === undefined ? connectionId !== undefined : isLoginServer(rules, server);

/** Whether this change of presence brings a player who has proved who they are, for the first time in their connection. */
export function hasJustLoggedIn(rules: Rules, before: Presence | undefined, after: Presence | undefined): boolean {
  if (!after || isLoggingIn(rules, after)) return false;
  return before?.sinceUs !== after.sinceUs || isLoggingIn(rules, before);
}
