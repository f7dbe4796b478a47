import { describe, expect, test } from 'vitest';
import { outcome } from '../../support/client.ts';
import { dump } from '../../support/dump.ts';
import { read } from '../../support/read.ts';
import { fireTimers } from '../../support/timers.ts';
import { inTeamsOf, open, playing, withGames } from './arenas.ts';

const inQueue = (place, game = 'bedwars') => `You are in the queue for ${game}, at place ${place}.`;
const FULL = playing('a', 4, 4);

/** The only arena of bedwars is playing. */
async function atThePeak(env, options) {
  const net = await withGames(env, options);
  await net.report('bw-1', FULL);
  return net;
}

test('a party waits, is called when an arena comes free, and its ticket ends when all are in that arena', async () => {
  const { partyOf, report, heard, places, api, violations, redis, keys } = await atThePeak();
  const [ada, bo] = await partyOf('Ada', 'Bo');

  expect(await ada.types('/party play bedwars')).toEqual([inQueue(1)]);
  expect(await heard()).toEqual({ Bo: [inQueue(1)] });
  expect((await api.get(`/v1/players/${bo.id}/ticket`)).body).toEqual({
    game: 'bedwars',
    state: 'waiting',
    position: 1,
    playerIds: [ada.id, bo.id],
    since: expect.any(String),
  });
  expect(await violations()).toEqual([]);

  await report('bw-1', open('a', 4));
  expect(await heard()).toEqual({
    Ada: ['Found a match of bedwars on bw-1. With you: Bo', '→ bw-1'],
    Bo: ['Ada takes you to a match of bedwars on bw-1.', '→ bw-1'],
  });
  for (const player of [ada, bo]) await player.movesTo('bw-1');
  await report('bw-1', open('a', 4, [ada]));
  expect(await places(ada)).toEqual(['called 0']);
  await report('bw-1', open('a', 4, [ada, bo]));

  expect([await places(ada, bo), await heard(), await violations()]).toEqual([['not-queued', 'not-queued'], {}, []]);
  expect(await redis.keys(keys.ticket('*'))).toEqual([]);
});

