// Holding seats in arenas, and giving them back.

import { type ArenaPlace, foldServer } from '../../machines/game-server/schema.ts';
import {
  afterSeatEffect,
  type HoldSeats,
  playerIdsIn,
  type SeatEffect,
  seatingFor,
} from '../../machines/game-server/seat-effects.ts';
import { mayCloseOrOpen } from '../../machines/game-server/skipping.ts';
import type { Effect } from '../../machines/party/effects.ts';
import { Restart } from '../dispatch/restart.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { FIELD, fieldIsAsRead, PLAYER } from '../kinds/player.ts';
import type { Reads } from '../records/reads.ts';

/** Locks the servers of these arenas, and of the seats that these players hold. Then makes `extraReads`. */
export async function lockArenas<const R extends Reads>(
  tx: Transaction,
  arenas: readonly ArenaPlace[],
  playerIds: readonly string[],
  extraReads?: R,
) {
  const players = await tx.read(playerIds.map((id) => tx.record(PLAYER, id)));
  // Otherwise a seat that another command holds for them meanwhile would be left behind.
  tx.expectations.push(...players.map((player) => fieldIsAsRead(tx.store.keys, player, FIELD.hold)));
  const byServer = new Map<string, Set<string>>();
  for (const { server, arenaId } of [...players.flatMap(({ hold }) => hold ?? []), ...arenas])
    byServer.set(foldServer(server), (byServer.get(foldServer(server)) ?? new Set<string>()).add(arenaId));
  const records = [...byServer].map(([id, parts]) => ({ id, parts: [...parts] }));
  const unlocked = records.filter(({ id }) => !tx.isOurs(GAME_SERVER, id));
  const extra = await tx.lock(GAME_SERVER, unlocked, extraReads);
  // Closing or opening a server changes how all its arenas are listed.
  for (const { id } of unlocked) if (mayCloseOrOpen(tx.get(GAME_SERVER, id))) await tx.loadAllParts(GAME_SERVER, id);
  return { serverIds: [...byServer.keys()], extra };
}

/** Where a decision that has been carried out takes its players, if it has held seats. */
export function placementIn(tx: Transaction, effects: readonly Effect[], actorId: string) {
  const held = effects.find((effect) => effect.type === 'holdSeats');
  if (!held) return undefined;
  const { server, arenaId } = held.place;
  const team = tx.get(GAME_SERVER, foldServer(server)).holds.findLast(({ playerId }) => playerId === actorId)?.team;
  return { server, arena: arenaId, playerIds: [...playerIdsIn(held)], team };
}

/** For `/party again`. */
function noteLastGame(tx: Transaction, { placement, players }: HoldSeats): void {
  const typed = placement && (placement.isPrivate ? `${placement.game} private` : placement.game);
  if (typed) tx.writeBookkeeping(players.map(({ id }) => ['HSET', tx.store.keys.player(id), FIELD.lastGame, typed]));
}

/** A party may have decided by a read without the server's lock, so the seats are counted again under that lock. */
export async function applySeatEffects(tx: Transaction, effects: readonly SeatEffect[]): Promise<void> {
  if (effects.length === 0) return;
  const places = effects.flatMap((effect) => (effect.type === 'holdSeats' ? effect.place : []));
  const { serverIds } = await lockArenas(tx, places, effects.flatMap(playerIdsIn));
  const pastOf = (id: string) => {
    const { hold, presence } = tx.get(PLAYER, id);
    return { hold, previousServer: presence?.previousServer };
  };
  for (const effect of effects) {
    if (effect.type === 'holdSeats') {
      if (!seatingFor(tx.get(GAME_SERVER, foldServer(effect.place.server)), effect)) throw new Restart();
      noteLastGame(tx, effect);
    }
    for (const id of serverIds)
      tx.set(GAME_SERVER, id, afterSeatEffect(tx.get(GAME_SERVER, id), effect, tx.now, pastOf));
  }
}
