// What staff can learn about a player, who may be hidden or have logged off.
import { isUuid } from '../../infra/uuid.ts';
import { inForce, type Mute } from '../../machines/player/moderation.ts';
import type { Person } from '../../machines/player/schema.ts';
import { lastNameIn, lastOwnerIn, nameKey, readLastNames } from '../records/last-names.ts';
import { muteIn, readMute } from '../records/mutes.ts';
import type { Reader } from '../records/reader.ts';
import type { Player } from '../records/records.ts';

export interface PlayerFile extends Player {
  /** Absent if they have been offline for long. */
  readonly name: string | undefined;
  readonly mute: Mute | undefined;
}

export async function fileOn(reader: Reader, playerId: string): Promise<PlayerFile> {
  const { keys } = reader.store;
  const { also } = await reader.load({
    players: [playerId],
    also: [readMute(keys, playerId), readLastNames(reader.store, playerId)],
  });
  const player = reader.player(playerId);
  const mute = inForce(muteIn(keys, playerId, also[0]), reader.now);
  return { ...player, name: player.presence?.name ?? lastNameIn(also[1], playerId) ?? mute?.name, mute };
}

/** The id that a text is, or else that of the player who has that name now, had it at a logout, or was muted under it. */
export async function identify(reader: Reader, text: string): Promise<string | undefined> {
  if (isUuid(text.trim())) return text.trim().toLowerCase();
  const [online] = await reader.findPlayers([text]);
  if (online) return online.id;
  const [muted] = (await reader.load({ also: [['GET', reader.store.keys.mutedOwner(nameKey(text))]] })).also;
  return (await lastOwnerOf(reader, text))?.id ?? (muted as string | null) ?? undefined;
}

/** Who has lately logged off under that name. */
export async function lastOwnerOf(reader: Reader, typed: string): Promise<Person | undefined> {
  return lastOwnerIn((await reader.load({ also: [readLastNames(reader.store, typed)] })).also[0], typed);
}
