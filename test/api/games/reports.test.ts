import { expect, test } from 'vitest';
import { checkOnServer } from '../../../actors/plans/arena-reports.ts';
import { outcome } from '../../support/client.ts';
import { dump } from '../../support/dump.ts';
import { keepAlive } from '../../support/heartbeats.ts';
import { fireTimers } from '../../support/timers.ts';
import { open, playing, withGames } from './arenas.ts';

const NOBODY_WAITS = { waitingPlayers: 0, waitingParties: 0, arenasWanted: 0 };
const ID = '00000000-0000-0000-0000-00000000000a';

test('a report replaces what its server offers, and a withdrawal leaves nothing that lasts', async () => {
  const { report, api, redis, env, keys, replicas } = await withGames();
  await report('bw-1', open('a', 8, 3), playing('b', 8, 2), open('c', 2, 0, 'duel'));
  await report('bw-2', open('a', 8));
  expect((await api.get('/v1/games')).body).toEqual([
    { game: 'bedwars', arenas: 3, freeSeats: 13, players: 5, ...NOBODY_WAITS },
    { game: 'duel', arenas: 1, freeSeats: 2, players: 0, ...NOBODY_WAITS },
  ]);

  await report('BW-1', open('b', 8, 1));
  expect((await api.get('/v1/games')).body).toEqual([
    { game: 'bedwars', arenas: 2, freeSeats: 15, players: 1, ...NOBODY_WAITS },
  ]);

  for (const server of ['bw-1', 'bw-2', 'bw-2'])
    expect(await outcome(api.send('DELETE', `/v1/servers/${server}`))).toBe(204);
  expect((await api.get('/v1/games')).body).toEqual([]);
  const left = Object.keys(await dump(redis, env.QUELEA_REDIS_PREFIX));
  expect(left.sort()).toEqual([
    'arena-sizes:bedwars',
    'arena-sizes:duel',
    'games',
    ...Array(2).fill(expect.stringMatching(/^past-games:/)),
  ]);
  for (const name of left) expect(await redis.pttl(keys.root + name)).toBeGreaterThan(0);
  await expect.poll(() => replicas[0].timers.queues['game-server'].getDelayedCount()).toBe(0);
});

test('a silent server offers nothing, once its timer has rung, and one that reports goes on', async () => {
  const { api, report, freeSeats, redis, keys } = await withGames({ QUELEA_PROXY_TIMEOUT: '1500ms' });
  keepAlive(api, 'p1');
  await report('silent', open('a', 8));
  await expect.poll(() => report('alive', open('a', 2)).then(freeSeats)).toEqual({ bedwars: 2 });
  await expect.poll(() => redis.exists(keys.gameServer('silent'), keys.arenas('silent'))).toBe(0);
});

test('after an outage of the gateway, a match stays protected until its server has had its time to report', async () => {
  const { partyOf, api, report, heard, advance, replicas } = await withGames({}, { size: 1, runsTimers: false });
  const [[{ dispatcher, store, timers }], [ada, bo]] = [replicas, await partyOf('Ada', ['Bo', { server: 'bw-1' }])];
  // The replica itself has been up and well all along.
  Object.defineProperty(store.connection.uptime, 'steadyForMs', { value: 3_600_000 });
  await report('bw-1', playing('a', 2, [bo]));
  const [job] = await timers.queues['game-server'].getDelayed();
  const isKept = async () => (await checkOnServer(dispatcher, 'bw-1', job.id)) !== undefined;

  advance(50_000);
  expect(await isKept()).toBe(true);
  await api.heartbeat('p1');
  expect(await isKept()).toBe(true);
  await ada.movesTo('lobby-2');
  expect((await heard()).Ada).toEqual([expect.stringMatching(/^Following after their match: Bo/)]);

  for (const isStillKept of [true, true, false]) {
    advance(15_000);
    await api.heartbeat('p1');
    expect(await isKept()).toBe(isStillKept);
  }
});

test('nobody is placed on a silent server, even before its timer has rung', async () => {
  const { enter, report, advance, api } = await withGames({}, { runsTimers: false });
  const ada = await enter('Ada');
  await report('silent', open('a', 8, 7), open('b', 8, 6));
  advance(40_000);
  await report('alive', open('a', 8));
  advance(5000);

  expect((await api.play(ada, 'bedwars')).body.server).toBe('alive');
});

test("after the store's clock has gone back an hour, a lease and a held seat still end in their time", async () => {
  const { enter, report, advance, arenaFor, replicas, redis, keys, freeSeats } = await withGames();
  await report('bw-1', open('a', 1));
  await arenaFor(await enter('Ada'));
  const ring = () => fireTimers(replicas[0], 'game-server', 'seat-hold');

  advance(-3_600_000);
  await ring();
  await expect
    .poll(async () => JSON.parse(await redis.get(keys.gameServer('bw-1'))).lease.until)
    .toBeLessThan(Date.now());
  advance(45_000);

  await expect.poll(() => ring().then(freeSeats)).toEqual({});
  await report('bw-1', open('a', 1));
  expect(await freeSeats()).toEqual({ bedwars: 1 });
});

