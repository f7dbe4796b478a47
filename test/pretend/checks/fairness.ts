// No ticket is passed over by a later one for seats that it could have used. The check goes by what players have typed
// and read, and so judges only the parties that were certainly ready: all in a lobby or with their leader, and not lately turned away by that server.
import { openWaitsOf } from '../waiting.ts';
import { mayFollow } from './calls.ts';
import { PASSED_OVER } from './judge.ts';
import { isSetback } from './tickets.ts';

/** Longer than a ticket avoids a server, and than a player waits after an unused seat. */
const AFTER_SETBACK_MS = 125_000;
/** Longer than a member has to answer [Come along]. */
const ANSWER_MS = 16_000;
/** Longer than a seat stays taken for a player who has left it. */
const OWN_SEAT_MS = 75_000;
/** Longer than the report of a match's end takes, with the pause after it. */
const AFTER_MATCH_MS = 75_000;
/** Longer than a line takes to reach its player, and a hold its game. */
const UNDER_WAY_MS = 5000;
/** A placement reads the queue under its server's lock, and commits a moment later. */
const COMMITTING_MS = 100;

/** A time that the placed party's ticket is no older than. */
function earliestRequestOf({ lines, requests }, placed) {
  const isEnd = (line) =>
    line.to < placed.from &&
    (line.meaning === 'queueEnded' ||
      (line.meaning === 'placed' && !lines.some((later) => isSetback(later) && mayFollow(later, line))));
  const end = lines.findLast(isEnd) ?? { from: 0 };
  return requests.find(({ game, to }) => game === placed.game && to >= end.from)?.from ?? 0;
}

/** The service knows where the player is, and has heard that their last match is over. */
function isRestingSince({ server, connection, stay, stays, team }, at) {
  if (!server || stay || !connection.isSettled || connection.reportedAt >= at) return false;
  const isLongOut = stays.every(({ leftAt }) => leftAt < at - AFTER_MATCH_MS);
  return server.isLobby || (server === team.leader.server && isLongOut);
}

function wasWaiting({ leader, players }, { game, server, from, to }, before) {
  const wait = openWaitsOf(leader, to).find((line) => line.game === game && line.to < before);
  const hasAskedSince = leader.requests.some(
    (request) => request.from <= to && request.to > wait?.to && (request.isCancel || request.game !== game),
  );
  const mayBeAsked = ({ lines }) => lines.some((line) => line.meaning === 'askedToCome' && line.to > from - ANSWER_MS);
  const hadSetback = ({ lines }) =>
    lines.some(
      (line) =>
        isSetback(line) &&
        (line.server === server || line.key === 'player.seat.unused') &&
        line.to > from - AFTER_SETBACK_MS,
    );
  return !hasAskedSince && !players.some((player) => mayBeAsked(player) || hadSetback(player)) && wait;
}

/** A party may be given the very seats that still count as its own. */
function mayHaveHadSeat({ id, stays, lines }, placed, server) {
  const [arenaId, since] = [server.holds.newestFor(id, placed.from - UNDER_WAY_MS)?.arena, placed.from - OWN_SEAT_MS];
  const earlier = stays.filter(
    (stay) => stay.arena.server === server && stay.since < placed.from && !(stay.leftAt < since),
  );
  const wasCalledInVain = (line) =>
    line.server === server.name &&
    since < line.to &&
    line.from < placed.from &&
    !earlier.some((stay) => stay.since >= line.from);
  return !arenaId || earlier.some(({ arena }) => arena.id === arenaId) || lines.some(wasCalledInVain);
}

/** `placements` were all made at one moment, so an earlier ticket could have used their seats on one team together. */
function couldHaveUsed(team, placements, { server, game }) {
  const later = placements.filter(({ placed, since }) => placed.game === game && wasWaiting(team, placed, since));
  const holds = later.flatMap(({ party, placed }) =>
    party.map(({ id }) => server.holds.newestFor(id, placed.from - UNDER_WAY_MS)),
  );
  return holds.some((hold) => {
    const beside = holds.filter((other) => hold && other?.arena === hold.arena && other.team === hold.team);
    return beside.length >= team.players.length;
  });
}

export function watchFairness(world, judge) {
  const byMoment = new Map();

  world.on('read', async (leader, placed) => {
    if (placed.meaning !== 'placed' || leader !== leader.team.leader) return;
    const [server, party] = [world.servers.get(placed.server), leader.team.players];
    const key = `${placed.from} ${placed.to} ${placed.server} ${placed.game}`;
    const placement = { party, placed, since: earliestRequestOf(leader, placed) };
    if (byMoment.get(key)?.push(placement)) return;
    byMoment.set(key, [placement]);
    const resting = world.teams.filter(({ players }) =>
      players.every((player) => isRestingSince(player, placed.from - COMMITTING_MS)),
    );
    const others = resting.map(({ leader, players }) => ({ leader, players: [...players] }));

    await world.pause(200, 200);
    const isNew = (each) => !each.party.some((player) => mayHaveHadSeat(player, each.placed, server));
    const placements = byMoment.get(key).filter(isNew);
    byMoment.delete(key);
    for (const team of others) {
      const wait = wasWaiting(team, placed, Math.max(...placements.map(({ since }) => since)));
      if (!wait) continue;
      judge.open({
        kind: PASSED_OVER,
        summary: `${team.leader.name} waits for ${placed.game}, and ${leader.name}, who came later, gets seats on ${server.name}`,
        players: [team.leader, leader],
        places: [server],
        since: wait.from,
        isOver: true,
        reasonToClose: () =>
          !couldHaveUsed(team, placements, { server, game: placed.game }) &&
          'those seats were too few for the earlier party',
      });
    }
  });
}
