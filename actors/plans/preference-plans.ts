import { type Party, requestFrom } from '../../machines/party/schema.ts';
import { MAX_IGNORED, type Preferences } from '../../machines/player/preferences.ts';
import type { Person } from '../../machines/player/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import type { HeldInvite } from '../queries/queries.ts';
import { addIgnored, loadPreferences, removeIgnored, setChoice } from '../records/preferences.ts';
import { FIELD } from '../records/records.ts';
import { command } from './party-plans.ts';

export function replacePreferences(tx: Transaction, playerId: string, { invites, follow, ignored }: Preferences): void {
  const { keys } = tx.store;
  if (invites !== 'on' || follow !== 'on' || ignored.length > 0) tx.assertRoom();
  tx.write(
    ['DEL', keys.preferences(playerId)],
    ...setChoice(keys, playerId, 'invites', invites),
    ...setChoice(keys, playerId, 'follow', follow),
    ...addIgnored(keys, playerId, ignored),
  );
}

export function choose<Name extends 'invites' | 'follow'>(
  tx: Transaction,
  playerId: string,
  name: Name,
  value: Preferences[Name],
): void {
  tx.assertRoom();
  tx.write(...setChoice(tx.store.keys, playerId, name, value));
}

/** Says whether there was room on the list. The other's open invites and request go without a word to them. */
export async function ignore(
  tx: Transaction,
  playerId: string,
  other: Person,
  invites: readonly HeldInvite[],
  party: Party | undefined,
): Promise<boolean> {
  const { keys } = tx.store;
  const size = ['HLEN', keys.preferences(playerId)] as const;
  tx.expect([size, String((await tx.load({ also: [size] })).also[0])]);
  const { ignored } = await loadPreferences(tx, playerId);
  if (ignored.filter(({ id }) => id !== other.id).length >= MAX_IGNORED) return false;

  tx.assertRoom();
  if (party && requestFrom(party, other.id))
    await command(tx, party.id, { type: 'ignore', actorId: playerId, targetId: other.id });
  tx.write(...addIgnored(keys, playerId, [other]));
  for (const held of invites)
    if (held.invite.inviter.id === other.id) tx.write(['HDEL', keys.player(playerId), FIELD.invite(held.party.id)]);
  return true;
}

export function unignore(tx: Transaction, playerId: string, otherId: string): void {
  tx.write(removeIgnored(tx.store.keys, playerId, otherId));
}
