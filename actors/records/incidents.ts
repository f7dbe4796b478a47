// What went wrong in the last day, and was dealt with. Otherwise the only trace would be in one replica's log.
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { mapRead, type Read, readList } from './reads.ts';

const KEPT_MS = 86_400_000;
const MOST_KEPT = 50;

export interface Incident {
  readonly at: number;
  readonly text: string;
}

/** For a list that keeps its latest entries for a day. */
export const addToLastDay = (key: string, now: number, text: string, mostKept: number): Op[] => [
  ['ZADD', key, String(Math.round(now)), `${Math.round(now)} ${text}`],
  ['ZREMRANGEBYSCORE', key, '-inf', String(Math.round(now) - KEPT_MS)],
  ['ZREMRANGEBYRANK', key, '0', String(-mostKept - 1)],
  ['PEXPIRE', key, String(KEPT_MS)],
];

/** The latest first. */
export const readLastDay = (list: 'incidents' | 'deadServers', now: number): Read<Incident[]> =>
  mapRead(
    readList((keys) => ['ZRANGEBYSCORE', keys[list], String(Math.round(now) - KEPT_MS), '+inf']),
    (entries) =>
      entries.map((entry) => ({ at: Number.parseInt(entry, 10), text: entry.slice(entry.indexOf(' ') + 1) })).reverse(),
  );

export const noteIncident = (keys: Keys, now: number, text: string) =>
  addToLastDay(keys.incidents, now, text, MOST_KEPT);

export const readIncidents = (now: number) => readLastDay('incidents', now);
