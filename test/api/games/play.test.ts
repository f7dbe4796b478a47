import { describe, expect, test } from 'vitest';
import { outcome } from '../../support/client.ts';
import { dump } from '../../support/dump.ts';
import { fireTimers } from '../../support/timers.ts';
import { open, playing, withGames } from './arenas.ts';

test('a party of three passes over an arena with two seats, and is called to the fullest that has room', async () => {
  const { partyOf, report, api, heard, freeSeats, violations } = await withGames();
  const [ada, bo, cy] = await partyOf('Ada', 'Bo', 'Cy');
  await report('bw-1', open('tiny', 2), open('nearly-full', 8, 6), open('empty', 4), playing('running', 8, 4));
  await report('bw-2', open('half', 8, 4), open('big', 16, 7), open('other', 8, 5, 'skywars'));

  const { status, body } = await api.play(ada, 'BedWars');

  expect([status, body]).toEqual([200, { server: 'bw-2', arena: 'half', playerIds: [ada.id, bo.id, cy.id] }]);
  expect(await heard()).toEqual({
    Ada: ['Found a match of bedwars on bw-2. With you: Bo and Cy', '→ bw-2'],
    Bo: ['Ada takes you to a match of bedwars on bw-2.', '→ bw-2'],
    Cy: ['Ada takes you to a match of bedwars on bw-2.', '→ bw-2'],
  });
  expect([await freeSeats(), await violations()]).toEqual([{ bedwars: 2 + 2 + 4 + 1 + 9, skywars: 3 }, []]);
});

test('a player without a party plays alone, and is not moved if the arena is on their own server', async () => {
  const { enter, report, heard, api } = await withGames();
  const [ada, bo] = [await enter('Ada'), await enter('Bo', { server: 'bw-1' })];
  await report('bw-1', open('a', 2));

  expect(await ada.types('/party play BEDWARS')).toEqual(['Found a match of bedwars on bw-1.']);
  expect((await api.play(bo, 'bedwars')).body).toEqual({ server: 'bw-1', arena: 'a', playerIds: [bo.id] });

  expect(await heard()).toEqual({ Ada: ['→ bw-1'], Bo: ['Found a match of bedwars on bw-1.'] });
});

test('a refusal says why, by either door, and changes nothing', async () => {
  const { partyOf, enter, report, api, heard, redis, env } = await withGames();
  const [[ada, bo], vic] = [await partyOf('Ada', 'Bo', 'Cy'), await enter('Vic', { hidden: true })];
  await report('games', open('a', 2, 0, 'duel'), open('b', 4, 2), playing('c', 4));
  const state = async () =>
    Object.entries(await dump(redis, env.QUELEA_REDIS_PREFIX)).filter(([key]) => !/^(flood|wish):/.test(key));
  const before = await state();
  const attempt = async (player, game) => {
    const { status, body } = await api.play(player, game);
    return [status, body.code, ...(await player.types(`/p play ${game}`))];
  };

  expect(await attempt(bo, 'tag')).toEqual([403, 'not-leader', "Only the party's leader can do that."]);
  expect(await attempt(ada, 'tag')).toEqual([
    404,
    'unknown-game',
    'No game called tag is running.',
    'Type /party play and a game: [bedwars] [duel]',
  ]);
  expect(await attempt(ada, 'duel')).toEqual([
    409,
    'party-too-large',
    'Your party is too large for duel: no arena or team has seats for all of you.',
  ]);
  expect(await outcome(api.play(ada, 'bedwars'))).toBe('no-room');
  expect(await attempt(vic, 'duel')).toEqual([
    404,
    'player-not-online',
    'No seat can be held for you while you are hidden. Show yourself first.',
  ]);
  expect([new Map(await state()), await heard()]).toEqual([new Map(before), {}]);
});

test('the help and Tab offer play only where there are games, and to those who may', async () => {
  const { partyOf, report } = await withGames();
  const [ada, bo] = await partyOf('Ada', 'Bo');
  expect([await ada.completes('/p pla'), await ada.types('/p play')]).toEqual([
    [],
    ['There are no games to play right now.'],
  ]);
  expect((await ada.types('/p')).join()).not.toContain('/party play');

  await report('games', open('a', 2, 0, 'Duel'), open('b', 4));

  expect(await Promise.all(['/p pla', '/p play ', '/p play D'].map(ada.completes))).toEqual([
    ['play'],
    ['bedwars', 'duel'],
    ['duel'],
  ]);
  expect((await ada.types('/p')).join()).toContain('/party play [game]');
  expect(await bo.completes('/p play ')).toEqual([]);
});

test('a repeat under one key, or a second click, takes no second seats', async () => {
  const { partyOf, report, api, arenaFor, freeSeats } = await withGames();
  const [ada] = await partyOf('Ada', 'Bo');
  await report('bw-1', open('a', 2), open('b', 2));
  const play = async () => (await api.play(ada, 'bedwars', { 'idempotency-key': 'k' })).body.arena;

  const arenas = [await play(), await play(), await arenaFor(ada)];

  expect([arenas, await freeSeats()]).toEqual([['a', 'a', 'a'], { bedwars: 2 }]);
});

test('a party that waits in an arena keeps its seats when it plays again', async () => {
  const { partyOf, report, arenaFor, freeSeats } = await withGames();
  const [ada, bo] = await partyOf(['Ada', { server: 'bw-1' }], ['Bo', { server: 'bw-1' }]);
  await report('bw-1', open('a', 3, [ada, bo]));
  expect([await arenaFor(ada), await freeSeats()]).toEqual(['a', { bedwars: 1 }]);
});