describe('who is next', () => {
  test('a fresh arena goes to the oldest ticket that it can hold, and smaller ones fill the gaps', async () => {
    const { partyOf, enter, queues, report, places } = await atThePeak();
    const [[ada], [di], [flo]] = [
      await partyOf('Ada', 'Bo', 'Cy'),
      await partyOf('Di', 'Ed'),
      await partyOf('Flo', 'Gus'),
    ];
    const [hal, ida] = [await enter('Hal'), await enter('Ida')];
    for (const player of [ada, di, flo, hal, ida]) expect((await queues(player)).status).toBe(202);

    await report('bw-1', open('a', 4));

    expect(await places(ada, di, flo, hal, ida)).toEqual([
      'called 0',
      'waiting 1',
      'waiting 2',
      'called 0',
      'waiting 3',
    ]);
  });

  test('a play that does not wait takes no seats that a ticket could use, and gets those that none can', async () => {
    const { partyOf, enter, queues, report, replicas, arenaFor, places, served } = await atThePeak();
    const [[ada], cy, di] = [await partyOf('Ada', 'Bo'), await enter('Cy'), await enter('Di')];
    await queues(ada);
    await served();
    // As if the replica that took the report had died before its pass.
    for (const { dispatcher } of replicas) dispatcher.removeAllListeners('committed');
    await report('bw-1', open('a', 4, 1));
    expect(await places(ada)).toEqual(['waiting 1']);

    expect([await arenaFor(cy), await arenaFor(di)]).toEqual(['a', 'no-room']);
    expect(await places(ada, cy, di)).toEqual(['called 0', 'not-queued', 'not-queued']);
  });

  test("a drop-in arena's seats are saved up for the oldest ticket, until that is cancelled", async () => {
    const { partyOf, enter, queues, report, places, arenaFor } = await withGames();
    const survival = (players) => report('smp', { ...open('world', 10, players, 'smp'), dropIn: true });
    const [[ada], [di], flo, gus] = [
      await partyOf('Ada', 'Bo', 'Cy'),
      await partyOf('Di', 'Ed'),
      await enter('Flo'),
      await enter('Gus'),
    ];
    await survival(10);
    for (const player of [ada, di, flo]) await queues(player, 'smp');

    await survival(8);
    expect([await places(ada, di, flo), await arenaFor(gus, 'smp')]).toEqual([
      ['waiting 1', 'waiting 2', 'waiting 3'],
      'no-room',
    ]);
    await survival(6);
    expect(await places(ada, di, flo)).toEqual(['called 0', 'waiting 1', 'waiting 2']);
    await di.types('/party cancel');
    expect(await places(di, flo)).toEqual(['not-queued', 'called 0']);
  });

  test('a leader with priority goes ahead of those who came within the head start, and of nobody else', async () => {
    const { enter, queues, places, advance, report } = await atThePeak(
      { QUELEA_QUEUE_HEAD_START: '20s' },
      { runsTimers: false },
    );
    const [ada, bo, vip] = [
      await enter('Ada'),
      await enter('Bo'),
      await enter('Vip', { permissions: ['quelea.queue.priority'] }),
    ];
    await queues(ada);
    advance(21_000);
    await queues(bo);
    await queues(vip);
    expect(await places(ada, vip, bo)).toEqual(['waiting 1', 'waiting 2', 'waiting 3']);

    await report('bw-1', open('a', 2));
    expect(await places(ada, vip, bo)).toEqual(['called 0', 'called 0', 'waiting 1']);
  });

  test('the order holds when the clock goes back', async () => {
    const { enter, queues, places, advance } = await atThePeak({}, { runsTimers: false });
    const [ada, bo] = [await enter('Ada'), await enter('Bo')];
    await queues(ada);
    advance(-3_600_000);
    await queues(bo);
    expect(await places(ada, bo)).toEqual(['waiting 1', 'waiting 2']);
  });

  test('two replicas that are told of free seats at once call each ticket once, and in order', async () => {
    const { enter, queues, api, served, heard, violations } = await atThePeak();
    const players = [];
    for (let i = 0; i < 30; i++) await queues(players[players.push(await enter(`P${i}`)) - 1]);
    await heard();

    await Promise.all([1, 2, 3, 4].map((i) => api.report(`bw-${i}`, [open('a', 5)])));
    await served();

    const connects = Object.entries(await heard()).map(([name, lines]) => [
      name,
      lines.filter((line) => line[0] === '→').length,
    ]);
    expect(Object.fromEntries(connects)).toEqual(Object.fromEntries(players.slice(0, 20).map(({ name }) => [name, 1])));
    expect(await violations()).toEqual([]);
  });

  test.each([
    ['a ticket that is gone', ({ redis, keys }, id) => redis.del(keys.ticket(id))],
    [
      'a ticket that its player has lost the link to',
      ({ redis, keys }, _, { id }) => redis.hdel(keys.player(id), 'ticket'),
    ],
    ['a ticket that cannot be read', ({ redis, keys }, id) => redis.set(keys.ticket(id), '?')],
  ])('%s keeps no seat from the others', async (_, damage) => {
    const net = await atThePeak({}, { runsTimers: false });
    const [ada, bo] = [await net.enter('Ada'), await net.enter('Bo')];
    for (const player of [ada, bo]) await net.queues(player);
    await damage(net, await net.redis.hget(net.keys.player(ada.id), 'ticket'), ada);

    await net.report('bw-1', open('a', 1));
    expect(await net.places(bo)).toEqual(['called 0']);
  });
});

