import { describe, expect, test } from 'vitest';
import { checkOnServer } from '../../../actors/plans/arena-reports.ts';
import { outcome } from '../../support/client.ts';
import { inTeamsOf, open, playing, withGames } from './arenas.ts';

const seatsOf = async (api, ...players) =>
  (await api.lookUp({ ids: players.map(({ id }) => id) })).body.players.map(
    ({ id, name, server, partyId, arenaServer, ...seat }) => seat,
  );

test('parties of 3, 3 and 2 do not share a four-against-four, and the game is told each team', async () => {
  const { partyOf, enter, report, api, queues, violations } = await withGames();
  const [[a], [d], [g], solo] = [
    await partyOf('A', 'B', 'C'),
    await partyOf('D', 'E', 'F'),
    await partyOf('G', 'H'),
    await enter('I'),
  ];
  await report('bw-1', inTeamsOf(4, open('a', 8)));

  const answers = [];
  for (const player of [a, d, g, solo]) answers.push((await queues(player)).body);

  expect(answers.map(({ team, state }) => state ?? team)).toEqual([0, 1, 'waiting', 0]);
  const stream = await api.listen('/v1/servers/bw-1/parties');
  await stream.shows('snapshot');
  expect(stream.events[0].holds.map(({ team }) => team)).toEqual([0, 0, 0, 1, 1, 1, 0]);
  await d.movesTo('bw-1');
  await report('bw-1', inTeamsOf(4, open('a', 8, [d])));
  expect([await seatsOf(api, a, d), await violations()]).toEqual([[{ arena: 'a', team: 0 }, { team: 1 }], []]);
});

test('a server that has counted as dead, and is heard again, keeps its teams and its private game', async () => {
  const games = await withGames({}, { size: 1, runsTimers: false });
  const { partyOf, enter, report, api, queues, advance, redis, keys, violations } = games;
  const [{ dispatcher, store, timers }] = games.replicas;
  Object.defineProperty(store.connection.uptime, 'steadyForMs', { value: 3_600_000 });
  const [[a, b], [c, d], [e]] = [await partyOf('A', 'B'), await partyOf('C', 'D'), await partyOf('E', 'F')];
  const [host, stranger] = [await enter('Host', { permissions: ['quelea.party.private-game'] }), await enter('Ivy')];
  const arenas = (players, guests) => [inTeamsOf(2, open('a', 4, players)), open('b', 4, guests, 'duel')];
  await report('bw-1', ...arenas([], []));
  for (const leader of [a, c]) await queues(leader);
  await host.types('/party play duel private');
  for (const player of [a, b, c, d, host]) await player.movesTo('bw-1');
  await report('bw-1', ...arenas([a, b, c, d], [host]));
  const [job] = await timers.queues['game-server'].getDelayed();
  for (let i = 0; i < 8; i++) {
    advance(15_000);
    await api.heartbeat('p1');
    await checkOnServer(dispatcher, 'bw-1', job.id);
  }
  expect(await redis.exists(keys.arenas('bw-1'))).toBe(0);
  expect([await redis.pttl(keys.gameServer('bw-1')), await violations()]).toEqual([expect.closeTo(300_000, -5), []]);

  await report('bw-1', ...arenas([c, d], [host]));
  expect([(await queues(e)).body.team, (await api.play(stranger, 'duel')).body.code]).toEqual([0, 'no-room']);
});

test('a party follows its leader onto a server whose roomiest arena has teams that are too small', async () => {
  const { partyOf, report, heard } = await withGames();
  const [ada] = await partyOf('Ada', 'Bo', 'Cy');
  await report('castle', open('keep', 4), inTeamsOf(2, open('yard', 8, 0, 'duos')));
  await ada.movesTo('castle');
  expect((await heard()).Bo).toContain('→ castle');
});

