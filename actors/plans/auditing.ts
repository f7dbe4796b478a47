// Each of staff's plans adds its own entry to the audit, and works on a full store.
import type { Transaction } from '../dispatch/transaction.ts';
import type { PlayerFile } from '../queries/player-files.ts';
import { type AuditEntry, addToAudit } from '../records/audit.ts';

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

export const about = ({ id, name, partyId }: PlayerFile) => ({ playerId: id, playerName: name, partyId });
