// What parties and proxies do to a game server's seats.
import { merged } from '../immutable.ts';
import { withTeamsOfEndedHolds } from './former-teams.ts';
import {
  afterArrival,
  afterMoveElsewhere,
  givenBack,
  HOLD_MS,
  isAwaitedAt,
  isCurrent,
  leaving,
  mapHolds,
} from './holds.ts';
import { type ArenaPlace, type GameServer, type Hold, type HoldLink, isSameServer, UNKNOWN_ARENA } from './schema.ts';
import { freeSeats, isPrivate, takenSeats } from './seats.ts';
import { afterRefusal, withoutRefusals, withTrial } from './skipping.ts';
import { seatingOf, type Teams, teamsIn, withTeams } from './teams.ts';

/** A player who is called to a seat. */
export interface Traveller {
  readonly id: string;
  /** Where their proxy has them, if it reports servers. */
  readonly server: string | undefined;
  /** The servers of their earlier calls that have no result yet, oldest first. */
  readonly via: readonly string[];
}

/** A player has one current hold at most, so holding a seat also gives back the player's earlier one. */
export interface HoldSeats extends Pick<Hold, 'placement' | 'leaderId'> {
  readonly type: 'holdSeats';
  readonly place: ArenaPlace;
  readonly players: readonly Traveller[];
  /** The fellow members who may be in the arena already, and who then decide the team. */
  readonly partyIds?: readonly string[];
  /** For a return to a running match. */
  readonly rejoin?: Pick<Hold, 'matchSince' | 'team'>;
}

export type SeatEffect =
  | HoldSeats
  /** A player who has arrived may be sitting in the arena unreported, unless they have logged off or hidden. */
  | { readonly type: 'releaseSeats'; readonly playerIds: readonly string[]; readonly areGone?: boolean }
  /** The leader has hidden, so these players' seats must no longer follow that leader from arena to arena. */
  | { readonly type: 'forgetLeader'; readonly playerIds: readonly string[] }
  | { readonly type: 'noteRefusal'; readonly playerId: string; readonly isPersonal: boolean }
  | { readonly type: 'noteMove'; readonly playerId: string; readonly server: string | undefined };

const SEAT_EFFECTS: readonly string[] = [
  'holdSeats',
  'releaseSeats',
  'forgetLeader',
  'noteRefusal',
  'noteMove',
] satisfies SeatEffect['type'][];

export const isSeatEffect = (effect: { type: string }): effect is SeatEffect => SEAT_EFFECTS.includes(effect.type);

export const playerIdsIn = (effect: SeatEffect): readonly string[] =>
  'players' in effect
    ? effect.players.map(({ id }) => id)
    : 'playerIds' in effect
      ? effect.playerIds
      : [effect.playerId];

/** What a player's own record says, from before the effect. */
export type PastOf = (playerId: string) => { readonly hold?: HoldLink; readonly previousServer?: string };

export const needsMove = ({ server, via }: Traveller, to: string): boolean =>
  ![server, ...via].every((each) => isSameServer(each, to));

/** The teams that the players get. Gives nothing if the arena has no room for them. */
export function seatingFor(server: GameServer, effect: HoldSeats): Teams | undefined {
  const { place, partyIds, placement, rejoin } = effect;
  if (rejoin || place.arenaId === UNKNOWN_ARENA) return new Map();
  const arena = server.arenas.find(({ id }) => id === place.arenaId);
  const beside = (ids?: readonly string[]) =>
    arena && seatingOf(server, arena, playerIdsIn(effect), ids, placement?.isPrivate);
  // A member whom a `play` leaves out may be in that arena all the same, and must not keep the others from their seats.
  return beside(partyIds) ?? (placement && beside());
}

