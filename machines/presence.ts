// Which report about a player counts. Reports cross each other on their way from the proxies.

/** A player as their proxy describes them. */
export interface Login {
  readonly name: string;
  readonly connectionId?: string;
}

export interface Presence extends Login {
  readonly proxyId: string;
  /** When this connection was first reported, in microseconds: of two players with one name, the later owns it. */
  readonly sinceUs: number;
}

/** What a report makes of a player's presence: `undefined` is offline, and the same object is no change. */
export type Report = (current: Presence | undefined, nowUs: number) => Presence | undefined;

/** A snapshot may have been on its way for this long. */
export const SNAPSHOT_AGE_MS = 5000;

const isSameConnection = (current: Presence, proxyId: string, login: Login) =>
  current.proxyId === proxyId && current.connectionId === login.connectionId;

function update(current: Presence, login: Login): Presence {
  return current.name === login.name ? current : { ...current, ...login };
}

export const loggedIn =
  (proxyId: string, login: Login): Report =>
  (current, nowUs) =>
    current && login.connectionId !== undefined && isSameConnection(current, proxyId, login)
      ? update(current, login)
      : { ...login, proxyId, sinceUs: nowUs };

export const listed =
  (proxyId: string, login: Login): Report =>
  (current, nowUs) => {
    if (current && isSameConnection(current, proxyId, login)) return update(current, login);
    const justMovedOn = current && current.proxyId !== proxyId && nowUs - current.sinceUs < SNAPSHOT_AGE_MS * 1000;
    return justMovedOn ? current : { ...login, proxyId, sinceUs: nowUs };
  };

/** Without a `connectionId`, the report is about whichever connection the player has to that proxy. */
export const disconnected =
  (proxyId: string, connectionId?: string): Report =>
  (current) =>
    current?.proxyId === proxyId && (connectionId === undefined || current.connectionId === connectionId)
      ? undefined
      : current;

/** A long snapshot takes time to apply, and says nothing about a login that came after it. */
export const asOf =
  (reportedUs: number, report: Report): Report =>
  (current, nowUs) =>
    current && current.sinceUs > reportedUs ? current : report(current, nowUs);
