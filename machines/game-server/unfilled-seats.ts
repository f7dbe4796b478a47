// What a report means for the held seats that the game has not filled yet: they follow a leader, or are lost.
import { HOLD_MS, isOnServer, isOnTheWay, isRejoining, lost, mapHolds } from './holds.ts';
import { type Arena, type GameServer, type Hold, UNKNOWN_ARENA } from './schema.ts';
import { arenaOf, playersInMatches, takenSeats } from './seats.ts';
import { isTeamOverfull, seatingOf, type Teams, withTeams } from './teams.ts';

const isUnlisted = (hold: Hold) => (hold.state === 'travelling' || hold.state === 'arrived') && !isRejoining(hold);

/** Groups the holds by party and arena, the latest party first. */
function byParty(holds: readonly Hold[]): [Hold, ...Hold[]][] {
  const parties = new Map<string, [Hold, ...Hold[]]>();
  for (const hold of holds) {
    const key = `${hold.placement?.actorId ?? hold.leaderId ?? hold.playerId} ${hold.arenaId}`;
    if (!parties.get(key)?.push(hold)) parties.set(key, [hold]);
  }
  return [...parties.values()].reverse();
}

const changing = (server: GameServer, holds: readonly Hold[], change: (hold: Hold) => Hold | undefined) =>
  mapHolds(server, (hold) => (holds.includes(hold) ? change(hold) : hold));

/** The hold of a follower, in the arena that their leader turns out to be in. The game hears of this seat only now. */
function movedTo(hold: Hold, { id: arenaId, isPrivate }: Arena, teams: Teams | undefined, now: number): Hold {
  const isRenewed = hold.arenaId === UNKNOWN_ARENA || hold.state === 'seated';
  const times = isRenewed && { until: now + HOLD_MS, arrivedAt: isOnServer(hold) ? now : undefined };
  const seat = { arenaId, team: teams?.get(hold.playerId), isPrivate };
  return { ...hold, ...times, ...seat, state: isOnTheWay(hold) ? 'travelling' : 'arrived', hasPlayed: undefined };
}

/**
 * Followers get their seats in the very commit that learns their leader's arena, so that no `play` comes between.
 * This must come before the report ends any hold, since an older report may have named the wrong arena.
 */
export function followLeaders(start: GameServer, now: number): GameServer {
  const playing = playersInMatches(start.arenas);
  const isFollower = (hold: Hold) =>
    hold.leaderId !== undefined &&
    (isUnlisted(hold) || (['listed', 'seated'].includes(hold.state) && !playing.has(hold.playerId)));
  return byParty(start.holds.filter(isFollower)).reduce((server, holds) => {
    const [{ leaderId = '', arenaId }, ids] = [holds[0], holds.map(({ playerId }) => playerId)];
    // A game may put followers into an arena while their leader stays outside, and the other followers belong with those.
    const hasFollower = ({ state, playerIds }: Arena) => state === 'open' && ids.some((id) => playerIds.includes(id));
    const arena =
      arenaOf(server, leaderId) ?? (arenaId === UNKNOWN_ARENA ? server.arenas.find(hasFollower) : undefined);
    if (!arena || arena.id === arenaId) return server;
    const teams = seatingOf(server, arena, ids, [leaderId]);
    return changing(withTeams(server, arena.id, teams), holds, (hold) =>
      teams || arena.playerIds.includes(hold.playerId) ? movedTo(hold, arena, teams, now) : lost(hold, now),
    );
  }, start);
}

/** A game may start a match, or let others in, before it has heard of a hold. A party then loses all its seats there. */
export function markLostSeats(start: GameServer, now: number): GameServer {
  return byParty(start.holds.filter(isUnlisted)).reduce((server, holds) => {
    const [{ arenaId }] = holds;
    const arena = server.arenas.find(({ id }) => id === arenaId);
    const isKept =
      arenaId === UNKNOWN_ARENA ||
      (arena?.state === 'open' &&
        takenSeats(server, arena).size <= arena.seats &&
        !holds.some(({ team }) => isTeamOverfull(server, arena, team)));
    return isKept ? server : changing(server, holds, (hold) => lost(hold, now));
  }, start);
}

/** A game does not seat a member whose match in another arena has begun since their leader's `play`. */
export function markMembersInMatches(server: GameServer, madeAfter: number, now: number): GameServer {
  const playing = playersInMatches(server.arenas);
  const isBusy = ({ state, playerId, placement }: Hold) =>
    state === 'arrived' && playing.has(playerId) && placement !== undefined && placement.actorId !== playerId;
  // A member who has come back to this server by the call may be listed from a match before it.
  const mayBeEarlierMatch = ({ isReturn, calledAt = now, arrivedAt = now }: Hold) =>
    isReturn && calledAt < arrivedAt && madeAfter < calledAt;
  return mapHolds(server, (hold) => (isBusy(hold) && !mayBeEarlierMatch(hold) ? lost(hold, now) : hold));
}
