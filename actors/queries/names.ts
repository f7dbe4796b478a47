// The one way by which a name that a player gives becomes another player.
import { canSee, type Viewer, viewerFor } from '../../machines/hiding/viewer.ts';
import { spellingsOf } from '../../machines/player/names.ts';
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

/** The player who has recently logged off under that name. A hidden player leaves no name behind. */
export const findLastOwner = (tx: Transaction, typed: string): Promise<Person | undefined> =>
  tx.read(readLastOwner(typed));

/** Staff are left out along with hidden players, since staff often vanish by plugins that we do not hear of. */
export async function findByPrefix(tx: Transaction, viewer: Viewer, prefix: string, limit: number): Promise<Person[]> {
  const sets = ['names', 'spacedNames', ...(viewer.seesHidden ? (['unlistedNames'] as const) : [])] as const;
  return (await tx.read(sets.map((set) => readByPrefix(set, prefix, limit)))).flat();
}
