// What staff can learn about a player, who may be hidden or have logged off. Only staff's routes and pages use this.
import { isUuid } from '../../infra/uuid.ts';
import { inForce, type Mute } from '../../machines/player/moderation.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PLAYER, type Player } from '../kinds/player.ts';
import { readPartiesSpokenIn } from '../records/chat-history.ts';
import { readLastName, readLastOwner } from '../records/last-names.ts';
import { readMute, readMutedOwner } from '../records/mutes.ts';
import { readOwnersOfAny } from '../records/name-index.ts';

export interface PlayerFile extends Player {
  /** Absent if the player has been offline for long. */
  readonly name: string | undefined;
  readonly mute: Mute | undefined;
}

export async function fileOn(tx: Transaction, playerId: string): Promise<PlayerFile> {
  const reads = [tx.record(PLAYER, playerId), readMute(playerId), readLastName(playerId)] as const;
  const [player, stored, last] = await tx.read(reads);
  const mute = inForce(stored, tx.now);
  return { ...player, name: player.presence?.name ?? last?.name ?? mute?.name, mute };
}

/** The text itself if it is an id. Otherwise the player who has that name, had it at logout, or was muted under it. */
export async function identify(tx: Transaction, text: string): Promise<string | undefined> {
  if (isUuid(text.trim())) return text.trim().toLowerCase();
  const [[online], last, mutedId] = await tx.read([readOwnersOfAny([text]), readLastOwner(text), readMutedOwner(text)]);
  return online?.id ?? last?.id ?? mutedId;
}

export const lastPartySpokenIn = async (tx: Transaction, playerId: string): Promise<string | undefined> =>
  (await tx.read(readPartiesSpokenIn(playerId))).at(-1);
