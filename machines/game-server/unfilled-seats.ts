// What a report means for the held seats that the game has not filled yet: they follow a leader, or are lost.
import { afterReport, HOLD_MS, lost, mapHolds } from './holds.ts';
import { type GameServer, type Hold, UNKNOWN_ARENA } from './schema.ts';
import { arenaOf, freeSeats, playersInMatches, takenSeats } from './seats.ts';

const isUnlisted = ({ state }: Hold) => state === 'travelling' || state === 'arrived';

/** The holds of each party whose seats the game has yet to fill, the latest party first. */
function unlistedParties({ holds }: GameServer): [Hold, ...Hold[]][] {
  const parties = new Map<string, [Hold, ...Hold[]]>();
  for (const hold of holds.filter(isUnlisted)) {
    const key = `${hold.placement?.actorId ?? hold.leaderId ?? hold.playerId} ${hold.arenaId}`;
    if (!parties.get(key)?.push(hold)) parties.set(key, [hold]);
  }
  return [...parties.values()].reverse();
}

const changing = (server: GameServer, holds: readonly Hold[], change: (hold: Hold) => Hold | undefined) =>
  mapHolds(server, (hold) => (holds.includes(hold) ? change(hold) : hold));

/** Followers get their seats in the very commit that learns their leader's arena, so that no `play` comes between. */
export function followLeaders(start: GameServer, now: number): GameServer {
  return unlistedParties(start).reduce((server, holds) => {
    const [{ leaderId, arenaId }, ids] = [holds[0], holds.map(({ playerId }) => playerId)];
    const arena = leaderId === undefined ? undefined : arenaOf(server, leaderId);
    if (!arena || arena.id === arenaId) return server;
    const hasRoom = freeSeats(server, arena, ids) >= ids.length;
    return changing(server, holds, (hold) => {
      // The game hears of this hold only now, so its time begins now.
      const times = arenaId === UNKNOWN_ARENA && {
        until: now + HOLD_MS,
        arrivedAt: hold.arrivedAt === undefined ? undefined : now,
      };
      const moved = { ...hold, ...times, arenaId: arena.id };
      return hasRoom || arena.playerIds.includes(hold.playerId) ? afterReport(moved, arena, -1, now) : lost(hold, now);
    });
  }, start);
}

/** A game may start a match, or let others in, before it has heard of a hold. A party then loses all its seats there. */
export function markLostSeats(start: GameServer, now: number): GameServer {
  return unlistedParties(start).reduce((server, holds) => {
    const [{ arenaId }] = holds;
    const arena = server.arenas.find(({ id }) => id === arenaId);
    const isKept =
      arenaId === UNKNOWN_ARENA || (arena?.state === 'open' && takenSeats(server, arena).size <= arena.seats);
    return isKept ? server : changing(server, holds, (hold) => lost(hold, now));
  }, start);
}

/** A game does not seat a member whose match in another arena has begun since their leader's `play`. */
export function markMembersInMatches(server: GameServer, now: number): GameServer {
  const playing = playersInMatches(server.arenas);
  const isBusy = ({ state, playerId, placement }: Hold) =>
    state === 'arrived' && playing.has(playerId) && placement !== undefined && placement.actorId !== playerId;
  return mapHolds(server, (hold) => (isBusy(hold) ? lost(hold, now) : hold));
}
