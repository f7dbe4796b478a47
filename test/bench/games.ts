// What game servers ask for. One request is in flight at a time, and its cost is the CPU of the replica and the store.
import pMap from 'p-map';
import { cableTo } from '../support/cable.ts';
import { costOf, withRig } from './rig.ts';
import { form, inRounds, playersNamed, populate, timed } from './workload.ts';

const inGroupsOf = (size, players) =>
  Array.from({ length: players.length / size }, (_, i) => players.slice(i * size, (i + 1) * size));

export const lookup = (report, { rounds }) =>
  withRig(async (rig) => {
    const server = await rig.replica();
    const players = (await populate(rig, server)).slice(0, 1000);
    await pMap(inGroupsOf(4, players), (members) => form(server.send, members), { concurrency: 8 });
    const ids = players.map(({ id }) => id);
    const contestants = {
      single: () => costOf(rig, server, 2000, (i) => server.send('GET', `/v1/players/${ids[i % ids.length]}/party`)),
      bulk: () => costOf(rig, server, 40, () => server.send('POST', '/v1/players/lookup', { ids })),
    };
    await inRounds(3, contestants);

    const medianOf = await inRounds(rounds, contestants);
    report(
      'A read of one party: CPU',
      medianOf(({ single }) => single.cpuUs),
      'µs',
    );
    report(
      'Lookup of 1,000 players in 250 parties: CPU',
      medianOf(({ bulk }) => bulk.cpuUs / 1000),
      'ms',
    );
    report(
      'The same in single reads: CPU',
      medianOf(({ single, bulk }) => bulk.cpuUs / single.cpuUs),
      '',
      50,
    );
    report(
      'The same in single reads: time',
      medianOf(({ single, bulk }) => bulk.ms / single.ms),
      '',
      50,
    );
  });

async function allGoTo({ send }, players, server) {
  for (const { id } of players) await send('PUT', `/v1/proxies/p/players/${id}/server`, { server });
}

/** Parties of two play again and again, each time giving back their seats, among arenas of four sizes that are partly taken. */
async function amongArenas(rig, servers, arenasEach) {
  const server = await rig.replica({ QUELEA_REDIS_PREFIX: `${servers}:`, QUELEA_PROXY_TIMEOUT: '1h' });
  const players = playersNamed('Player', 40).map((player) => ({ ...player, server: 'lobby-1' }));
  await server.send('PUT', '/v1/proxies/p/players', players);
  const parties = inGroupsOf(2, players);
  for (const members of parties) await form(server.send, members);
  for (let n = 0; n < servers; n++) {
    const arenas = Array.from({ length: arenasEach }, (_, i) => ({
      ...{ id: `arena-${i}`, game: 'bedwars', seats: 8 + 4 * (i % 4), state: i % 5 ? 'open' : 'playing' },
      playerIds: playersNamed('', i % 7).map(({ id }) => id),
    }));
    await server.send('PUT', `/v1/servers/game-${n}`, { arenas });
  }
  async function playOnceEach() {
    const calledTo = [];
    const cost = await costOf(rig, server, parties.length, async (i) => {
      calledTo[i] = (await server.send('POST', `/v1/players/${parties[i][0].id}/play`, { game: 'bedwars' })).server;
    });
    // The proxy carries out each call, since a seat stays taken while a call has no result.
    for (const [i, members] of parties.entries()) {
      await allGoTo(server, members, calledTo[i]);
      await allGoTo(server, members, 'lobby-1');
    }
    return cost;
  }
  return async () => {
    const medianOf = await inRounds(11, { cost: playOnceEach });
    return { cpuUs: medianOf(({ cost }) => cost.cpuUs), ms: medianOf(({ cost }) => cost.ms) };
  };
}

export const play = (report, { rounds }) =>
  withRig(async (rig) => {
    const contestants = { few: await amongArenas(rig, 1, 20), many: await amongArenas(rig, 10, 200) };
    await inRounds(3, contestants);

    const medianOf = await inRounds(rounds, contestants);
    report(
      'Play among 20 arenas: CPU',
      medianOf(({ few }) => few.cpuUs),
      'µs',
    );
    report(
      'Play among 2,000, against that: CPU',
      medianOf(({ few, many }) => many.cpuUs / few.cpuUs),
      '×',
      2,
    );
    report(
      'Play among 2,000, against that: time',
      medianOf(({ few, many }) => many.ms / few.ms),
      '×',
      2,
    );
  });

