// Locking parties, and making sure that the players who were read are still in theirs.
import type { Op } from '../../infra/store/ops.ts';
import { findMember, type Party } from '../../machines/party/schema.ts';
import type { PartyHint } from '../dispatch/party-hints.ts';
import { Restart } from '../dispatch/restart.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PARTY } from '../kinds/party.ts';
import { FIELD, PLAYER, type Player, unlink } from '../kinds/player.ts';
import { ifReadable, type Reads } from '../records/reads.ts';

/** Restarts the plan if a passed deadline has ended a player's membership, or if their link to the party is stale. */
function assertLinksHold(tx: Transaction, players: readonly Player[]): void {
  const [writes, expired]: [Op[], string[]] = [[], []];
  for (const { id: playerId, partyId = '' } of players) {
    const { before, after } = tx.changeOf(PARTY, partyId);
    // Such a player has left since we read them, in which case the commit fails; or their party's record was deleted.
    if (!findMember(before, playerId)) writes.push(unlink(tx.store.keys, playerId, FIELD.party));
    else if (!findMember(after, playerId)) expired.push(partyId);
    if (before.version === 0) writes.push(['SREM', tx.store.keys.parties, partyId]);
  }
  if (writes.length + expired.length > 0) throw new Restart({ writes, catchUp: expired.map((id) => [PARTY, id]) });
}

/** A deadline that clients can see is committed by itself first, so that the command starts from a stored version. */
export async function lockParties<const R extends Reads>(tx: Transaction, partyIds: readonly string[], extraReads?: R) {
  const ids = [...new Set(partyIds)].filter((id) => !tx.isOurs(PARTY, id));
  const extra = await tx.lock(PARTY, ids, extraReads);
  if (ids.some((id) => tx.get(PARTY, id).version !== tx.changeOf(PARTY, id).before.version)) throw new Restart();
  const members = tx.changesOf(PLAYER).flatMap(({ before }) => (ids.includes(before.partyId ?? '') ? before : []));
  assertLinksHold(tx, members);
  return extra;
}

/**
 * For a plan that will probably lock the player's own party, and make `extraReads` under that lock. Does nothing
 * once the player is loaded, since their record then names the party.
 */
export function prepareOwnParty(tx: Transaction, playerId: string, extraReads?: (hint: PartyHint) => Reads): void {
  const hint = !tx.isOurs(PLAYER, playerId) && tx.hints.partyOf(playerId);
  if (hint) tx.lockAhead(PARTY, hint.partyId, extraReads?.(hint));
}

export async function lockParty(tx: Transaction, partyId: string): Promise<Party> {
  await lockParties(tx, [partyId]);
  return tx.get(PARTY, partyId);
}

/** Deadlines are exact: a membership that has ended stands in nobody's way, though its timer has not run yet. */
export async function assertStillInParty(tx: Transaction, playerId: string): Promise<void> {
  const player = tx.get(PLAYER, playerId);
  if (!player.partyId || tx.isOurs(PARTY, player.partyId)) return;
  if (await tx.read(ifReadable(tx.watch(tx.record(PARTY, player.partyId))))) assertLinksHold(tx, [player]);
}
