import { isRefusal } from '../../machines/party/refusals.ts';
import { findMember, type Party } from '../../machines/party/schema.ts';
import { spend } from '../../machines/player/chat-allowance.ts';
import type { ChatLine } from '../../machines/player/conversations.ts';
import { isStaff } from '../../machines/player/moderation.ts';
import { idsOf } from '../../machines/player/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PARTY } from '../kinds/party.ts';
import { PLAYER } from '../kinds/player.ts';
import {
  keepLine,
  noteAllowance,
  readAllowanceFullAt,
  readIsHistoryLonger,
  readRenewalOfSpeakers,
} from '../records/chat-history.ts';
import { readMuted } from '../records/mutes.ts';
import { readWhoIgnores } from '../records/preferences.ts';
import { ifReadable, readHash } from '../records/reads.ts';
import { decide, type Outcome } from './decide.ts';
import { lockParties, prepareOwnParty } from './locks.ts';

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

// The mute is watched, so that no line gets through after a mute has been confirmed.
const readTerms = (tx: Transaction, partyId: string, actorId: string) =>
  [
    tx.watch(readMuted(actorId)),
    readSpies,
    readAllowanceFullAt(actorId),
    readIsHistoryLonger(partyId, tx.rules.chatHistoryMs),
  ] as const;

export const prepareChat = (tx: Transaction, actorId: string) =>
  prepareOwnParty(tx, actorId, ({ partyId, memberIds }) => [
    readTerms(tx, partyId, actorId),
    readWhoIgnores(memberIds, actorId),
  ]);

export async function chat(tx: Transaction, partyId: string, actorId: string, message: string): Promise<Outcome> {
  const terms = readTerms(tx, partyId, actorId);
  const [{ mutes }, spies, wasFullAt, isHistoryLonger] = await lockParties(tx, [partyId], terms);
  const [party, { keys }, keptMs] = [tx.get(PARTY, partyId), tx.store, tx.rules.chatHistoryMs];
  const ignoredBy = await tx.read(readWhoIgnores(idsOf(party.members), actorId));
  const outcome = await decide(tx, partyId, { type: 'chat', actorId, message, mute: mutes[0], ignoredBy });
  if (isRefusal(outcome)) return outcome;

  const senderName = findMember(party, actorId)?.name ?? '';
  const line = { partyId, senderId: actorId, senderName, message, atUs: tx.nowUs };
  if (keptMs > 0) {
    const fullAt = spend(wasFullAt, message, tx.rules, tx.now);
    if (isRefusal(fullAt)) return fullAt;
    if (isHistoryLonger) tx.write((await tx.read(ifReadable(readRenewalOfSpeakers(keys, partyId, keptMs)))) ?? []);
    tx.write([...keepLine(keys, line, keptMs), noteAllowance(keys, actorId, fullAt, tx.now)]);
  }
  await tellSpies(tx, party, spies, line);
  return outcome;
}