describe('the ticket follows its party', () => {
  /** Ada and Bo are second in the queue, between Yan and Zoe. */
  async function inTheMiddle(env, options) {
    const net = await atThePeak(env, options);
    const [yan, [ada, bo], zoe] = [await net.enter('Yan'), await net.partyOf('Ada', 'Bo'), await net.enter('Zoe')];
    for (const player of [yan, ada, zoe]) await net.queues(player);
    await net.heard();
    const playersOf = async ({ id }) => (await net.api.get(`/v1/players/${id}/ticket`)).body.playerIds;
    return { ...net, yan, ada, bo, zoe, playersOf };
  }

  test('through a new member, a new leader, a member who leaves, and asking again', async () => {
    const { enter, ada, bo, places, playersOf, heard, violations } = await inTheMiddle();
    const cy = await enter('Cy');
    await ada.types('/party invite Cy');
    await cy.types('/party accept');
    expect([(await heard()).Cy.at(-1), await playersOf(cy)]).toEqual([inQueue(2), [ada.id, bo.id, cy.id]]);
    await ada.types('/party leave');

    expect(await bo.types('/party play BedWars')).toEqual([inQueue(2)]);
    expect([await places(ada, bo, cy), await playersOf(cy)]).toEqual([
      ['not-queued', 'waiting 2', 'waiting 2'],
      [bo.id, cy.id],
    ]);
    expect(await violations()).toEqual([]);
  });

  test('a solo player who starts a party keeps their place, and one who joins a party loses it', async () => {
    const { yan, zoe, places, playersOf, heard, violations } = await inTheMiddle();
    await yan.types('/party invite Zoe');
    await zoe.types('/party accept');

    expect((await heard()).Zoe.slice(-2).sort()).toEqual([
      inQueue(1),
      'You are no longer in the queue for bedwars, since you have joined a party.',
    ]);
    expect([await places(yan, zoe), await playersOf(zoe), await violations()]).toEqual([
      ['waiting 1', 'waiting 1'],
      [yan.id, zoe.id],
      [],
    ]);
  });

  test('a solo player whose invite comes to nothing is still waiting when their party expires', async () => {
    const { enter, queues, places, api, violations } = await atThePeak({ QUELEA_PARTY_ALONE_TIMEOUT: '1s' });
    const yan = await enter('Yan');
    await queues(yan);
    await yan.types('/party create');
    await expect.poll(() => outcome(api.partyOf(yan))).toBe('not-in-party');
    expect([await places(yan), await violations()]).toEqual([['waiting 1'], []]);
  });

  test('nobody who is away is given a seat, and a solo player who is back in time has kept their place', async () => {
    const { yan, ada, bo, zoe, report, places, heard, api, violations } = await inTheMiddle();
    for (const player of [yan, bo]) await player.disconnects();
    await report('bw-1', open('a', 1));

    expect([await places(yan, ada, zoe), await violations()]).toEqual([['gathering 1', 'called 0', 'waiting 2'], []]);
    expect((await api.lookUp({ ids: [ada.id, bo.id] })).body.players.map(({ arena }) => arena)).toEqual([
      'a',
      undefined,
    ]);
    await heard();
    await yan.logsIn({ connectionId: 'next' });
    expect([await places(yan, zoe), await heard()]).toEqual([['waiting 1', 'waiting 2'], { Yan: [inQueue(1)] }]);
  });

  test('a solo player who stays away loses their place, and is told at their next login', async () => {
    const { enter, queues, places, streams, redis, keys } = await atThePeak({ QUELEA_RECONNECT_GRACE: '1s' });
    const yan = await enter('Yan');
    await queues(yan);
    await yan.disconnects();
    await expect.poll(() => redis.exists(keys.player(yan.id))).toBe(0);
    await yan.logsIn({ connectionId: 'next' });
    await expect
      .poll(() => streams.p1.events.at(-1).text)
      .toContain('You lost your place in the queue while you were away.');
    expect(await places(yan)).toEqual(['not-queued']);
  });

  test.each([
    ['is cancelled', ({ ada }) => ada.types('/party cancel'), 'You are no longer in the queue for bedwars.'],
    [
      'ends',
      ({ ada }) => ada.types('/party disband'),
      'You are no longer in the queue for bedwars, since your party has ended.',
    ],
    [
      'plays another game',
      async ({ ada, report }) => {
        await report('duels', playing('d', 2, 2, 'duel'));
        await ada.types('/party play duel');
      },
      'You have left the queue for bedwars for another game.',
    ],
    [
      'grows too large',
      async ({ ada, enter }) => {
        for (const name of ['Cy', 'Di', 'Ed']) {
          const guest = await enter(name);
          await ada.types(`/party invite ${name}`);
          await guest.types('/party accept');
        }
      },
      'Your party no longer fits the arenas or teams of bedwars, so you are no longer in the queue.',
    ],
  ])('when the party %s, its members read why, and it is not placed', async (_, happen, line) => {
    const net = await inTheMiddle();
    await happen(net);
    expect([(await net.heard()).Bo, await net.places(net.zoe)]).toEqual([
      expect.arrayContaining([line]),
      ['waiting 2'],
    ]);

    await net.report('bw-1', open('a', 8));
    expect([Object.keys(await net.heard()).sort(), await net.violations()]).toEqual([['Yan', 'Zoe'], []]);
  });

  test('the timeout ends it', async () => {
    const { enter, streams, places } = await atThePeak({ QUELEA_QUEUE_TIMEOUT: '1s' });
    const ada = await enter('Ada');
    await ada.types('/party play bedwars');
    await expect
      .poll(() => streams.p1.events.map(({ text }) => read(text)))
      .toEqual(['The wait for bedwars has taken too long, so you are no longer in the queue.']);
    expect(await places(ada)).toEqual(['not-queued']);
  });

  test('only whoever may play may cancel', async () => {
    const { ada, bo, api, places } = await inTheMiddle();
    const cancel = ({ id }) => outcome(api.send('DELETE', `/v1/players/${id}/ticket`));
    expect([await cancel(bo), await places(bo)]).toEqual(['not-leader', ['waiting 2']]);
    expect([await cancel(ada), await cancel(ada), await places(bo)]).toEqual([204, 'not-queued', ['not-queued']]);
  });
});

