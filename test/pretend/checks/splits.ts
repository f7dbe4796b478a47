// Members who were called together start in one match, or else somebody is told.
import { answersTo, callAt, isOwnWish, mayFollow } from './calls.ts';
import { exemptionFor, exemptionForFollowing } from './exemptions.ts';
import { SPLIT, UNKEPT } from './judge.ts';

const ORDINARY_REFUSALS = ['no-room', 'unknown-game', 'party-too-large', 'seat-unused'];

/** Whether the starter, who stays in this arena, is where the absent member's call was meant to lead. */
function areCalledTogether({ player: starter, arena, since, isOwnChoice }, call, at) {
  if (call?.server !== arena.server.name || isOwnWish(call)) return false;
  if (callAt(starter, at)?.server === call.server) return true;
  return starter === starter.team.leader && isOwnChoice && call.from >= since;
}

function checkAbsentMember(world, judge, arena, absent) {
  const [at, { players }] = [world.now, absent.team];
  const call = callAt(absent, at);
  const stays = players.flatMap((player) => arena.stays.get(player) ?? []);
  const areTogether = () => stays.some((stay) => areCalledTogether(stay, call, at));
  if (!areTogether()) return;
  const explains = (line) =>
    mayFollow(line, call) &&
    (line.meaning === 'seatLost'
      ? line.server === call.server
      : line.meaning === 'othersLeftBehind' && line.names.includes(absent.name));
  const isToldToFollow = ({ player }) =>
    player.lines.some(({ meaning, from }) => meaning === 'afterMatch' && from >= at);
  const isReunited = ({ player, leftBy }) =>
    leftBy === 'call' && player.isInMatch && player.stay.arena === absent.stay?.arena;
  judge.open({
    kind: SPLIT,
    summary: `${stays[0].player.name} starts in ${arena.name} without ${absent.name}, and nobody is told`,
    players: [absent],
    places: [arena.server, ...arena.server.arenas],
    since: call.from,
    reasonToClose() {
      if (answersTo(absent, call).length > 0 || !areTogether()) return 'the member was told, or called anew';
      if (absent.lines.some((line) => line.meaning === 'unanswered' && mayFollow(line, call)))
        return 'the member was asked to come along to a later match, and did not answer';
      if (players.some(({ lines }) => lines.some(explains)) || stays.every(isToldToFollow))
        return 'another member was told';
      if (stays.every(isReunited)) return 'an earlier call took the others out again, and all began a match together';
      return exemptionFor(absent, call) || exemptionForFollowing(arena.server, call);
    },
  });
}

export function watchSplits(world, judge) {
  world.on('match', (arena) => {
    const mates = new Set(arena.players.flatMap(({ team }) => team.players));
    for (const mate of mates) if (!arena.stays.has(mate)) checkAbsentMember(world, judge, arena, mate);
  });

  // `idle` are the members who stood in a lobby all the while, with nothing to keep them from coming.
  world.on('played', (leader, { body: { code, playerIds }, sentAt }, idle) => {
    if (code && !ORDINARY_REFUSALS.includes(code) && leader.connection.isOpen)
      judge.convict({
        kind: UNKEPT,
        summary: `${leader.name}'s play was refused: ${code}`,
        players: [leader],
        since: sentAt,
      });
    for (const member of playerIds ? idle.filter(({ id }) => !playerIds.includes(id)) : [])
      judge.open({
        kind: SPLIT,
        summary: `${leader.name} is placed without ${member.name}, who is not told`,
        players: [member],
        since: sentAt,
        reasonToClose: () => answersTo(member, { from: sentAt }).length > 0 && 'the member was told, or called anew',
      });
  });
}
