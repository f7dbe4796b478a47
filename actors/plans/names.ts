// The one door by which a name that a player gives becomes another player.
import { isStaff } from '../../machines/player/moderation.ts';
import type { Owner } from '../records/name-index.ts';
import type { Reader } from '../records/reader.ts';

/** A hidden player counts as offline, but to staff, to their own party and to themselves. */
export async function firstSeenBy(
  reader: Reader,
  viewerId: string,
  owners: readonly Owner[],
): Promise<Owner | undefined> {
  for (const owner of owners) {
    if (!owner.isHidden || owner.id === viewerId) return owner;
    await reader.load({ players: [viewerId, owner.id] });
    const { presence, partyId } = reader.player(viewerId);
    if (isStaff(presence) || (partyId !== undefined && partyId === reader.player(owner.id).partyId)) return owner;
  }
  return undefined;
}
