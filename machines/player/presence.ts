// Decides which report about a player counts. Reports from the proxies can arrive out of order.

import { pluginSource, sourcesAtNextLogin, sourcesOf, withoutLastVanish, withSource } from '../hiding/sources.ts';
import { isSameData, merged } from '../immutable.ts';
import { ageMs } from '../proxy/silence.ts';
import type { Ended, Presence, Session } from './schema.ts';

/** A player as their proxy reports them. Fields that a repeated report omits keep their values. */
export interface Login extends Omit<Session, 'proxyId'> {
  readonly name: string;
  readonly connectionId?: string;
}

/** Applies a report to a player's presence. Returns `undefined` for offline, and the same object for no change. */
export type Report = (current: Presence | undefined, nowUs: number, ended?: Ended) => Presence | undefined;

/** A roster may be this old on arrival, so it does not override a more recent login on another proxy. */
const ROSTER_AGE_MS = 5000;

/** A game server has said by then whether a player who has logged in is still vanished. */
const VANISH_REPORT_MS = 30_000;

const isSameConnection = (current: Presence | Ended, proxyId: string, login: Login) =>
  current.proxyId === proxyId && current.connectionId === login.connectionId;

/** Hiding has sources, and so is left to `hiding`. */
function update(current: Presence, news: Partial<Login>, changedUs: number): Presence {
  let next = current;
  for (const field of Object.keys(news) as (keyof Login)[]) {
    const value = news[field];
    if (field !== 'hidden' && value !== undefined && !isSameData(value, current[field]))
      next = merged(next, { [field]: value, changedUs } as { changedUs: number });
  }
  return next.server === current.server ? next : merged(next, { previousServer: current.server });
}

function hiddenBy(current: Presence, sources: readonly string[], changedUs: number): Presence {
  if (isSameData(sources, sourcesOf(current))) return current;
  const hidden = sources.length > 0 || undefined;
  return { ...current, hidden, hiddenBy: hidden && sources, changedUs };
}

export const hiding =
  (source: string, isHidden: boolean): Report =>
  (current, nowUs) =>
    current && hiddenBy(current, withSource(sourcesOf(current), source, isHidden), nowUs);

const withLogin = (current: Presence, login: Login, nowUs: number): Presence | undefined => {
  const updated = update(current, login, nowUs);
  return login.hidden === undefined ? updated : hiding(pluginSource(), login.hidden)(updated, nowUs);
};

/** Gives nothing if the connection has nothing that must outlast its end. */
export function endedOf(presence: Presence): Ended | undefined {
  const { proxyId, connectionId, hidden, isErased } = presence;
  return hidden || isErased ? { proxyId, connectionId, isErased, hiddenBy: sourcesOf(presence) } : undefined;
}

/** A connection that we do not know to be current. It takes over from an ended one if it is that very connection. */
const begun =
  (proxyId: string, login: Login, isByLogin: boolean): Report =>
  (current, nowUs, ended) => {
    // The original plugin gives no `connectionId`, and reports a connection again only in a roster.
    const hasId = login.connectionId !== undefined;
    const resumed = ended && isSameConnection(ended, proxyId, login) && (hasId || !isByLogin) ? ended : undefined;
    const last = current ? sourcesOf(current) : (ended?.hiddenBy ?? []);
    const sources = resumed?.hiddenBy ?? (hasId ? sourcesAtNextLogin(last) : []);
    const presence = merged(login, {
      hidden: undefined,
      proxyId,
      sinceUs: nowUs,
      isByLogin,
      isErased: resumed?.isErased,
    });
    return withLogin(hiddenBy(presence, sources, nowUs), login, nowUs);
  };

export const loggedIn =
  (proxyId: string, login: Login): Report =>
  (current, nowUs, ended) =>
    current && login.connectionId !== undefined && isSameConnection(current, proxyId, login)
      ? withLogin(current, login, nowUs)
      : begun(proxyId, login, true)(current, nowUs, ended);

/** Whether the player is hidden by a source that only a roster lifts. */
export const awaitsRoster = (presence: Presence): boolean =>
  presence.hidden === true && withoutLastVanish(sourcesOf(presence)).length < sourcesOf(presence).length;

export const listed =
  (proxyId: string, login: Login): Report =>
  (current, nowUs, ended) => {
    if (current && isSameConnection(current, proxyId, login)) {
      const isSettled = current.hidden && ageMs(current.sinceUs, nowUs) >= VANISH_REPORT_MS;
      return withLogin(
        isSettled ? hiddenBy(current, withoutLastVanish(sourcesOf(current)), nowUs) : current,
        login,
        nowUs,
      );
    }
    const justMovedOn =
      current?.isByLogin && current.proxyId !== proxyId && ageMs(current.sinceUs, nowUs) < ROSTER_AGE_MS;
    return justMovedOn ? current : begun(proxyId, login, false)(current, nowUs, ended);
  };

/** Without a `connectionId`, a report is about whichever connection the player has to that proxy. */
const isOn = (current: Presence | undefined, proxyId: string, connectionId?: string): boolean =>
  current?.proxyId === proxyId && (connectionId === undefined || current.connectionId === connectionId);

export const disconnected =
  (proxyId: string, connectionId?: string): Report =>
  (current) =>
    isOn(current, proxyId, connectionId) ? undefined : current;

export const moved =
  (proxyId: string, server: string, connectionId?: string): Report =>
  (current, nowUs) =>
    current && isOn(current, proxyId, connectionId) ? update(current, { server }, nowUs) : current;

export const refreshed =
  (news: Pick<Login, 'locale' | 'permissions'>): Report =>
  (current, nowUs) =>
    current && update(current, news, nowUs);

export const erased: Report = (current) => (!current || current.isErased ? current : { ...current, isErased: true });

/** Whether `timeUs` is after `atUs`. A future time does not count: it was recorded before the clock went back. */
const isSince = (timeUs: number, atUs: number, nowUs: number) => atUs < timeUs && timeUs <= nowUs;

/** A roster may be queued and slow to apply, so it must not override a login, move or roster that came after it. */
export const asOf =
  (reportedUs: number, report: Report): Report =>
  (current, nowUs, ended) =>
    current && isSince(current.changedUs ?? current.sinceUs, reportedUs, nowUs)
      ? current
      : report(current, reportedUs, ended);

/** A disconnect that is applied late. It undoes what older reports wrote meanwhile, but not a later login. */
export const disconnectedAt =
  (proxyId: string, connectionId: string | undefined, atUs: number): Report =>
  (current, nowUs) =>
    current?.isByLogin && isSince(current.sinceUs, atUs, nowUs)
      ? current
      : disconnected(proxyId, connectionId)(current, nowUs);
