// Decides which report about a player counts. Reports from the proxies can arrive out of order.

import { isDeepStrictEqual } from 'node:util';
import { ageMs } from '../proxy/silence.ts';
import type { Presence, Session } from './schema.ts';

/** A player as their proxy reports them. Fields that a repeated report omits keep their values. */
export interface Login extends Omit<Session, 'proxyId'> {
  readonly name: string;
  readonly connectionId?: string;
}

/** Applies a report to a player's presence. Returns `undefined` for offline, and the same object for no change. */
export type Report = (current: Presence | undefined, nowUs: number) => Presence | undefined;

/** A roster may be this old on arrival, so it does not override a more recent login on another proxy. */
const ROSTER_AGE_MS = 5000;

const isSameConnection = (current: Presence, proxyId: string, login: Login) =>
  current.proxyId === proxyId && current.connectionId === login.connectionId;

function update(current: Presence, news: Partial<Login>, changedUs: number): Presence {
  const differs = (field: keyof Login) =>
    news[field] !== undefined && news[field] !== current[field] && !isDeepStrictEqual(news[field], current[field]);
  const changed = (Object.keys(news) as (keyof Login)[]).filter(differs);
  if (changed.length === 0) return current;
  const next = { ...current, ...Object.fromEntries(changed.map((field) => [field, news[field]])), changedUs };
  return next.server === current.server ? next : { ...next, previousServer: current.server };
}

export const loggedIn =
  (proxyId: string, login: Login): Report =>
  (current, nowUs) =>
    current && login.connectionId !== undefined && isSameConnection(current, proxyId, login)
      ? update(current, login, nowUs)
      : { ...login, proxyId, sinceUs: nowUs, isByLogin: true };

export const listed =
  (proxyId: string, login: Login): Report =>
  (current, nowUs) => {
    if (current && isSameConnection(current, proxyId, login)) return update(current, login, nowUs);
    const justMovedOn =
      current?.isByLogin && current.proxyId !== proxyId && ageMs(current.sinceUs, nowUs) < ROSTER_AGE_MS;
    return justMovedOn ? current : { ...login, proxyId, sinceUs: nowUs, isByLogin: false };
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
  (news: Pick<Login, 'locale' | 'permissions' | 'hidden'>): Report =>
  (current, nowUs) =>
    current && update(current, news, nowUs);

export const erased: Report = (current) => (!current || current.isErased ? current : { ...current, isErased: true });

/** Whether `timeUs` is after `atUs`. A future time does not count: it was recorded before the clock went back. */
const isSince = (timeUs: number, atUs: number, nowUs: number) => atUs < timeUs && timeUs <= nowUs;

/** A roster may be queued and slow to apply, so it must not override a login, move or roster that came after it. */
export const asOf =
  (reportedUs: number, report: Report): Report =>
  (current, nowUs) =>
    current && isSince(current.changedUs ?? current.sinceUs, reportedUs, nowUs) ? current : report(current, reportedUs);

/** A disconnect that is applied late. It undoes what older reports wrote meanwhile, but not a later login. */
export const disconnectedAt =
  (proxyId: string, connectionId: string | undefined, atUs: number): Report =>
  (current, nowUs) =>
    current?.isByLogin && isSince(current.sinceUs, atUs, nowUs)
      ? current
      : disconnected(proxyId, connectionId)(current, nowUs);
