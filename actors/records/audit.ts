// Who did what: one capped stream, written by the same commits that carry the actions out.
import { z } from 'zod';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { recordFormat } from './formats.ts';
import { type Read, readOf } from './reads.ts';

const entrySchema = z.object({
  at: z.number(),
  by: z.string(),
  byId: z.string().optional(),
  clientId: z.string(),
  action: z.string(),
  partyId: z.string().optional(),
  playerId: z.string().optional(),
  playerName: z.string().optional(),
  until: z.number().optional(),
  reason: z.string().optional(),
});

export type AuditEntry = z.infer<typeof entrySchema>;

const entryFormat = recordFormat<AuditEntry>(entrySchema, []);

export function addToAudit(keys: Keys, entry: AuditEntry, length: number): Op {
  return ['XADD', keys.audit, 'MAXLEN', String(length), '*', 'entry', entryFormat.encode(entry)];
}

function decode(key: string, id: string, stored: unknown): AuditEntry {
  try {
    return entryFormat.decode(key, stored);
  } catch {
    return { at: Number.parseInt(id, 10), by: '', clientId: '', action: 'unreadable' };
  }
}

/** Newest first. `before` is an entry's id. */
export const readAudit = (limit: number, before?: string): Read<(AuditEntry & { id: string })[]> =>
  readOf(
    ({ audit }) => ['XREVRANGE', audit, before ? `(${before}` : '+', '-', 'COUNT', String(limit)],
    (reply, key) => (reply as [string, string[]][]).map(([id, [, stored]]) => ({ id, ...decode(key, id, stored) })),
  );