describe('a private game', () => {
  const MAY = { permissions: ['quelea.party.private-game'] };

  test('waits for an empty arena, has it to itself, and can be played again', async () => {
    const { partyOf, enter, report, api, arenaFor, freeSeats, violations } = await withGames();
    const [[ada, bo], cy] = [await partyOf(['Ada', MAY], 'Bo'), await enter('Cy')];
    const arena = (players) => inTeamsOf(4, open('a', 8, players));
    await report('bw-1', arena(1));
    expect(await ada.types('/party play bedwars private')).toEqual([
      'You are in the queue for bedwars, at place 1. It is a private game, which needs an empty arena.',
    ]);

    await report('bw-1', arena(0));
    expect(await seatsOf(api, ada, bo)).toEqual([0, 1].map((team) => ({ arena: 'a', team, private: true })));
    for (const player of [ada, bo]) await player.movesTo('bw-1');
    await report('bw-1', arena([ada, bo]));
    expect([await arenaFor(cy), await freeSeats(), await violations()]).toEqual(['no-room', { bedwars: 0 }, []]);

    await report('bw-1', { ...arena([ada, bo]), state: 'playing' });
    await report('bw-1', arena([ada, bo]));
    expect(await freeSeats()).toEqual({ bedwars: 6 });
    expect((await ada.types('/party again'))[0]).toContain('It is a private game');
  });

  test('needs the permission when it is typed, and `/party private` mentions it to those who have it', async () => {
    const { partyOf, report, api } = await withGames();
    const [[ada], [cy]] = [await partyOf(['Ada', MAY], 'Bo'), await partyOf('Cy', 'Di')];
    await report('bw-1', open('a', 8));

    expect(await cy.types('/party play bedwars private')).toEqual([
      'You do not have permission to start a private game.',
    ]);
    expect([await cy.completes('/party play bedwars '), await ada.completes('/party play bedwars now ')]).toEqual([
      ['now'],
      ['private'],
    ]);
    expect([await cy.types('/party private'), await ada.types('/party private')]).toEqual([
      ['Your party is private already.'],
      ['Your party is private already. For a match without strangers, type /party play <game> private.'],
    ]);
    expect(await outcome(api.post(`/v1/players/${cy.id}/play`, { game: 'bedwars', private: true }))).toBe(200);
  });
});

test('`/party again` plays the last game, also for a member who leads by now', async () => {
  const { partyOf, report } = await withGames();
  const [ada, bo] = await partyOf('Ada', 'Bo');
  await report('bw-1', open('a', 8));
  expect((await ada.types('/party again'))[0]).toBe('You have not played a game since you logged in.');
  await ada.types('/party play bedwars');
  await ada.types('/party promote Bo');
  expect(await bo.types('/party again')).toEqual(['Found a match of bedwars on bw-1. With you: Ada']);
});