const emptyArenas = (count, seats) =>
  Array.from({ length: count }, (_, i) => ({ id: `arena-${i}`, game: 'duel', seats, state: 'open', playerIds: [] }));

/** Gives a function for each step of a party's way into a match, which measures what that step costs. */
async function matchSteps(rig, servers, arenasEach) {
  const server = await rig.replica({ QUELEA_REDIS_PREFIX: `${servers}x${arenasEach}:`, QUELEA_PROXY_TIMEOUT: '1h' });
  const { send } = server;
  const players = playersNamed('Player', 2).map((player) => ({ ...player, server: 'lobby-1' }));
  await send('PUT', '/v1/proxies/p/players', players);
  await form(send, players);
  const arenas = emptyArenas(arenasEach, 2);
  await pMap(Array(servers).keys(), (n) => send('PUT', `/v1/servers/game-${n}`, { arenas }), { concurrency: 8 });
  const leader = `/v1/proxies/p/players/${players[0].id}`;
  const play = () => send('POST', `/v1/players/${players[0].id}/play`, { game: 'duel' });
  const bothGoTo = (name) => allGoTo(server, players, name);
  const steps = {
    'Play, arrive and leave, for two': async () => bothGoTo((await play()).server).then(() => bothGoTo('lobby-1')),
    'Walk in and out, for two': () => bothGoTo('game-0').then(() => bothGoTo('lobby-1')),
    'Play and be placed again': async () =>
      send('PUT', `${leader}/failed-move`, { server: (await play()).server, reason: 'refused' }).then(async () => {
        const { players: found } = await send('POST', '/v1/players/lookup', { ids: [players[0].id] });
        await bothGoTo(found[0].arenaServer).then(() => bothGoTo('lobby-1'));
      }),
    'List the games': () => send('GET', '/v1/games'),
    'Drain a server and lift it': () =>
      send('PUT', '/v1/servers/game-0/drain').then(() => send('DELETE', '/v1/servers/game-0/drain')),
  };
  return Object.fromEntries(Object.entries(steps).map(([name, step]) => [name, () => costOf(rig, server, 60, step)]));
}

export const matches = (report, { rounds }) =>
  withRig(async (rig) => {
    const [few, wide, deep] = [
      await matchSteps(rig, 2, 10),
      await matchSteps(rig, 2000, 2),
      await matchSteps(rig, 2, 500),
    ];
    for (const name of Object.keys(few)) {
      const contestants = { few: few[name], wide: wide[name], deep: deep[name] };
      await inRounds(2, contestants);
      const medianOf = await inRounds(rounds, contestants);
      report(
        `${name}: CPU`,
        medianOf((round) => round.few.cpuUs),
        'µs',
      );
      report(
        '  among 2,000 servers, against that',
        medianOf((round) => round.wide.cpuUs / round.few.cpuUs),
        '×',
      );
      report(
        '  on servers with 500 arenas, against that',
        medianOf((round) => round.deep.cpuUs / round.few.cpuUs),
        '×',
      );
    }
  });

/** 64 players at a time play one game, on 200 servers, with a store that is 5 ms away. */
export const rush = (report) =>
  withRig(async (rig) => {
    const link = await cableTo(rig.storeUri, 5);
    rig.onEnd(link.close);
    const { send } = await rig.replica({ REDIS_URI: link.uri, QUELEA_PROXY_TIMEOUT: '1h' });
    const players = playersNamed('Player', 1600).map((player) => ({ ...player, server: 'lobby-1' }));
    await send('PUT', '/v1/proxies/p/players', players);
    await pMap(Array(200).keys(), (n) => send('PUT', `/v1/servers/game-${n}`, { arenas: emptyArenas(4, 2) }), {
      concurrency: 8,
    });
    const play = ({ id }) => send('POST', `/v1/players/${id}/play`, { game: 'duel' });
    const ms = await timed(() => pMap(players, play, { concurrency: 64 }));
    report('Plays of one game a second, with a store 5 ms away', (1000 * players.length) / ms);
  });