describe('a call that fails', () => {
  async function called() {
    const net = await atThePeak();
    const [[ada, bo], zoe] = [await net.partyOf('Ada', 'Bo'), await net.enter('Zoe')];
    for (const player of [ada, zoe]) await net.queues(player);
    await net.report('bw-1', open('a', 2));
    await net.heard();
    return { ...net, ada, bo, zoe };
  }
  const BACK = 'You are back in the queue for bedwars, and have kept your place: 1.';

  test.each(['ada', 'bo'])('puts the party back at its old place if %s is turned away', async (who) => {
    const net = await called();
    const { ada, bo, zoe, heard, places, report, queues, enter } = net;
    await queues(await enter('Later'));
    await net[who].failsToReach('bw-1', 'unreachable');

    expect((await heard()).Bo.at(-1)).toBe(BACK);
    expect(await places(ada, bo, zoe)).toEqual(['waiting 1', 'waiting 1', 'called 0']);
    await report('bw-2', open('b', 2));
    expect([(await heard()).Bo.at(-1), await net.violations()]).toEqual(['→ bw-2', []]);
  });

  test('brings back a leader who had arrived, so that the match does not begin without a member', async () => {
    const { ada, bo, heard, places } = await called();
    await ada.movesTo('bw-1');
    await bo.failsToReach('bw-1', 'refused');
    expect([(await heard()).Ada.slice(-2), await places(ada)]).toEqual([['→ lobby-1', BACK], ['waiting 1']]);
  });

  test('keeps the place when the server stops', async () => {
    const { ada, zoe, api, places } = await called();
    await api.send('DELETE', '/v1/servers/bw-1');
    expect(await places(ada, zoe)).toEqual(['waiting 1', 'waiting 2']);
  });

  test('keeps the place when nobody ever gets there, and calls again after the wait for an unused seat', async () => {
    const { ada, advance, report, places, api } = await called();
    const pass = async (ms) => {
      advance(ms);
      await Promise.all(['p1', 'p2'].map((id) => api.heartbeat(id)));
      await report('bw-1', FULL);
    };
    await report('bw-1', open('a', 2));
    advance(31_000);
    await report('bw-1', open('a', 2, 2));
    expect(await places(ada)).toEqual(['gathering 1']);
    await expect.poll(async () => (await api.get('/v1/games/bedwars')).body.waitingParties).toBe(2);
    for (const ms of [30_000, 31_000]) await pass(ms);
    await expect.poll(() => places(ada)).toEqual(['waiting 1']);
  });

  describe('a player whose proxy is still moving them is called back to a seat on their present server', () => {
    async function onSecondServer(...names) {
      const net = await atThePeak();
      const players = names.length > 1 ? await net.partyOf(...names) : [await net.enter(...names)];
      for (const player of players) await player.movesTo('bw-2');
      return { ...net, players };
    }
    async function expectCallBack({ report, heard, places }, player) {
      await heard();
      await report('bw-2', open('b', 4));
      expect((await heard())[player.name].at(-1)).toBe('→ bw-2');
      await player.movesTo('bw-1');
      await player.movesTo('bw-2');
      expect(await places(player)).toEqual(['called 0']);
      await report('bw-2', open('b', 4, [player]));
      expect(await places(player)).toEqual(['not-queued']);
    }

    test('after they have lost the seat that they were on their way to', async () => {
      const net = await onSecondServer('Ada');
      const [ada] = net.players;
      await net.queues(ada);
      await net.report('bw-1', open('a', 4));
      await net.report('bw-1', FULL);
      await expectCallBack(net, ada);
    });

    test('after they have left the party that called them', async () => {
      const net = await onSecondServer('Ada', 'Bo');
      const [ada, bo] = net.players;
      await net.api.send('DELETE', '/v1/servers/bw-1');
      await ada.movesTo('bw-1');
      await ada.types('/party warp all');
      await bo.types('/party leave');
      await net.queues(bo);
      await expectCallBack(net, bo);
    });
  });

  test('is not tried again for a party that has joined a queue since', async () => {
    const { enter, report, arenaFor, queues, heard, places } = await atThePeak();
    const ada = await enter('Ada');
    for (const server of ['duels-1', 'duels-2'])
      await report(server, open('d', 2, server === 'duels-1' ? 1 : 0, 'duel'));
    await arenaFor(ada, 'duel');
    await queues(ada);
    await ada.failsToReach('duels-1', 'unreachable');
    expect([(await heard()).Ada, await places(ada)]).toEqual([
      expect.not.arrayContaining(['→ duels-2']),
      ['waiting 1'],
    ]);
  });

  test('does not place a party again that has cancelled meanwhile', async () => {
    const { ada, report, heard, places } = await called();
    expect(await ada.types('/party cancel')).toEqual([
      'You are out of the queue for bedwars, but were already on your way to a match.',
    ]);
    await report('bw-2', open('b', 8));
    await ada.failsToReach('bw-1', 'unreachable');
    expect([(await heard()).Ada, await places(ada)]).toEqual([expect.not.arrayContaining(['→ bw-2']), ['not-queued']]);
  });
});

