// No arena has more players than seats: those who stand in it, and those who were sent to it and have come to its server.
import { answersTo, callAt, isOwnWish } from './calls.ts';
import { exemptionFor, exemptionForFollowing } from './exemptions.ts';
import { OVERBOOKED } from './judge.ts';

/** The service finds a seat lost in one commit, and tells the party in the next. */
const TELLING_MS = 10_000;

/** For each arena, the players of its latest overbooking. */
const lastCases = new WeakMap();

/** A line names a server and no arena. Without a hold, the arena follows from the game, or from where the leader is. */
function isSentTo(arena, { player, stay, leaderStay }, call, askedAt) {
  if (call?.server !== arena.server.name) return false;
  if (stay?.heldAt >= call.from) return stay.arena === arena;
  const isSeatedElsewhere = stay?.since >= call.from && stay.arena !== arena;
  if (isSeatedElsewhere || isOwnWish(call)) return false;
  if (call.meaning !== 'placed')
    return player !== player.team.leader && leaderStay?.arena === arena && leaderStay.listedAt < askedAt;
  return arena.server.arenas.every((other) => (other === arena) === (other.game === call.game));
}

function checkArena(world, judge, arena, comer, askedAt) {
  const at = world.now;
  const present = [...arena.server.players].map((player) => {
    return { player, stay: player.stay, leaderStay: player.team.leader.stay };
  });
  const isSent = (each) => isSentTo(arena, each, callAt(each.player, at), askedAt);
  const all = present.filter((each) => each.stay?.arena === arena || isSent(each));
  const own = all.find(({ player }) => player === comer);
  if (all.length <= arena.seats || !own || !isSent(own)) return;

  // Decided now, since a player who leaves later has been short of a seat all the same.
  const isExempt = ({ player }, call = callAt(player, at)) =>
    call && (exemptionFor(player, call) || exemptionForFollowing(arena.server, call));
  const exempt = new Set(all.filter((each) => isExempt(each)));
  const hasFollowedUnchecked = ({ player }, call = callAt(player, at)) =>
    player !== comer && call && exemptionForFollowing(arena.server, call);
  const isListed = ({ stay }) => stay?.arena === arena && stay.listedAt < askedAt;
  const isOwedSeat = (each) => {
    const call = callAt(each.player, at);
    if (!isSent(each) || each.stay?.arena === arena) return isSent(each);
    return !answersTo(each.player, call).some(({ from }) => from < at + TELLING_MS) && !exempt.has(each);
  };
  /** Whether the seats suffice for the players who are listed in a report, and those whom `isCounted` adds. */
  const fitCounting = (isCounted) =>
    !isCounted(own) || all.filter((each) => isListed(each) || isCounted(each)).length <= arena.seats;
  const players = all.map(({ player }) => player);
  // A player who is taken out of an overbooked waiting room and back makes no second case of it.
  const earlier = lastCases.get(arena) ?? [];
  const isAsBefore = ({ player, stay }) =>
    earlier.some((was) => was.player === player && (player === comer || was.stay === stay));
  lastCases.set(arena, all);
  if (all.every(isAsBefore)) return;
  judge.open({
    kind: OVERBOOKED,
    summary: `${arena.name} has ${arena.seats} seats for ${players.map(({ name }) => name).join(', ')}`,
    players,
    places: [arena, arena.server],
    since: Math.min(...all.map(({ player, stay }) => callAt(player, at)?.from ?? stay.since)),
    isOver: true,
    reasonToClose() {
      // No service can count a player whom no report has listed yet, and whom it is not calling there: one who walked in,
      // or whose call was replaced or ran out just as they came.
      if (fitCounting(isSent)) return 'exempt, a player stood there unreported and without a call';
      if (fitCounting((each) => isSent(each) && !hasFollowedUnchecked(each)))
        return 'exempt, a player stood there unreported, and had followed onto a server without a current report';
      if (fitCounting(isOwedSeat)) return 'a player who waited outside was told a moment later, or was exempt';
    },
  });
}

export function watchOverbooking(world, judge) {
  // `askedAt` is when the game last heard from the service about this player's seat.
  world.on('came', (player, askedAt) => {
    for (const arena of player.server.arenas)
      if (arena.state === 'open') checkArena(world, judge, arena, player, askedAt);
  });
}
