import { memberOf } from '../../machines/party/decision.ts';
import { isRefusal } from '../../machines/party/refusals.ts';
import { findMember, type Party } from '../../machines/party/schema.ts';
import { isStaff } from '../../machines/player/moderation.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { keepLine, readOldestLine } from '../records/chat-history.ts';
import { ifReadable } from '../records/formats.ts';
import { muteIn, readMute } from '../records/mutes.ts';
import { whoIgnores } from '../records/preferences.ts';
import { Reader } from '../records/reader.ts';
import { hashOf } from '../records/records.ts';
import type { Outcome } from './guests.ts';

/** `spies` gives, for each member of staff who spies, the player whose party they read. */
async function tellSpies(
  tx: Transaction,
  party: Party,
  spies: Map<string, string>,
  line: { senderName: string; message: string },
) {
  const here = [...spies].flatMap(([spyId, watchedId]) => {
    const watched = findMember(party, watchedId);
    return watched && !findMember(party, spyId) ? { spyId, watchedName: watched.name } : [];
  });
  if (here.length === 0) return;
  // A reader of its own, so that the commit does not depend on them.
  const reader = new Reader(tx.store);
  await reader.load({ players: here.map(({ spyId }) => spyId) });
  for (const { spyId, watchedName } of here) {
    const spy = ifReadable(() => reader.player(spyId));
    if (spy && isStaff(spy.presence)) tx.notify(spy, { type: 'chat.spied', payload: { watchedName, ...line } });
  }
}

export async function chat(tx: Transaction, partyId: string, actorId: string, message: string): Promise<Outcome> {
  const { keys } = tx.store;
  const { party, also } = await tx.lock(partyId, {
    also: [readMute(keys, actorId), ['HGETALL', keys.spies], readOldestLine(keys, partyId)],
  });
  const mute = muteIn(keys, actorId, also[0]);
  const ignoredBy = await whoIgnores(tx, party.members, actorId);
  const outcome = await tx.decide(partyId, { type: 'chat', actorId, message, mute, ignoredBy });
  if (isRefusal(outcome)) return outcome;

  // No line gets in behind a mute that has been confirmed.
  tx.expect([readMute(keys, actorId), String(also[0] ?? '')]);
  const line = { senderName: memberOf(outcome, actorId).name, message };
  const kept = { partyId, senderId: actorId, ...line, atUs: tx.nowUs };
  tx.write(...(await keepLine(tx, kept, also[2], tx.rules.chatHistoryMs)));
  await tellSpies(tx, party, hashOf(keys.spies, also[1]), line);
  return outcome;
}
