// What staff can learn about a player, who may be hidden or have logged off. Only staff's routes and pages use this.
import { isUuid } from '../../infra/uuid.ts';
import { allInForce, type Mute } from '../../machines/player/mutes.ts';
import { bedrockNamesFor } from '../../machines/player/names.ts';
import type { Person } from '../../machines/player/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PLAYER, type Player } from '../kinds/player.ts';
import { readLastName, readLastOwner } from '../records/last-names.ts';
import { type Muted, readMuted, readMutedOwner } from '../records/mutes.ts';
import { readOwnersOfAny } from '../records/name-index.ts';
import { filedOn, readReportIds } from '../records/player-reports.ts';
import { reportsByIds } from './player-reports.ts';

export interface PlayerFile extends Player {
  /** Absent if the player has been offline for long. */
  readonly name: string | undefined;
  /** Those in force, the longest first. */
  readonly mutes: readonly Mute[];
  readonly storedMutes: Muted;
}

/** A report outlasts a last name, and staff must be able to name its player for as long as they can read it. */
async function lastReported(tx: Transaction, idOrName: string): Promise<Person | undefined> {
  const ids = await tx.read(readReportIds(filedOn(idOrName)));
  return (await reportsByIds(tx, ids.slice(-1)))[0]?.target;
}

export async function fileOn(tx: Transaction, playerId: string): Promise<PlayerFile> {
  // The mutes are watched, or two sources that mute at the same moment would overwrite each other.
  const reads = [tx.record(PLAYER, playerId), tx.watch(readMuted(playerId)), readLastName(playerId)] as const;
  const [player, storedMutes, last] = await tx.read(reads);
  const mutes = allInForce(storedMutes.mutes, tx.now);
  const known = player.presence?.name ?? last?.name ?? (mutes.length > 0 ? storedMutes.name : undefined);
  return { ...player, name: known ?? (await lastReported(tx, playerId))?.name, mutes, storedMutes };
}

/** Who has that name, had it at logout, or was muted or reported under it. */
async function idByName(tx: Transaction, name: string): Promise<string | undefined> {
  const [[online], last, mutedId] = await tx.read([readOwnersOfAny([name]), readLastOwner(name), readMutedOwner(name)]);
  return online?.id ?? last?.id ?? mutedId ?? (await lastReported(tx, name))?.id;
}

/** The text itself if it is an id, or else the id of the player whom it names. */
export async function identify(tx: Transaction, text: string): Promise<string | undefined> {
  if (isUuid(text.trim())) return text.trim().toLowerCase();
  for (const name of [text, ...bedrockNamesFor(text)]) {
    const id = await idByName(tx, name);
    if (id) return id;
  }
  return undefined;
}
