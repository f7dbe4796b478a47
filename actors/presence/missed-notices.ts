// Telling a player, at their login, what they have lost while they were offline.
import { missedIn } from '../../machines/party/missed.ts';
import type { Missed } from '../../machines/player/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PARTY } from '../kinds/party.ts';
import { PLAYER } from '../kinds/player.ts';
import { readLastName } from '../records/last-names.ts';
import { forgetMissed } from '../records/missed.ts';
import { ifReadable } from '../records/reads.ts';

/** Gives the same for a hidden player as for one who has logged off. */
async function visibleNameOf(tx: Transaction, id: string): Promise<string | undefined> {
  const [player, last] = await tx.read([ifReadable(PLAYER.read({ id })), readLastName(id)]);
  return player?.presence && !player.presence.hidden ? player.presence.name : last?.name;
}

/** `partyId` is the player's party, if they have one, which must be locked. */
export async function tellOfMissed(tx: Transaction, playerId: string, stored: Missed | undefined, partyId?: string) {
  // The grace may have run out only as this transaction loaded the party.
  const party = partyId ? tx.changeOf(PARTY, partyId) : undefined;
  const missed = (party && missedIn(party.before, party.events).get(playerId)) ?? stored;
  if (!missed) return;
  tx.writeBookkeeping([forgetMissed(tx.store.keys, playerId)]);
  if (party?.after.leaderId === playerId && missed.loss === 'lead') return;
  const payload = { loss: missed.loss, actorName: missed.byId && (await visibleNameOf(tx, missed.byId)) };
  tx.set(PLAYER, playerId, tx.get(PLAYER, playerId), [{ type: 'player.missed', payload }]);
}
