// Who did what: written by the same commits that carry the actions out. Looks have a capped stream of their own, or a
// panel that polls would push out the record of who muted whom.
import { z } from 'zod';
import { isBefore } from '../../infra/event-log.ts';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { recordFormat } from './formats.ts';
import { mapRead, type Read, readOf } from './reads.ts';

const entrySchema = z.object({
  at: z.number(),
  by: z.string(),
  byId: z.string().optional(),
  clientId: z.string(),
  action: z.string(),
  partyId: z.string().optional(),
  playerId: z.string().optional(),
  playerName: z.string().optional(),
  reportId: z.number().optional(),
  until: z.number().optional(),
  reason: z.string().optional(),
});

export type AuditEntry = z.infer<typeof entrySchema>;

const entryFormat = recordFormat<AuditEntry>(entrySchema, []);

export function addToAudit(keys: Keys, entry: AuditEntry, length: number, isLook: boolean): Op {
  return [
    'XADD',
    isLook ? keys.auditLooks : keys.audit,
    'MAXLEN',
    String(length),
    '*',
    'entry',
    entryFormat.encode(entry),
  ];
}

function decode(key: string, id: string, stored: unknown): AuditEntry {
  try {
    return entryFormat.decode(key, stored);
  } catch {
    return { at: Number.parseInt(id, 10), by: '', clientId: '', action: 'unreadable' };
  }
}

/** Is added to the sequence number in a look's id, so that the two streams share no id, and paging skips no entry. */
const LOOK_OFFSET = 1_000_000;

const shifted = (id: string, by: number) => id.replace(/\d+$/, (sequence) => `${Math.max(Number(sequence) + by, 0)}`);

const readStream = (stream: 'audit' | 'auditLooks', offset: number, limit: number, before?: string) =>
  readOf(
    (keys) => ['XREVRANGE', keys[stream], before ? `(${shifted(before, -offset)}` : '+', '-', 'COUNT', String(limit)],
    (reply, key) =>
      (reply as [string, string[]][]).map(([id, [, stored]]) => ({
        id: shifted(id, offset),
        ...decode(key, id, stored),
      })),
  );

/** Newest first. `before` is an entry's id. */
export const readAudit = (limit: number, before?: string): Read<(AuditEntry & { id: string })[]> =>
  mapRead([readStream('audit', 0, limit, before), readStream('auditLooks', LOOK_OFFSET, limit, before)], (streams) =>
    streams
      .flat()
      .sort((a, b) => (isBefore(a.id, b.id) ? 1 : -1))
      .slice(0, limit),
  );