describe('gathering', () => {
  test('a member in a match is waited for, and is called with the party from the lobby', async () => {
    const { partyOf, report, heard, places, violations } = await withGames();
    const [ada, bo] = await partyOf('Ada', ['Bo', { server: 'duels' }]);
    await report('duels', playing('d', 2, [bo], 'duel'));
    await report('bw-1', open('a', 4));

    expect(await ada.types('/party play bedwars')).toEqual([
      inQueue(1),
      'Waiting until their match is over: Bo [Go now] Or type /party play bedwars now',
    ]);
    expect(await heard()).toEqual({
      Bo: [inQueue(1), 'Your place in the queue for bedwars is kept until your match is over.'],
    });
    await report('duels', open('d', 2, 0, 'duel'));
    expect([await places(ada), await violations()]).toEqual([['gathering 1'], []]);
    await bo.movesTo('lobby-1');

    expect([await places(ada), (await heard()).Bo.at(-1)]).toEqual([['called 0'], '→ bw-1']);
  });

  test('[Go now] leaves that member to follow after the match', async () => {
    const { partyOf, report } = await withGames();
    const [ada, bo] = await partyOf('Ada', ['Bo', { server: 'duels' }]);
    await report('duels', playing('d', 2, [bo], 'duel'), open('a', 4));
    expect((await ada.command('/party play bedwars')).join()).toContain('/party play bedwars now');
    expect(await ada.types('/party play bedwars now')).toEqual([
      'Found a match of bedwars on duels.',
      'Following after their match, if there is room: Bo',
    ]);
  });

  test('a member whom [Go now] leaves out of a waiting ticket is told, and can still ask to be waited for', async () => {
    const { partyOf, report, heard, places } = await atThePeak();
    const [ada, bo] = await partyOf('Ada', ['Bo', { server: 'duels' }]);
    await report('duels', playing('d', 2, [bo], 'duel'));
    await ada.types('/party play bedwars');
    await heard();

    await ada.types('/party play bedwars now');
    expect(await heard()).toEqual({
      Bo: ['Your party is in the queue for bedwars without you. To be taken along, type /party come.'],
    });
    expect([(await bo.types('/party come'))[0], await places(ada)]).toEqual([
      'You are coming along to bedwars.',
      ['gathering 1'],
    ]);
    await ada.types('/party play bedwars now');
    expect(await places(ada)).toEqual(['waiting 1']);
  });

  test('a member who begins a match while the party waits is waited for', async () => {
    const { partyOf, report, queues, places } = await atThePeak();
    const [ada, bo] = await partyOf(['Ada', { server: 'duels' }], ['Bo', { server: 'duels' }]);
    await queues(ada);
    await report('duels', playing('d', 2, [bo], 'duel'));
    await report('bw-1', open('a', 4));
    expect(await places(ada)).toEqual(['gathering 1']);

    await report('duels', open('d', 2, 0, 'duel'));
    await expect.poll(() => places(ada)).toEqual(['called 0']);
  });

  test('a member on another server is asked, and comes along after saying yes', async () => {
    const { partyOf, report, heard, places } = await withGames();
    const [ada, bo] = await partyOf('Ada', ['Bo', { server: 'survival' }]);
    await report('bw-1', open('a', 4));

    expect(await ada.types('/party play bedwars')).toEqual([
      inQueue(1),
      'Asked whether to come along: Bo [Go now] Or type /party play bedwars now',
    ]);
    expect(await heard()).toEqual({
      Bo: [
        inQueue(1),
        'Are you coming along to bedwars? Your party waits 15 s for your answer. [Come along] Or type /party come',
      ],
    });
    expect(await bo.types('/party queue')).toEqual([inQueue(1), 'Asked whether to come along: Bo']);
    expect(await bo.types('/party come')).toEqual([
      'You are coming along to bedwars.',
      'Your party is ready for bedwars.',
    ]);

    expect([await places(ada), (await heard()).Bo]).toEqual([
      ['called 0'],
      ['Ada takes you to a match of bedwars on bw-1.', '→ bw-1'],
    ]);
  });

  test('a member who has said yes is not asked again when the party is placed elsewhere', async () => {
    const { partyOf, report, heard, served } = await withGames();
    const [ada, bo] = await partyOf('Ada', 'Bo');
    await report('bw-1', open('a', 4, 2));
    await report('bw-2', open('b', 4));
    for (const [player, line] of [
      [bo, 'follow ask'],
      [ada, 'play bedwars'],
      [bo, 'come'],
    ])
      await player.types(`/party ${line}`);
    await served();
    await ada.failsToReach('bw-1', 'unreachable');
    expect((await heard()).Bo.at(-1)).toBe('→ bw-2');
  });

  test('a member who switches following off no longer needs a seat', async () => {
    const { partyOf, report, queues, places } = await withGames();
    const [ada, bo] = await partyOf('Ada', 'Bo');
    await report('bw-1', open('a', 4, 3));
    await queues(ada);
    await bo.types('/party follow off');
    expect(await places(ada)).toEqual(['called 0']);
  });
});

