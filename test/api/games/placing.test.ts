// Placing when servers fail, parties are busy and the network is large.
import getPort from 'get-port';
import { expect, test } from 'vitest';
import { GAME_SERVER } from '../../../actors/kinds/game-server.ts';
import { outcome } from '../../support/client.ts';
import { playerNamed } from '../../support/network.ts';
import { open, playing, withGames } from './arenas.ts';

const times = (count, make) => Array.from({ length: count }, (_, i) => make(i));

test('of 20 parties, three try a crashed server, and all land on another without typing again', async () => {
  const port = await getPort({ host: '127.0.0.1' });
  const net = await withGames({ QUELEA_METRICS_LISTEN: `${port}` }, { size: 1, runsTimers: false });
  const { partyOf, report, api, logs, advance, violations } = net;
  const metrics = async () => (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
  const parties = [];
  for (let i = 0; i < 21; i++) parties.push(await partyOf(`Leader${i}`, `Member${i}`));
  const [last] = parties.pop();
  // The crashed server has more arenas than the first look at the index reads.
  await report('crashed', ...times(30, (i) => open(`a${i}`, 100, 90)));
  await report('alive', open('b', 100));

  const firstTries = [];
  for (const members of parties) {
    const { server } = (await api.play(members[0], 'bedwars')).body;
    firstTries.push(server);
    if (server === 'crashed') for (const member of members) await member.failsToReach(server, 'unreachable');
  }

  const { players } = (await api.lookUp({ ids: parties.flat().map(({ id }) => id) })).body;
  expect(firstTries).toEqual([...times(3, () => 'crashed'), ...times(17, () => 'alive')]);
  expect([players.map(({ arenaServer }) => arenaServer), await violations()]).toEqual([times(40, () => 'alive'), []]);
  expect(logs.filter(({ server }) => server === 'crashed')).toEqual([
    expect.objectContaining({ msg: expect.stringMatching(/is skipped/) }),
  ]);
  expect(await metrics()).toContain('quelea_game_server_skipped{server="crashed"} 1');

  advance(5000);
  await report('crashed', ...times(30, (i) => open(`a${i}`, 100, 90)));
  expect((await api.play(last, 'bedwars')).body.server).toBe('crashed');
  await last.movesTo('crashed');
  expect(await metrics()).not.toContain('quelea_game_server_skipped{server="crashed"} 1');
  expect([(await net.freeSeats()).bedwars, await violations()]).toEqual([30 * 10 - 2 + 60, []]);
});

test.each([
  ['begins without it', ({ report }) => report('bw-1', playing('a', 4, 2))],
  ['is withdrawn', ({ api }) => api.send('DELETE', '/v1/servers/bw-1')],
])('a party whose arena %s is placed elsewhere, once', async (_, happen) => {
  const net = await withGames();
  const [ada] = await net.partyOf('Ada', 'Bo');
  await net.report('bw-1', open('a', 4, 2));
  await net.report('bw-2', open('b', 4));
  await net.arenaFor(ada);
  await net.heard();

  await happen(net);

  const lost = 'The match on bw-1 has no seat for you after all.';
  expect([await net.heard(), await net.violations()]).toEqual([
    {
      Ada: [lost, 'Found a match of bedwars on bw-2. With you: Bo', '→ bw-2'],
      Bo: [lost, 'Ada takes you to a match of bedwars on bw-2.', '→ bw-2'],
    },
    [],
  ]);
});

test('a player who comes after their seat has gone to another is told so by the timer', async () => {
  const { enter, report, arenaFor, advance, streams } = await withGames();
  const [ada, bo] = [await enter('Ada'), await enter('Bo')];
  await report('bw-1', open('a', 1));
  await arenaFor(ada);
  advance(31_000);
  await report('bw-1', open('a', 1, [bo]));

  await ada.movesTo('bw-1');

  await expect.poll(() => streams.p1.text).toContain('has no seat for you after all');
});

test('a party whose lock is busy delays only itself', async () => {
  const { partyOf, enter, report, api, redis, keys } = await withGames({ QUELEA_REDIS_LOCK_WAIT: '30s' }, { size: 1 });
  const [[ada], cy] = [await partyOf('Ada', 'Bo'), await enter('Cy')];
  await report('bw-1', open('a', 8));
  const lock = keys.lock((await api.partyOf(ada)).body.id);
  await redis.set(lock, 'another');

  const waiting = outcome(api.play(ada, 'bedwars'));
  for (let i = 0; i < 3; i++)
    expect(await Promise.race([waiting.then(() => 'Ada'), outcome(api.play(cy, 'bedwars'))])).toBe(200);

  await redis.del(lock);
  expect(await waiting).toBe(200);
});

test('strangers who play at the same moment fill one arena after the other', async () => {
  const { report, api } = await withGames({ QUELEA_REDIS_LOCK_WAIT: '10s' }, { size: 1 });
  const players = times(40, (i) => playerNamed(`Player${i}`, { server: 'lobby-1' }));
  await api.snapshot(players);
  for (let n = 0; n < 10; n++) await report(`bw-${n}`, open('a', 4), open('b', 4));

  const answers = await Promise.all(players.map((player) => api.play(player, 'bedwars')));

  const sizes = new Map();
  for (const { body } of answers) sizes.set(body.server + body.arena, (sizes.get(body.server + body.arena) ?? 0) + 1);
  expect([...sizes.values()]).toEqual(times(10, () => 4));
});

test("a play, its message to the game, a leader's arrival and the list of games cost no more on a large server", async () => {
  async function costsAmong(count) {
    const net = await withGames({}, { size: 1, runsTimers: false });
    const [crowd, [ada], [cy]] = [
      times(count, (i) => playerNamed(`P${i}`)),
      await net.partyOf('Ada', 'Bo'),
      await net.partyOf('Cy', 'Di'),
    ];
    await net.api.snapshot(crowd, 'crowd');
    await net.report('bw-1', ...times(count + 2, (i) => open(`a${i}`, 2)));
    for (const player of crowd) await net.arenaFor(player);
    // Otherwise the stream would read about the crowd's last plays while we count.
    const { log } = net.replicas[0].streams;
    await expect.poll(async () => log.position === (await log.end())).toBe(true);
    const stream = await net.api.listen('/v1/servers/bw-1/parties?holds=changes');
    await stream.shows('snapshot');

    const { store } = net.replicas[0];
    const send = store.open.bind(store);
    async function bytesReadBy(request) {
      let bytes = 0;
      store.open = (...reads) =>
        send(...reads).then((reply) => {
          bytes += JSON.stringify(reply).length;
          return reply;
        });
      await request();
      return bytes;
    }
    const games = await bytesReadBy(net.freeSeats);
    const play = await bytesReadBy(() => net.arenaFor(ada).then(() => stream.shows('snapshot', 'held', 'party')));
    const arrival = await bytesReadBy(() =>
      cy.movesTo('bw-1').then(() => stream.shows('snapshot', 'held', 'party', 'party')),
    );
    return [games, play, JSON.stringify(stream.events[1]).length, arrival];
  }

  const [small, large] = [await costsAmong(4), await costsAmong(200)];
  for (const [i, bytes] of large.entries()) expect(bytes).toBeLessThan(1.2 * small[i]);
});

test('one refusal does not make a play load all arenas of the server', async () => {
  const { enter, report, arenaFor, replicas } = await withGames({}, { size: 1, runsTimers: false });
  const [ada, bo] = [await enter('Ada'), await enter('Bo')];
  await report('bw-1', ...times(50, (i) => open(`a${i}`, 2)));
  await arenaFor(ada);
  await ada.failsToReach('bw-1', 'refused');
  const loaded = [];
  replicas[0].dispatcher.on('committed', (tx) => loaded.push(...tx.changesOf(GAME_SERVER).map(({ before }) => before)));

  await arenaFor(bo);

  expect(loaded.map(({ arenas, refusals }) => [arenas.length, refusals.latest.length])).toEqual([[1, 1]]);
});

test('a stream that asks for changes gets each hold and its end once, and another gets the whole list', async () => {
  const { enter, report, api, arenaFor } = await withGames();
  const [ada, bo] = [await enter('Ada'), await enter('Bo')];
  await report('bw-1', open('a', 1), open('b', 1));
  await arenaFor(ada);
  const [changes, all] = [
    await api.listen('/v1/servers/bw-1/parties?holds=changes'),
    await api.listen('/v1/servers/bw-1/parties'),
  ];
  await Promise.all([changes.shows('snapshot'), all.shows('snapshot')]);

  await arenaFor(bo);
  await Promise.all([changes.shows('snapshot', 'held'), all.shows('snapshot', 'holds')]);
  await ada.disconnects();
  await Promise.all([changes.shows('snapshot', 'held', 'held'), all.shows('snapshot', 'holds', 'holds')]);

  const [forAda, forBo] = [
    [ada, 'a'],
    [bo, 'b'],
  ].map(([{ id }, arena]) => ({ playerId: id, arena, until: expect.any(String) }));
  expect(changes.events.slice(1)).toEqual([
    { holds: [forBo], releasedPlayerIds: [] },
    { holds: [], releasedPlayerIds: [ada.id] },
  ]);
  expect(all.events.slice(1)).toEqual([{ holds: [forAda, forBo] }, { holds: [forBo] }]);
});

test("a play gives back the seat of a member who is in a match, whichever server's lock comes first", async () => {
  const { partyOf, report, arenaFor, api, violations } = await withGames();
  const [ada, bo] = await partyOf('Ada', 'Bo');
  await report('bw-1', open('a', 4, [ada, bo]));
  for (const player of [bo, ada]) await player.movesTo('bw-1');
  await arenaFor(ada);
  await report('bw-1', playing('a', 4, [ada, bo]));
  await ada.movesTo('lobby-1', { afterKick: true });
  await report('bw-2', open('b', 4));

  expect(await arenaFor(ada)).toBe('b');

  await report('bw-1', open('a', 4));
  const { players } = (await api.lookUp({ ids: [ada.id, bo.id] })).body;
  expect([players.map(({ arena }) => arena), await violations()]).toEqual([['b', 'b'], []]);
});
