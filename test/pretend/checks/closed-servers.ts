// No match is found on a server that has withdrawn its arenas, or that is drained.
import { UNKEPT } from './judge.ts';

export function watchClosedServers(world, judge) {
  world.on('read', (player, line) => {
    if (line.meaning !== 'placed' || player !== player.team.leader) return;
    const server = world.servers.get(line.server);
    const closure = server.closures.find(({ from, to }) => from < line.from && line.to < to);
    if (!closure) return;
    const hasLapsed = () => server.reporter.heard.hadGapBetween(closure.from, line.to);
    judge.open({
      kind: UNKEPT,
      summary: `${player.name} is placed on ${server.name}, which is ${closure.why}`,
      players: [player],
      places: [server],
      since: closure.from,
      isOver: true,
      reasonToClose: () =>
        closure.why === 'drained' && hasLapsed() && "exempt, the drain ended with the server's lease",
    });
  });
}