describe('what waits', () => {
  test('a game says who plays, who waits and how many arenas they would fill, also once it has no servers', async () => {
    const { partyOf, enter, queues, report, api, advance, redis, keys } = await withGames({}, { runsTimers: false });
    const leaders = [
      (await partyOf('A', 'B', 'C'))[0],
      (await partyOf('D', 'E', 'F'))[0],
      (await partyOf('G', 'H'))[0],
    ];
    await report('bw-1', inTeamsOf(4, playing('a', 8, 7)));
    for (const leader of leaders) await queues(leader);
    const waiting = { game: 'bedwars', freeSeats: 0, waitingPlayers: 8, waitingParties: 3, arenasWanted: 2 };
    expect((await api.get('/v1/games')).body).toEqual([{ ...waiting, arenas: 1, players: 7 }]);

    await api.send('DELETE', '/v1/servers/bw-1');
    expect((await api.get('/v1/games')).body).toEqual([{ ...waiting, arenas: 0, players: 0 }]);
    expect((await api.get('/v1/games/BedWars')).body).toEqual({ ...waiting, arenas: 0, players: 0 });
    const ida = await enter('Ida');
    expect(await ida.types('/party play bedwars')).toEqual([
      inQueue(4),
      'No server of bedwars is running right now. You keep your place while you wait for one.',
    ]);
    expect([await outcome(queues(ida, 'bedwarz')), await outcome(api.get('/v1/games/bedwarz'))]).toEqual([
      'unknown-game',
      'unknown-game',
    ]);
    expect(await outcome(api.play(ida, 'bedwars'))).toBe('unknown-game');
    advance(86_400_000);
    await redis.del(keys.arenaSizes('bedwars'));
    expect(await outcome(queues(await enter('Jo')))).toBe('unknown-game');
  });

  test('the estimate comes once enough tickets of that size have been placed', async () => {
    const { enter, queues, report, advance, partyOf } = await atThePeak({}, { runsTimers: false });
    const players = [];
    for (let i = 0; i < 8; i++) players.push(await enter(`P${i}`));
    for (const player of players) expect((await queues(player)).body.estimateSeconds).toBeUndefined();
    advance(25_000);
    await report('bw-1', open('a', 5));

    expect(await players[7].types('/party queue')).toEqual([`${inQueue(3)} About 10 s to go.`]);
    expect((await queues((await partyOf('Ada', 'Bo'))[0])).body.estimateSeconds).toBeUndefined();
  });

  test('members read now and then how far they have come', async () => {
    const { enter, queues, advance, heard, replicas } = await atThePeak();
    const [ada, bo] = [await enter('Ada'), await enter('Bo')];
    for (const player of [ada, bo]) await queues(player);
    await ada.types('/party cancel');
    await heard();
    advance(30_000);
    await fireTimers(replicas[0], 'ticket');
    await expect.poll(heard).toEqual({ Bo: ['Still waiting for bedwars, at place 1.'] });
  });
});

