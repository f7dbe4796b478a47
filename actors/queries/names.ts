// The one way by which a name that a player gives becomes another player.
import { canSee, type Viewer, viewerFor } from '../../machines/hiding/viewer.ts';
import { bedrockNamesFor, named, spellingsOf } from '../../machines/player/names.ts';
import type { Person } from '../../machines/player/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PLAYER } from '../kinds/player.ts';
import { readLastOwner } from '../records/last-names.ts';
import { type Owner, readByPrefix, readOwnersOfAny } from '../records/name-index.ts';

/** The first of a name's owners whom the player `viewerId` can see. */
export async function firstSeenBy(tx: Transaction, viewerId: string, owners: Owner[]): Promise<Person | undefined> {
  for (const owner of owners) {
    if (!owner.hidden) return owner;
    const [viewer, { partyId }] = await tx.read([tx.record(PLAYER, viewerId), tx.record(PLAYER, owner.id)]);
    if (canSee(viewerFor(viewer), { ...owner, partyId })) return owner;
  }
  return undefined;
}

export const findOnline = async (tx: Transaction, viewerId: string, typed: string): Promise<Person | undefined> =>
  firstSeenBy(tx, viewerId, await tx.read(readOwnersOfAny(spellingsOf(typed))));

const readOwnersOfEach = (names: readonly string[]) => names.map((name) => readOwnersOfAny(spellingsOf(name)));

export const prepareNames = (tx: Transaction, names: readonly string[]) => tx.readAhead(readOwnersOfEach(names));

/** The first of these typed names that an online player has, and that player. */
export async function findFirstOnline(tx: Transaction, viewerId: string, names: readonly string[]) {
  for (const [index, owners] of (await tx.read(readOwnersOfEach(names))).entries()) {
    const found = await firstSeenBy(tx, viewerId, owners);
    if (found) return { index, found };
  }
  return undefined;
}

/**
 * Puts back the prefix that a player has left off a Bedrock player's name. Gives the text as it was typed if somebody
 * has that very name: one of `known`, an online player, or one who has lately logged off. So a second `/party kick Bo`
 * does not kick `.Bo`.
 */
export async function fullName(tx: Transaction, viewerId: string, typed: string, known: readonly Person[] = []) {
  const bedrockNames = bedrockNamesFor(typed);
  if (bedrockNames.length === 0 || named(known, typed)) return typed;
  const names = [typed, ...bedrockNames];
  const reads = names.map((name) => [readOwnersOfAny(spellingsOf(name)), readLastOwner(name)] as const);
  for (const [i, [owners, last]] of (await tx.read(reads)).entries()) {
    const name = names[i] as string;
    if (named(known, name) || last || (await firstSeenBy(tx, viewerId, owners))) return name;
  }
  return typed;
}

/** The player who has recently logged off under that name. A hidden player leaves no name behind. */
export const findLastOwner = (tx: Transaction, typed: string): Promise<Person | undefined> =>
  tx.read(readLastOwner(typed));

/** Staff are left out along with hidden players, since staff often vanish by plugins that we do not hear of. */
export async function findByPrefixes(
  tx: Transaction,
  viewer: Viewer,
  prefixes: readonly string[],
  limit: number,
): Promise<Person[]> {
  const sets = ['names', 'spacedNames', ...(viewer.seesHidden ? (['unlistedNames'] as const) : [])] as const;
  return (await tx.read(prefixes.flatMap((prefix) => sets.map((set) => readByPrefix(set, prefix, limit))))).flat();
}
