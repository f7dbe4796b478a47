import { viewerFor } from '../../machines/hiding/viewer.ts';
import { requestFrom } from '../../machines/party/schema.ts';
import { MAX_IGNORED, type Preferences } from '../../machines/player/preferences.ts';
import type { Person } from '../../machines/player/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { FIELD, PLAYER, unlink } from '../kinds/player.ts';
import { invitesOf, partyOf } from '../queries/parties.ts';
import { addIgnored, type Choice, readPreferences, removeIgnored, setChoice } from '../records/preferences.ts';
import { decide } from './decide.ts';
import { followPreference } from './ticket-plans.ts';

export const preferencesOf = (tx: Transaction, playerId: string) => tx.read(readPreferences(playerId));

/** Every way of ignoring comes here. The others' open invites and join requests go too, without a word to them. */
async function startIgnoring(tx: Transaction, playerId: string, others: readonly Person[]): Promise<void> {
  const [{ keys }, ignoredIds] = [tx.store, others.map(({ id }) => id)];
  const viewer = viewerFor(await tx.read(tx.record(PLAYER, playerId)));
  tx.write(addIgnored(keys, playerId, others));
  if (others.length === 0) return;

  for (const { party, invite } of await invitesOf(tx, viewer, playerId))
    if (ignoredIds.includes(invite.inviter.id)) tx.write([unlink(keys, playerId, FIELD.invite(party.id))]);
  const party = await partyOf(tx, viewer, playerId);
  if (party && ignoredIds.some((id) => requestFrom(party, id)))
    await decide(tx, party.id, { type: 'ignore', actorId: playerId, ignoredIds });
}

export async function replacePreferences(tx: Transaction, playerId: string, next: Preferences): Promise<void> {
  tx.write([['DEL', tx.store.keys.preferences(playerId)]]);
  await choose(tx, playerId, 'invites', next.invites);
  await choose(tx, playerId, 'follow', next.follow);
  await startIgnoring(tx, playerId, next.ignored);
}

export async function choose(tx: Transaction, playerId: string, ...choice: Choice): Promise<void> {
  tx.write(setChoice(tx.store.keys, playerId, ...choice));
  if (choice[0] === 'follow') await followPreference(tx, playerId, choice[1]);
}

/** Says whether there was room on the list. */
export async function ignore(tx: Transaction, playerId: string, other: Person): Promise<boolean> {
  const { ignored } = await tx.read(tx.watch(readPreferences(playerId)));
  const hasRoom = ignored.filter(({ id }) => id !== other.id).length < MAX_IGNORED;
  if (hasRoom) await startIgnoring(tx, playerId, [other]);
  return hasRoom;
}

export const unignore = async (tx: Transaction, playerId: string, otherId: string) =>
  tx.write([removeIgnored(tx.store.keys, playerId, otherId)]);
