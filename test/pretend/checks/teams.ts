// When a match begins, a party's members are on as few teams as their number needs, and no team has too many players.
import { isCall } from './calls.ts';
import { SPLIT_OVER_TEAMS } from './judge.ts';

export function watchTeams(world, judge) {
  world.on('match', (arena) => {
    const { teamSize, server } = arena;
    const stays = [...arena.stays.values()].filter(({ team }) => team !== undefined);
    if (!teamSize || stays.length === 0) return;
    world.matchesInTeams++;
    // The game may have seated a player by a hold that the service had replaced or taken back by then.
    const isOutdated = ({ player, team, hasHoldEnded }) => {
      const hold = server.holds.newestFor(player.id, 0);
      // A hold ends once its player has taken the seat, which the game may not have heard when the player steps out.
      const isUsedUp = player.stays.some(
        (stay) => stay.arena === arena && stay.leftBy === 'choice' && stay.leftAt >= hold?.sentAt,
      );
      return hasHoldEnded || isUsedUp || hold?.arena !== arena.id || hold.team !== team;
    };
    const wasLeftOut = ({ player: { lines, team }, since }) => {
      const placed = team.leader.lines.findLast(({ meaning }) => meaning === 'placed');
      return since < placed?.from && !lines.some((line) => isCall(line) && line.to >= placed.from);
    };
    const check = (some, summary, isWrong, mayBeLeftOut = false) => {
      if (!isWrong(some)) return;
      const isRightWithout = (isExempt) => !isWrong(some.filter((stay) => !isExempt(stay)));
      const exemption =
        (isRightWithout(isOutdated) && 'exempt, the game went by a hold that had been replaced or had ended') ||
        (mayBeLeftOut &&
          isRightWithout(wasLeftOut) &&
          'exempt, a member who was left out of the call stood there already');
      judge.open({
        kind: SPLIT_OVER_TEAMS,
        summary: `${summary} in ${arena.name}: ${some.map(({ player, team }) => `${player.name} on team ${team}`).join(', ')}`,
        players: some.map(({ player }) => player),
        places: [arena],
        since: Math.min(...some.map(({ since }) => since)) - 10_000,
        isOver: true,
        reasonToClose: () => exemption,
      });
    };

    for (const party of new Set(stays.map(({ player }) => player.team))) {
      const teamsNeeded = Math.ceil(arena.players.filter(({ team }) => team === party).length / teamSize);
      const own = stays.filter(({ player }) => player.team === party);
      const mostTeams = party.players.length > teamSize ? Math.ceil(party.players.length / teamSize) : teamsNeeded;
      check(own, 'a party is split', (some) => new Set(some.map(({ team }) => team)).size > mostTeams, true);
    }
    for (const team of new Set(stays.map((stay) => stay.team)))
      check(
        stays.filter((stay) => stay.team === team),
        'a team is too large',
        (some) => some.length > teamSize,
      );
  });
}
