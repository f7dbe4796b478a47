// What befalls a game server, one thing at a time.

/** Notes that the service knows the server to be closed, from now until the function that is given back is called. */
function close(world, server, why) {
  const closure = { why, from: world.now, to: Number.POSITIVE_INFINITY };
  server.closures = [...server.closures.slice(-10), closure];
  return () => {
    closure.to = world.now;
  };
}

const restart = (world, server) => {
  world.story.note([server], `${server.name} starts again`);
  return server.boot();
};

const TROUBLES = {
  async crash(world, server) {
    world.mishap('a server crashes', [server], `${server.name} crashes`);
    server.halt();
    await (world.stalls('crash', 0.3) ? world.stall(40_000, 70_000) : world.pause(3000, 30_000));
    await restart(world, server);
  },

  async stop(world, server) {
    world.story.note([server], `${server.name} stops`);
    server.halt();
    await server.reporter.withdraw();
    server.hasWithdrawn = true;
    const reopen = close(world, server, 'withdrawn');
    await world.pause(15_000, 40_000);
    reopen();
    await restart(world, server);
  },

  async drain(world, server) {
    const path = `${server.reporter.path}/drain`;
    // The service refuses if the server's lease has run out.
    if (!(await world.service.send('PUT', path)).ok) return;
    world.mishap('a server is drained', [server], `${server.name} is drained`);
    const reopen = close(world, server, 'drained');
    await world.pause(10_000, 40_000);
    reopen();
    world.story.note([server], `The drain of ${server.name} is lifted`);
    await world.demand('DELETE', path);
  },

  async ban(world, server) {
    const share = world.dice.pick([0.1, 0.3, 1]);
    const players = world.teams.flatMap((team) => team.players);
    server.bannedIds = new Set(players.filter(() => world.dice.chance(share)).map(({ id }) => id));
    await world.pause(10_000, 40_000);
    server.bannedIds.clear();
  },

  async missingFromProxy(world, server) {
    const { unknownServers } = world.dice.pick(world.proxies);
    unknownServers.add(server);
    await world.pause(10_000, 40_000);
    unknownServers.delete(server);
  },
};

export async function causeTroubles(world, server) {
  const troubles = Object.values(TROUBLES);
  for (let turn = world.dice.between(0, troubles.length); ; turn++) {
    // By placements and not by time, or a slow machine would have little but troubles.
    const due = world.placements + world.dice.between(1, 16) * world.gameServers.length;
    await world.until(() => world.isClosing || world.placements >= due);
    if (world.isClosing) return;
    await troubles[turn % troubles.length](world, server);
  }
}