function newHold(
  server: GameServer,
  effect: HoldSeats,
  player: Traveller & { team?: number },
  pastOf: PastOf,
  now: number,
): Hold {
  const { place, placement, leaderId, rejoin } = effect;
  const { hold: earlier, previousServer } = pastOf(player.id);
  const arena = server.arenas.find(({ id }) => id === place.arenaId);
  const isListed = arena?.playerIds.includes(player.id);
  const isMoving = needsMove(player, server.name);
  const hasHadSeat = server.holds.some(({ playerId, arenaId }) => playerId === player.id && arenaId === place.arenaId);
  const recentServers = [earlier?.server, ...player.via, ...(isMoving ? [player.server, previousServer] : [])];
  // Playing again does not renew an unused seat, but being turned away is not the player's doing.
  const isRepeat = earlier && isAwaitedAt(earlier, now) && (placement?.tries ?? 1) === 1;
  const isUntracked = player.server === undefined;
  // A game may be moving the player to the seat that was held for them before, in another of its arenas.
  const isChangingArena = isRepeat && isSameServer(earlier.server, server.name) && earlier.arenaId !== place.arenaId;
  // Only a hold that the game sees can tell it of a new team, or of a return.
  const isNewsToGame = rejoin || (arena && teamsIn(server, arena).get(player.id) !== player.team);
  const isPresent = isListed && (isUntracked || !isMoving) && !isChangingArena && !isNewsToGame;
  const state = isPresent ? 'present' : isMoving ? 'travelling' : 'arrived';
  const isSameSeat = isRepeat && earlier.arenaId === place.arenaId && earlier.state === state;
  // A warp that holds the same seat again does not end the `play` or the ticket that the seat was held for.
  const isHeldAgain = isRepeat && isSameServer(earlier.server, server.name) && earlier.arenaId === place.arenaId;
  const isElsewhere = state === 'travelling' && !isSameServer(player.server, server.name);
  return {
    playerId: player.id,
    arenaId: place.arenaId,
    state,
    until: isRepeat ? earlier.until : now + HOLD_MS,
    calledAt: now,
    arrivedAt: isElsewhere ? undefined : ((isSameSeat ? earlier.arrivedAt : undefined) ?? now),
    isMissed: isSameSeat ? earlier.isMissed : undefined,
    isReturn: isListed || hasHadSeat || recentServers.some((name) => isSameServer(name, server.name)) || undefined,
    hasUnendedStay: isListed || hasHadSeat || undefined,
    isReplay: (isSameSeat && state === 'arrived') || undefined,
    neededNoMove: !isMoving || undefined,
    isUntracked: isUntracked || undefined,
    via: player.via.length > 0 ? player.via : undefined,
    placement: placement ?? (isHeldAgain ? earlier.placement : undefined),
    leaderId,
    team: player.team,
    isPrivate: placement?.isPrivate || (arena && isPrivate(server, arena)) || undefined,
    ...rejoin,
  };
}

const arenaHeldIn = ({ arenas }: GameServer, { arenaId }: Hold) => arenas.find(({ id }) => id === arenaId);

function holdSeats(before: GameServer, effect: HoldSeats, pastOf: PastOf, now: number): GameServer {
  const [{ place, placement, players }, ids] = [effect, playerIdsIn(effect)];
  const isReplaced = (hold: Hold) => isCurrent(hold) && ids.includes(hold.playerId);
  if (!isSameServer(place.server, before.name)) {
    const leave = (hold: Hold, arena = arenaHeldIn(before, hold)) =>
      arena?.playerIds.includes(hold.playerId) ? undefined : leaving(hold, arena);
    return mapHolds(before, (hold) => (isReplaced(hold) ? leave(hold) : hold));
  }

  const teams = seatingFor(before, effect);
  const added = players.map((each) =>
    newHold(before, effect, merged(each, { team: teams?.get(each.id) }), pastOf, now),
  );
  const server = placement && added.some(({ state }) => state === 'travelling') ? withTrial(before, now) : before;
  const isTrial = server !== before || undefined;
  // No hold remembers the stay of a leader who walked in, but their followers' holds do.
  const isReturn = added.some((hold) => hold.isReturn) || undefined;
  // A new hold knows what an earlier stay means, so the record of that stay can go.
  const isEarlierStay = (hold: Hold) =>
    hold.state === 'gone' && hold.arenaId === place.arenaId && ids.includes(hold.playerId);
  return {
    ...server,
    arenas: withTeams(server, place.arenaId, teams).arenas.map((arena) =>
      arena.id === place.arenaId && takenSeats(server, arena).size === 0
        ? { ...arena, turnAt: now, isPrivate: placement?.isPrivate }
        : arena,
    ),
    holds: [
      ...server.holds.filter((hold) => !isReplaced(hold) && !isEarlierStay(hold)),
      ...added.map((hold) => merged(hold, { isTrial, isReturn })),
    ],
  };
}

function changeHolds(server: GameServer, effect: SeatEffect, now: number, pastOf: PastOf): GameServer {
  if (effect.type === 'holdSeats') return holdSeats(server, effect, pastOf, now);
  const ids = playerIdsIn(effect);
  const own = server.holds.filter((hold) => isCurrent(hold) && ids.includes(hold.playerId));
  const replacing = (change: (hold: Hold) => Hold | undefined) =>
    mapHolds(server, (hold) => (own.includes(hold) ? change(hold) : hold));
  const [hold] = own;
  if (!hold) return server;
  if (effect.type === 'releaseSeats')
    return replacing((each) => (effect.areGone ? givenBack(each, now) : leaving(each, arenaHeldIn(server, each))));
  if (effect.type === 'forgetLeader')
    return replacing((each) => (each.arenaId === UNKNOWN_ARENA ? undefined : { ...each, leaderId: undefined }));
  if (effect.type === 'noteRefusal') return afterRefusal(server, hold, effect.isPersonal, now);

  if (!isSameServer(effect.server, server.name)) return replacing(() => afterMoveElsewhere(hold, effect.server, now));
  const isFree = server.arenas.some((arena) => arena.id === hold.arenaId && freeSeats(server, arena, ids) > 0);
  return withoutRefusals(replacing(() => afterArrival(hold, server.name, isFree, now)));
}

/** The server must have the arenas of the effect and of its players' holds loaded, and all if it `mayCloseOrOpen`. */
export const afterSeatEffect = (server: GameServer, effect: SeatEffect, now: number, pastOf: PastOf = () => ({})) =>
  withTeamsOfEndedHolds(server, changeHolds(server, effect, now, pastOf), now);
