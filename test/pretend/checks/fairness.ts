// No ticket is passed over by a later one for seats that it could have used. The check goes by what players have typed
// and read, and so judges only the parties that were certainly ready: all in a lobby, and not lately turned away.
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
/** Longer than a line takes to reach its player, and a hold its game. */
const UNDER_WAY_MS = 5000;

/** A time that the placed party's ticket is no older than. */
function earliestRequestOf({ lines, requests }, placed) {
  const isEnd = (line) =>
    line.to < placed.from &&
    (line.meaning === 'queueEnded' ||
      (line.meaning === 'placed' && !lines.some((later) => isSetback(later) && mayFollow(later, line))));
  const end = lines.findLast(isEnd) ?? { from: 0 };
  return requests.find(({ game, to }) => game === placed.game && to >= end.from)?.from ?? 0;
}

const isRestingSince = ({ server, connection }, at) =>
  server?.isLobby && connection.isSettled && connection.reportedAt < at;

function wasWaiting({ leader, players }, { game, from, to }, before) {
  const wait = openWaitsOf(leader, to).find((line) => line.game === game && line.to < before);
  const hasAskedSince = leader.requests.some(
    (request) => request.from <= to && request.to > wait?.to && (request.isCancel || request.game !== game),
  );
  const mayBeAsked = ({ lines }) => lines.some((line) => line.meaning === 'askedToCome' && line.to > from - ANSWER_MS);
  const hadSetback = ({ lines }) => lines.some((line) => isSetback(line) && line.to > from - AFTER_SETBACK_MS);
  return wait && !hasAskedSince && !players.some((player) => mayBeAsked(player) || hadSetback(player));
}

const mayHaveHadSeat = ({ stays, lines }, placed) =>
  stays.some(
    ({ arena, leftAt = placed.to }) => arena.server.name === placed.server && leftAt > placed.from - OWN_SEAT_MS,
  ) ||
  lines.some(
    ({ server, from, to }) => server === placed.server && to > placed.from - OWN_SEAT_MS && from < placed.from,
  );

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
    if (party.some((player) => mayHaveHadSeat(player, placed))) return;
    const key = `${placed.from} ${placed.to} ${placed.server} ${placed.game}`;
    const placement = { party, placed, since: earliestRequestOf(leader, placed) };
    if (byMoment.get(key)?.push(placement)) return;
    byMoment.set(key, [placement]);
    const resting = world.teams.filter(({ players }) => players.every((player) => isRestingSince(player, placed.from)));
    const others = resting.map(({ leader, players }) => ({ leader, players: [...players] }));

    await world.pause(200, 200);
    const placements = byMoment.get(key);
    byMoment.delete(key);
    for (const team of others.filter((each) =>
      wasWaiting(each, placed, Math.max(...placements.map(({ since }) => since))),
    ))
      judge.open({
        kind: PASSED_OVER,
        summary: `${team.leader.name} waits for ${placed.game}, and ${leader.name}, who came later, gets seats on ${server.name}`,
        players: [team.leader, leader],
        places: [server],
        since: placement.since,
        isOver: true,
        reasonToClose: () =>
          !couldHaveUsed(team, placements, { server, game: placed.game }) &&
          'those seats were too few for the earlier party',
      });
  });
}
