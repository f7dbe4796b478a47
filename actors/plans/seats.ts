// Holding seats in arenas, and giving them back.

import { type ArenaPlace, foldServer, UNKNOWN_ARENA } from '../../machines/game-server/schema.ts';
import { afterSeatEffect, playerIdsIn, type SeatEffect } from '../../machines/game-server/seat-effects.ts';
import { freeSeats } from '../../machines/game-server/seats.ts';
import { Restart } from '../dispatch/restart.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { FIELD, fieldIsAsRead, PLAYER } from '../kinds/player.ts';

/** Locks the servers of these arenas, and of the seats that these players hold. Gives the servers' ids. */
export async function lockArenas(tx: Transaction, arenas: readonly ArenaPlace[], playerIds: readonly string[]) {
  const players = await tx.read(playerIds.map((id) => tx.record(PLAYER, id)));
  // Otherwise a seat that another command holds for them meanwhile would be left behind.
  tx.expectations.push(...players.map((player) => fieldIsAsRead(tx.store.keys, player, FIELD.hold)));
  const byServer = new Map<string, Set<string>>();
  for (const { server, arenaId } of [...players.flatMap(({ hold }) => hold ?? []), ...arenas])
    byServer.set(foldServer(server), (byServer.get(foldServer(server)) ?? new Set<string>()).add(arenaId));
  const records = [...byServer].map(([id, parts]) => ({ id, parts: [...parts] }));
  const unlocked = records.filter(({ id }) => !tx.isOurs(GAME_SERVER, id));
  await tx.lock(GAME_SERVER, unlocked);
  // The next refusal, trial or arrival may close or open the server, which changes how all its arenas are listed.
  for (const { id } of unlocked) if (tx.get(GAME_SERVER, id).refusals) await tx.loadAllParts(GAME_SERVER, id);
  return [...byServer.keys()];
}

/** A party may have decided by a read without the server's lock, so the seats are counted again under that lock. */
export async function applySeatEffects(tx: Transaction, effects: readonly SeatEffect[]): Promise<void> {
  if (effects.length === 0) return;
  const places = effects.flatMap((effect) => (effect.type === 'holdSeats' ? effect.place : []));
  const serverIds = await lockArenas(tx, places, effects.flatMap(playerIdsIn));
  const pastOf = (id: string) => {
    const { hold, presence } = tx.get(PLAYER, id);
    return { hold, previousServer: presence?.previousServer };
  };
  for (const effect of effects) {
    if (effect.type === 'holdSeats' && effect.place.arenaId !== UNKNOWN_ARENA) {
      const [server, ids] = [tx.get(GAME_SERVER, foldServer(effect.place.server)), playerIdsIn(effect)];
      const arena = server.arenas.find(({ id }) => id === effect.place.arenaId);
      if (!arena || freeSeats(server, arena, ids) < ids.length) throw new Restart();
    }
    for (const id of serverIds)
      tx.set(GAME_SERVER, id, afterSeatEffect(tx.get(GAME_SERVER, id), effect, tx.now, pastOf));
  }
}