describe('rejoining', () => {
  const OFFER = 'Your match of bedwars is still running. [Rejoin] Or type /party rejoin';

  async function inMatch(options) {
    const net = await withGames({}, options);
    const [[ada, bo], cy] = [
      await net.partyOf(['Ada', { server: 'bw-1' }], ['Bo', { server: 'bw-1' }]),
      await net.enter('Cy', { server: 'bw-1' }),
    ];
    const lists = (players, more) =>
      net.report('bw-1', { ...inTeamsOf(2, playing('a', 4, players)), match: 'm1', ...more });
    await lists([ada, bo, cy], { teams: [[cy.id], [ada.id, bo.id]] });
    /** Gives what the player reads after the login. */
    async function comesBack(player) {
      await net.heard();
      await player.logsIn({ connectionId: 'next', server: 'lobby-1' });
      return (await net.heard())[player.name] ?? [];
    }
    return { ...net, ada, bo, cy, lists, comesBack };
  }

  test.each([
    ['is not told that the match has no seat for them', 'bw-1', []],
    ['may also follow a leader who has left that match', 'lobby-2', ['Ada is on lobby-2. [Follow] Or type /party go']],
  ])('a member who is offered to rejoin %s', async (_, leaderServer, more) => {
    const { ada, bo, cy, lists, comesBack } = await inMatch();
    await bo.disconnects();
    await lists([ada, cy]);
    await ada.movesTo(leaderServer);
    expect(await comesBack(bo)).toEqual(['Welcome back! You are still in your party.', ...more, OFFER]);
  });

  test('a leader whom the game no longer lists goes back alone, to their own team, and the game is told of a return', async () => {
    const { ada, bo, cy, lists, comesBack, heard, api, advance, violations } = await inMatch();
    await lists([bo, cy]);
    await ada.disconnects();
    expect(await comesBack(ada)).toContain(OFFER);

    expect(await ada.types('/party rejoin')).toEqual(['Taking you back to your match of bedwars.']);
    await ada.movesTo('bw-1');
    await lists([bo, cy]);
    expect([await heard(), await seatsOf(api, ada)]).toEqual([
      { Ada: ['→ bw-1'] },
      [{ arena: 'a', team: 1, rejoin: true }],
    ]);
    advance(3000);
    await lists([ada, bo, cy]);
    expect([await seatsOf(api, ada), await violations()]).toEqual([[{ team: 1 }], []]);

    await lists([bo, cy]);
    expect(await ada.types('/party rejoin')).toEqual(['You have no running match to return to.']);
  });

  test('a player is back before the game has reported their leaving, on a proxy that gives no connection ids', async () => {
    const { ada, bo, enter, lists, heard } = await inMatch();
    const di = await enter('Di', { server: 'bw-1', connectionId: undefined });
    await lists([ada, bo, di]);
    await di.disconnects();
    await di.logsIn({ server: 'lobby-1' });
    await lists([ada, bo]);
    expect([await heard(), await di.types('/party rejoin')]).toEqual([
      { Di: [OFFER] },
      ['Taking you back to your match of bedwars.'],
    ]);
  });

  test('a solo player whose proxy has died comes back on another', async () => {
    const { ada, bo, cy, lists, advance, api, streams } = await inMatch({ runsTimers: false });
    await lists([ada, bo]);
    advance(30_000);
    await api.login({ id: cy.id, name: 'Cy', connectionId: 'next', server: 'lobby-1' }, 'p2');

    await expect
      .poll(() => streams.p2.events.at(-1))
      .toEqual({ playerId: cy.id, text: expect.stringContaining('/party rejoin') });
    expect((await api.post(`/v1/players/${cy.id}/rejoin`)).body).toEqual({
      server: 'bw-1',
      arena: 'a',
      playerIds: [cy.id],
      team: 0,
    });
  });

  test.each([
    ['the match is over', ({ report }) => report('bw-1', open('a', 4))],
    ['another match has begun', ({ lists, cy }) => lists([cy], { match: 'm2' })],
    ['the game allows no return', ({ lists, cy }) => lists([cy], { rejoin: false })],
    [
      'five minutes have passed',
      ({ lists, cy, advance }) => {
        advance(300_000);
        return lists([cy]);
      },
    ],
  ])('nothing is offered if %s', async (_, happen) => {
    const net = await inMatch({ runsTimers: false });
    await net.cy.disconnects();
    await happen(net);
    expect([await net.comesBack(net.cy), await outcome(net.api.post(`/v1/players/${net.cy.id}/rejoin`))]).toEqual([
      [],
      'no-match-to-rejoin',
    ]);
  });

  test('nothing is offered to a player who was out of the match before they logged off', async () => {
    const { ada, bo, cy, lists, advance, comesBack } = await inMatch();
    await lists([ada, bo]);
    advance(10_000);
    await cy.disconnects();
    expect(await comesBack(cy)).toEqual([]);
  });

  test('a player whose match ends on their way back is told, and their party is not', async () => {
    const { bo, comesBack, report, heard } = await inMatch();
    await bo.disconnects();
    await comesBack(bo);
    await bo.types('/party rejoin');
    await report('bw-1', open('a', 4));
    expect(await heard()).toEqual({ Bo: ['→ bw-1', 'The match on bw-1 has no seat for you after all.'] });
  });
});