test('bad input gets a problem that names it, and changes nothing', async () => {
  const { partyOf, enter, queues, report, api, redis, env } = await atThePeak({ QUELEA_QUEUE_LIMIT: '1' });
  const [[ada], di, ed] = [await partyOf('Ada', 'Bo', 'Cy'), await enter('Di'), await enter('Ed')];
  await report('more', inTeamsOf(2, playing('t', 8, 0, 'doubles')), { ...open('w', 9, 9, 'smp'), dropIn: true });
  await queues(di);
  const faultIn = async (arena) => (await api.report('bw-1', [arena])).body.detail;
  const before = await dump(redis, env.QUELEA_REDIS_PREFIX);

  expect([
    await outcome(queues(ed)),
    await outcome(queues(ada, 'doubles')),
    await outcome(queues(ed, 'smp', { private: true })),
    await faultIn(inTeamsOf(3, open('a', 8))),
    await faultIn({ ...inTeamsOf(4, open('a', 8, [di])), teams: [[di.id], [di.id]] }),
    await faultIn({ ...inTeamsOf(4, open('a', 8)), teams: [[di.id]] }),
    await faultIn({ ...inTeamsOf(4, open('a', 8)), teams: [[], [], []] }),
    await faultIn({ ...open('a', 8, [di]), teams: [[di.id]] }),
    await faultIn({ ...FULL, dropIn: true }),
  ]).toEqual([
    'queue-full',
    'party-too-large',
    'unknown-game',
    'arenas[0].seats must be a multiple of teamSize (3).',
    'arenas[0].teams[1][0] is in a team already.',
    'arenas[0].teams[0][0] is not in playerIds.',
    "arenas[0].teams must not have more than the arena's 2 teams.",
    'arenas[0].teams needs teamSize.',
    'arenas[0].state must be open, since the arena is dropIn.',
  ]);
  expect(await dump(redis, env.QUELEA_REDIS_PREFIX)).toEqual(before);
  expect((await queues(di)).status).toBe(202);
});

