// Each of staff's plans adds its own entry to the audit, and works on a full store.
import { hash } from 'node:crypto';
import type { Transaction } from '../dispatch/transaction.ts';
import type { PlayerFile } from '../queries/player-files.ts';
import { type AuditEntry, addToAudit } from '../records/audit.ts';
import { readFlag } from '../records/reads.ts';

/** Who acts, by which client, and why. */
export type Author = Pick<AuditEntry, 'by' | 'byId' | 'clientId' | 'reason'>;

const LOOKS = ['info', 'chat', 'read-report', 'spy', 'unspy'] as const;

type Action =
  (typeof LOOKS)[number] | ('disband' | 'remove' | 'mute' | 'unmute' | 'hide' | 'unhide' | 'erase' | 'close-report');

export const EVEN_IF_FULL = { evenIfFull: true };

/** A refusal discards this entry along with the rest. */
export function audit(tx: Transaction, author: Author, action: Action, subject: Partial<AuditEntry>): void {
  const isLook = LOOKS.some((look) => look === action);
  const entry = addToAudit(tx.store.keys, { at: tx.now, ...author, action, ...subject }, tx.rules.auditLength, isLook);
  // A look must not make its answer worth storing, or a look at chat would store a copy of that chat.
  if (isLook) tx.writeBookkeeping([entry]);
  else tx.write([entry], EVEN_IF_FULL);
}

const REPEAT_MS = `${10 * 60_000}`;

/**
 * For a page, which is reloaded and shown again after each action. Takes the look, but keeps it out of the audit if the
 * same person has taken it within ten minutes and gives no reason now. `what` names the look.
 */
export async function auditedOnce<Seen>(
  tx: Transaction,
  { by, reason }: Author,
  what: string,
  look: () => Promise<Seen>,
) {
  const key = tx.store.keys.looked(hash('sha256', `${what} ${by}`, 'base64url'));
  const [isRepeat, stepsBefore] = [await tx.read(readFlag(() => ['EXISTS', key])), tx.steps.length];
  const seen = await look();
  if (isRepeat && !reason) tx.discardFrom(stepsBefore);
  else if (tx.steps.length > stepsBefore) tx.writeBookkeeping([['SET', key, '', 'PX', REPEAT_MS]]);
  return seen;
}

export const about = ({ id, name, partyId }: PlayerFile) => ({ playerId: id, playerName: name, partyId });