test('a leader whose move failed can play again, into the seats that their party has taken', async () => {
  const { partyOf, report, arenaFor } = await withGames();
  const [ada, bo] = await partyOf('Ada', ['Bo', { server: 'bw-1' }]);
  await report('bw-1', open('a', 2, [bo]));
  expect(await arenaFor(ada)).toBe('a');
});

describe('a held seat is given back', () => {
  test.each([
    ['when its player fails to move', ({ ada }) => ada.failsToReach('bw-1', 'unreachable')],
    ['when its player leaves the network', ({ ada }) => ada.disconnects()],
    ["when its player's proxy no longer lists them", ({ api }) => api.snapshot([], 'p1')],
    ['when its player hides', ({ ada }) => ada.stands({ hidden: true })],
    ['when its player plays something else', ({ ada }) => ada.types('/p play duel')],
    ['when its player has come and gone', ({ ada }) => ada.movesTo('bw-1').then(() => ada.movesTo('lobby-1'))],
    [
      'when its player has been in the arena, and is gone again',
      async ({ ada, report }) => {
        await ada.movesTo('bw-1');
        for (const players of [[ada], []]) await report('bw-1', open('a', 1, players));
      },
    ],
    [
      'after 30 s, by its timer',
      async ({ ada, advance, replicas, freeSeats, heard, report }) => {
        advance(30_000);
        await fireTimers(replicas[0], 'seat-hold');
        await expect.poll(freeSeats).toMatchObject({ bedwars: 1 });
        expect(await heard()).toMatchObject({ Ada: expect.arrayContaining([expect.stringMatching(/no longer held/)]) });
        expect(await ada.types('/p play bedwars')).toEqual([
          expect.stringMatching(/^You did not take the last seat.* \d\d s\.$/),
        ]);
        advance(60_000);
        await report('bw-1', open('a', 1));
      },
    ],
  ])('%s', async (_, happen) => {
    const net = await withGames();
    const { enter, report, arenaFor, api, violations, replicas } = net;
    const [ada, bo] = [await enter('Ada'), await enter('Bo')];
    await report('bw-1', open('a', 1));
    await report('duels', open('d', 1, 0, 'duel'));
    expect([await arenaFor(ada), await arenaFor(bo)]).toEqual(['a', 'no-room']);

    await happen({ ...net, ada });

    expect((await api.lookUp({ ids: [ada.id] })).body.players[0]?.arena).not.toBe('a');
    const timers = async () => [
      await replicas[0].timers.queues['seat-hold'].getDelayed(),
      await net.redis.zrange(net.keys.upcoming, 0, -1),
    ];
    await expect.poll(async () => JSON.stringify(await timers())).not.toContain('bw-1');
    expect([await arenaFor(bo), await violations()]).toEqual(['a', []]);
  });
});

test('a held seat outlives a report without its player, and another failed move', async () => {
  const { enter, report, arenaFor } = await withGames();
  const [ada, bo] = [await enter('Ada'), await enter('Bo')];
  await report('bw-1', open('a', 1));
  await arenaFor(ada);

  await ada.failsToReach('bw-2', 'refused');
  await report('bw-1', open('a', 1));

  expect(await arenaFor(bo)).toBe('no-room');
});

test('whoever could not be moved is told why, in words that fit', async () => {
  const { partyOf, enter, report, heard } = await withGames();
  const [[ada, bo], cy] = [await partyOf('Ada', 'Bo'), await enter('Cy')];
  await report('bw-1', open('a', 8));
  for (const player of [ada, cy]) await player.types('/p play bedwars');
  await heard();

  for (const player of [ada, bo, cy, cy]) await player.failsToReach('bw-1', 'refused', 'Whitelisted');

  const own = 'You could not be taken to bw-1: it did not let you in. It says: Whitelisted';
  const back = (place) => `You are back in the queue for bedwars, and have kept your place: ${place}.`;
  expect(await heard()).toEqual({
    Ada: [own, back(1)],
    Bo: ['Ada could not get to the match on bw-1.', '→ lobby-1', back(1)],
    Cy: [own, back(2)],
  });
});

test('parties that race on three replicas fill every seat, overbook none, and each get one arena', async () => {
  const net = await withGames({ QUELEA_REDIS_LOCK_WAIT: '10s' }, { size: 3 });
  const leaders = [];
  for (let i = 0; i < 16; i++) leaders.push((await net.partyOf(`Leader${i}`, `Member${i}`))[0]);
  const servers = ['bw-1', 'bw-2', 'bw-3'];
  const reportAll = () => Promise.all(servers.map((server) => net.report(server, open('a', 4), open('b', 4))));
  await reportAll();

  const [answers] = await Promise.all([
    Promise.all(leaders.map((leader) => net.api.play(leader, 'bedwars'))),
    reportAll(),
  ]);

  const seats = {};
  for (const { code, server, arena, playerIds } of answers.map(({ body }) => body)) {
    const place = code ?? `${server} ${arena}`;
    seats[place] = (seats[place] ?? 0) + (playerIds?.length ?? 1);
  }
  const full = servers.flatMap((server) => ['a', 'b'].map((arena) => [`${server} ${arena}`, 4]));
  expect([seats, await net.violations()]).toEqual([{ ...Object.fromEntries(full), 'no-room': 4 }, []]);
});

test('a player who plays two games at once, on two replicas, holds one seat', async () => {
  const { enter, report, api, freeSeats } = await withGames();
  const ada = await enter('Ada');
  await report('bw-1', open('a', 1));
  await report('duels', open('d', 1, 0, 'duel'));

  for (let round = 0; round < 5; round++) {
    expect(await Promise.all(['bedwars', 'duel'].map((game) => outcome(api.play(ada, game))))).toEqual([200, 200]);
    expect(Object.values(await freeSeats()).sort()).toEqual([0, 1]);
    await ada.disconnects();
    await ada.logsIn();
  }
});