test.each([
  ['arrives', (ada) => ada.movesTo('bw-1')],
  [
    'is called there again, and then arrives',
    async (ada, api) => {
      await api.warp((await api.partyOf(ada)).body, ada, { server: 'bw-1' });
      await ada.movesTo('bw-1');
    },
  ],
])('a player who starts a party on the way to their seat, and %s, is not put back into the queue', async (_, goOn) => {
  const { enter, queues, report, places, api, violations, heard } = await atThePeak();
  const [ada, bo] = [await enter('Ada'), await enter('Bo')];
  // Her proxy has yet to say what became of this earlier call.
  await report('duels', open('d', 2, [], 'duel'));
  await api.play(ada, 'duel');
  await queues(ada);
  await report('bw-1', open('a', 4));
  await ada.types('/party Bo');
  await bo.types('/party accept');
  await bo.types('/party follow off');

  await heard();

  await goOn(ada, api);
  await report('bw-1', open('a', 4, [ada]));

  expect((await heard()).Ada.filter((line) => /queue|match/.test(line))).toEqual([]);
  expect([await places(ada), await violations()]).toEqual([[expect.stringMatching(/^(called|not-queued)/)], []]);
});

test.each([
  ['logs off', (ada) => ada.disconnects(), 'waiting 1'],
  ['moves', (ada) => ada.movesTo('lobby-2'), 'waiting 1'],
  ['plays again', (ada) => ada.types('/party play bedwars'), 'waiting 1'],
  ['comes along', (ada) => ada.types('/party come'), 'waiting 1'],
  ['changes a preference', (ada) => ada.types('/party follow ask'), 'waiting 1'],
  ['cancels', (ada, api) => api.send('DELETE', `/v1/players/${ada.id}/ticket`), 'not-queued'],
])('a solo player whose ticket passes to their new party just as the player %s', async (name, act, place) => {
  const { enter, queues, places, api, replicas, served, logs, violations, keys } = await atThePeak({}, { size: 1 });
  const [ada, [{ store }]] = [await enter('Ada'), replicas];
  await queues(ada);
  await served();
  const open = store.open.bind(store);
  store.open = async (reads, ...rest) => {
    if (reads.some(([, key]) => keys.kindOf(key)?.kind === 'ticket')) {
      store.open = open;
      await ada.types('/party create');
    }
    return open(reads, ...rest);
  };

  await act(ada, api);

  expect([store.open, logs.filter(({ level }) => level === 'error'), await violations()]).toEqual([open, [], []]);
  if (name !== 'logs off') expect(await places(ada)).toEqual([place]);
});