test('a report that a later one has overtaken does not offer a taken seat again', async () => {
  const { enter, api, arenaFor } = await withGames();
  const [ada, bo] = [await enter('Ada'), await enter('Bo')];
  await api.report('bw-1', [open('a', 1)], 1);
  await arenaFor(ada);

  await api.report('bw-1', [open('a', 1, [ada])], 3);
  expect(await outcome(api.report('bw-1', [open('a', 1)], 2))).toBe(204);

  expect(await arenaFor(bo)).toBe('no-room');
});

test('after a withdrawal, a late retry of an earlier report offers nothing', async () => {
  const { api, freeSeats } = await withGames();
  const lateRetries = (...sequences) =>
    Promise.all(sequences.map((each) => api.report('bw-1', [open('a', 1)], each))).then(freeSeats);
  expect(await lateRetries(100, 200)).toEqual({ bedwars: 1 });

  await api.send('DELETE', '/v1/servers/bw-1');
  expect(await lateRetries(100, 200)).toEqual({});
  expect(await outcome(api.send('DELETE', '/v1/servers/bw-1?sequence=1e400'))).toBe('validation-failed');
  await api.send('DELETE', '/v1/servers/bw-1?sequence=300');
  expect(await lateRetries(250)).toEqual({});

  expect(await lateRetries(301)).toEqual({ bedwars: 1 });
  await api.send('DELETE', '/v1/servers/bw-1?sequence=300');
  expect(await freeSeats()).toEqual({ bedwars: 1 });
});

test("one server's thousand games push no other game out of the list, nor out of a player's choices", async () => {
  const { api, enter, report } = await withGames();
  await report('bw-1', open('a', 2, 0, 'zombies'), open('b', 2, 0, 'zombies'));
  await report('junk', ...Array.from({ length: 1000 }, (_, i) => open(`${i}`, 2, 0, `game-${i}`)));

  expect((await api.get('/v1/games')).body).toHaveLength(1001);
  expect((await (await enter('Ada')).types('/p play'))[0]).toContain('[zombies]');
  await api.send('DELETE', '/v1/servers/junk');
  expect((await api.get('/v1/games')).body).toEqual([
    { game: 'zombies', arenas: 2, freeSeats: 4, players: 0, ...NOBODY_WAITS },
  ]);
});

test('a drained server gets nobody, whatever it reports, until the drain is lifted or the server has stopped', async () => {
  const { api, freeSeats, violations } = await withGames();
  const [path, drain] = ['/v1/servers/bw-1', '/v1/servers/BW-1/drain'];
  const reportIn = (runId) => api.send('PUT', path, { arenas: [open('a', 2)], runId }).then(freeSeats);
  expect([await outcome(api.send('PUT', drain)), await outcome(api.send('DELETE', drain))]).toEqual([
    'server-not-found',
    204,
  ]);

  for (const [end, runId] of [
    [() => api.send('DELETE', drain), '1'],
    [() => api.send('DELETE', path), '1'],
    [() => {}, '2'],
  ]) {
    await reportIn('1');
    expect(await outcome(api.send('PUT', drain))).toBe(204);
    expect([await reportIn('1'), await violations()]).toEqual([{ bedwars: 0 }, []]);
    await end();
    expect(await reportIn(runId)).toEqual({ bedwars: 2 });
  }
});

test('an arena that is really overfull is accepted, and has no free seat', async () => {
  const { enter, report, freeSeats, arenaFor } = await withGames();
  await report('bw-1', open('a', 2, 3));
  expect([await freeSeats(), await arenaFor(await enter('Ada'))]).toEqual([{ bedwars: 0 }, 'no-room']);
});

test.each([
  ['seats below zero', [open('a', -1)], 'arenas[0].seats must be >= 0.'],
  ['too many seats', [open('a', 1001)], 'arenas[0].seats must be <= 1000.'],
  ['one id twice', [open('a', 2), open('b', 2), open('a', 2)], 'arenas[2].id is the id of an earlier arena.'],
  [
    'more players than seats, by naming one twice',
    [open('a', 1, [{ id: ID }, { id: ID.toUpperCase() }])],
    'arenas[0].playerIds[1] is in this arena twice.',
  ],
  [
    'too many arenas',
    Array.from({ length: 1001 }, (_, i) => open(`${i}`, 2)),
    'arenas must not have more than 1000 items.',
  ],
  [
    'too many bytes',
    Array.from({ length: 20 }, (_, i) => open(`${i}`, 1000, 1000)),
    "The body is over this route's limit of 524288 bytes.",
  ],
  [
    'a game with a space',
    [open('a', 2, 0, 'bed wars')],
    'arenas[0].game must be a name of letters, digits and `_.:+-`, whose case does not count.',
  ],
  [
    'an unknown state',
    [{ ...open('a', 2), state: 'waiting' }],
    'arenas[0].state must be equal to one of the allowed values: open, playing.',
  ],
])('a report with %s is refused by name, and changes nothing', async (_, arenas, detail) => {
  const { report, api, freeSeats } = await withGames({}, { size: 1 });
  await report('bw-1', open('old', 5));
  expect([(await api.report('bw-1', arenas)).body.detail, await freeSeats()]).toEqual([detail, { bedwars: 5 }]);
});

