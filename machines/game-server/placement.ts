// Which arena a party gets.
import { type Contender, isClaimed } from '../queue/matcher.ts';
import { type Arena, type ArenaPlace, foldServer, type GameServer, type Placement } from './schema.ts';
import { byFullness, fits, type Room, type Shape } from './shapes.ts';
import { takesPlacements } from './skipping.ts';
import { roomIn } from './teams.ts';

/** The arenas that are worth a look: the fullest that has room, and any in which the players have seats already. */
export interface Candidates {
  /** Of all the game's arenas. For a party that would wait, also of those that the game has had within a day. */
  readonly shapes: readonly Shape[];
  readonly servers: readonly GameServer[];
  /** The earlier tickets of the game, or at least the earliest of each size. */
  readonly ahead: readonly Contender[];
  /** An arena has room, and was left out for one of those tickets. */
  readonly isRoomClaimed?: boolean;
}

const compare = (a: string, b: string) => Number(a > b) - Number(a < b);

type Choice = Room & { readonly place: ArenaPlace; readonly own: number; readonly turnAt: number };

/** As a game's index sorts the arenas of one shape, so that the order in which arenas were loaded does not count. */
const asInIndex = (a: Choice, b: Choice) =>
  a.gap - b.gap ||
  a.turnAt - b.turnAt ||
  compare(foldServer(a.place.server), foldServer(b.place.server)) ||
  compare(a.place.arenaId, b.place.arenaId);

const byMerit = (a: Choice, b: Choice) => byFullness(a, b) || b.own - a.own || asInIndex(a, b);

/**
 * The fullest arena with room for all that no earlier ticket could use. Among equally full ones, the one in which the
 * players have most seats, then the one with the smallest `gap`, and then the one whose turn it is.
 */
export function chooseArena(
  { servers, ahead }: Candidates,
  { game, refusedBy, isPrivate }: Placement,
  players: readonly { id: string }[],
) {
  // A private game needs an arena that is really empty, or its game would not be told by a hold.
  const [want, ownIds] = [{ size: players.length, isPrivate }, isPrivate ? [] : players.map(({ id }) => id)];
  const willing = servers.filter((each) => takesPlacements(each) && !refusedBy.includes(foldServer(each.name)));
  const isOwn = (id: string) => ownIds.includes(id);
  let best: Choice | undefined;
  for (const server of willing) {
    const hasOwnHold = server.holds.some(({ playerId }) => isOwn(playerId));
    for (const arena of server.arenas) {
      const room = arena.game === game && roomIn(server, arena, ownIds);
      if (!room || !fits(room, want)) continue;
      const forOthers = hasOwnHold || arena.playerIds.some(isOwn) ? roomIn(server, arena) : room;
      const [own, place] = [room.free - forOthers.free, { server: server.name, arenaId: arena.id }];
      const choice = Object.assign(room, { place, own, turnAt: arena.turnAt ?? 0 });
      if (best && byMerit(best, choice) <= 0) continue;
      if (own === want.size || !isClaimed(forOthers, foldServer(server.name), ahead)) best = choice;
    }
  }
  return best;
}

/** The games for which this change of a server may have freed seats. Any report counts, in case a pass was lost. */
export function gamesWithNewRoom(before: GameServer, after: GameServer): string[] {
  if (before === after || !takesPlacements(after)) return [];
  const isAllNew = before.lease !== after.lease || !takesPlacements(before);
  const hasNewRoom = (arena: Arena) => {
    if (isAllNew) return arena.state === 'open' && arena.playerIds.length < arena.seats;
    const [was, is] = [roomIn(before, before.arenas.find(({ id }) => id === arena.id) ?? arena), roomIn(after, arena)];
    return is.free > was.free || is.gap > was.gap;
  };
  return after.arenas.filter(hasNewRoom).map(({ game }) => game);
}
