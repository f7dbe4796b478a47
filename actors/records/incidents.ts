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

export const noteIncident = ({ incidents }: Keys, now: number, text: string): Op[] => [
  ['ZADD', incidents, String(Math.round(now)), `${Math.round(now)} ${text}`],
  ['ZREMRANGEBYSCORE', incidents, '-inf', String(Math.round(now) - KEPT_MS)],
  ['ZREMRANGEBYRANK', incidents, '0', String(-MOST_KEPT - 1)],
  ['PEXPIRE', incidents, String(KEPT_MS)],
];

/** The latest first. */
export const readIncidents = (now: number): Read<Incident[]> =>
  mapRead(
    readList(({ incidents }) => ['ZRANGEBYSCORE', incidents, String(Math.round(now) - KEPT_MS), '+inf']),
    (entries) =>
      entries.map((entry) => ({ at: Number.parseInt(entry, 10), text: entry.slice(entry.indexOf(' ') + 1) })).reverse(),
  );