test('a server that nobody follows to, or whose name has a tab, can offer no arenas', async () => {
  const { api } = await withGames({}, { size: 1 });
  expect((await api.report('a\tb', [])).body.detail).toBe("server must be a server's name without control characters.");
  expect((await api.report('staff-1', [open('a', 2)])).body.detail).toMatch(
    /^server must not match QUELEA_NO_FOLLOW_PATTERN/,
  );
});

test('names of servers, games and arenas stay text in keys and indexes', async () => {
  const { enter, report, api, violations } = await withGames();
  const [server, id] = ['eu/1: {x} * %', '__proto__ :%'];
  await report(server, open(id, 1, 0, 'Bäume:4v4'));
  const ada = await enter('Ada');

  expect((await api.play(ada, 'bäume:4V4')).body).toEqual({ server, arena: id, playerIds: [ada.id] });
  expect(await violations()).toEqual([]);
});

test('a repair rebuilds every index and timer of game servers from their records, and clears what has none', async () => {
  const { partyOf, report, arenaFor, redis, keys, env, replicas, repaired, violations } = await withGames();
  const [ada, bo] = await partyOf('Ada', ['Bo', { server: 'bw-1' }]);
  await report('bw-1', open('a', 4, 1), playing('b', 4, [bo]));
  await arenaFor(ada);
  await repaired();
  const [{ checker, timers }] = replicas;
  const sound = await dump(redis, env.QUELEA_REDIS_PREFIX);

  for (const key of [keys.game('bedwars'), keys.seated('bw-1'), keys.partiesOn('bw-1'), keys.waiting('bw-1')]) {
    const [entry] = await redis.zrange(key, 0, 0);
    await redis.del(key);
    await redis.zadd(key, 0, `1${entry}`);
  }
  await redis.hset(keys.arenas('gone'), 'a', await redis.hget(keys.arenas('bw-1'), 'a'));
  await redis.hset(keys.player(bo.id), 'hold', await redis.hget(keys.player(ada.id), 'hold'));
  for (const kind of ['game-server', 'upcoming']) await timers.queues[kind].drain(true);
  expect((await violations()).length).toBeGreaterThanOrEqual(10);

  expect((await checker.repair()).remaining.messages).toEqual([]);
  expect(await dump(redis, env.QUELEA_REDIS_PREFIX)).toEqual(sound);
  expect(await timers.queues['seat-hold'].getDelayedCount()).toBe(1);
});

test('a wrong entry in the index of a server that changes all the time is repaired too', async () => {
  const { report, redis, keys, replicas, repaired, freeSeats } = await withGames();
  await report('bw-1', open('a', 4));
  await repaired();
  await redis.zadd(keys.game('bedwars'), 0, '0004\t0003\tbw-1\ta');
  const [{ store, checker }, other] = replicas;
  const commit = store.commit.bind(store);
  store.commit = async (changes) => {
    if (!changes.fences) await other.api.report('bw-1', [open('a', 4)]);
    return commit(changes);
  };

  await checker.repair();

  expect(await freeSeats()).toEqual({ bedwars: 4 });
});

test.each([
  ['that lists the leader', [open('a', 4)], true],
  ["that is its server's first", [], false],
])("followers get seats although a report %s overtakes the leader's move", async (_, earlier, listsLeader) => {
  const { partyOf, replicas, freeSeats } = await withGames();
  const [ada] = await partyOf('Ada', 'Bo', 'Cy');
  const [{ api }] = replicas;
  if (earlier.length > 0) await api.report('bw-1', earlier);
  let isOvertaken = false;
  for (const { store } of replicas) {
    const commit = store.commit.bind(store);
    store.commit = async (changes) => {
      if (!isOvertaken && changes.entries?.flat().includes('party.warp')) {
        isOvertaken = true;
        await api.report('bw-1', [open('a', 4, listsLeader ? [ada] : [])]);
      }
      return commit(changes);
    };
  }

  await ada.movesTo('bw-1');
  await api.report('bw-1', [open('a', 4, [ada])]);

  expect(isOvertaken).toBe(true);
  expect(await freeSeats()).toEqual({ bedwars: 1 });
});
