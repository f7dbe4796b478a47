import { isRefusal } from '../../machines/party/refusals.ts';
import { findMember, type Party } from '../../machines/party/schema.ts';
import { isStaff } from '../../machines/player/moderation.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PARTY } from '../kinds/party.ts';
import { PLAYER } from '../kinds/player.ts';
import { type ChatLine, keepLine, readOldestTimeUs, readRemovalsUpTo } from '../records/chat-history.ts';
import { readMute } from '../records/mutes.ts';
import { readWhoIgnores } from '../records/preferences.ts';
import { ifReadable, readHash } from '../records/reads.ts';
import { decide, type Outcome } from './decide.ts';
import { lockParties } from './locks.ts';

/** For each member of staff who spies, the player whose party they read. */
const readSpies = readHash(
  ({ spies }) => spies,
  (hash) => hash,
);

async function tellSpies(tx: Transaction, party: Party, spies: Map<string, string>, { senderName, message }: ChatLine) {
  for (const [spyId, watchedId] of spies) {
    const watched = !findMember(party, spyId) && findMember(party, watchedId);
    const spy = watched && (await tx.read(ifReadable(tx.record(PLAYER, spyId))));
    if (spy && isStaff(spy.presence))
      tx.set(PLAYER, spyId, spy, [{ type: 'chat.spied', payload: { watchedName: watched.name, senderName, message } }]);
  }
}

export async function chat(tx: Transaction, partyId: string, actorId: string, message: string): Promise<Outcome> {
  // The mute is watched, so that no line gets through after a mute has been confirmed.
  const reads = [tx.watch(readMute(actorId)), readSpies, readOldestTimeUs(partyId)] as const;
  const [mute, spies, oldestUs] = await lockParties(tx, [partyId], reads);
  const [party, keptMs] = [tx.get(PARTY, partyId), tx.rules.chatHistoryMs];
  const expiredUpToUs = tx.nowUs - keptMs * 1000;
  const [ignoredBy, removals = []] = await tx.read([
    readWhoIgnores(party.members, actorId),
    keptMs > 0 && oldestUs <= expiredUpToUs && readRemovalsUpTo(partyId, expiredUpToUs),
  ]);
  const outcome = await decide(tx, partyId, { type: 'chat', actorId, message, mute, ignoredBy });
  if (isRefusal(outcome)) return outcome;

  const senderName = findMember(party, actorId)?.name ?? '';
  const line = { partyId, senderId: actorId, senderName, message, atUs: tx.nowUs };
  if (keptMs > 0) tx.write([...removals, ...keepLine(tx.store.keys, line, keptMs)]);
  await tellSpies(tx, party, spies, line);
  return outcome;
}
