import { expect, test } from 'vitest';
import { open, playing, withGames } from './arenas.ts';

const on = (server, ...names) => names.map((name) => [name, { server }]);
const offerTo = (server) => `Ada is on ${server}. [Follow] Or type /party go`;
const callTo = (server) => [`→ ${server}`, `Following your party to ${server}…`];

async function inAMatch(mode = 'safe') {
  const net = await withGames({ QUELEA_FOLLOW_MODE: mode });
  const [ada, bo, cy] = await net.partyOf(...on('bw-1', 'Ada', 'Bo', 'Cy'));
  await net.report('bw-1', playing('a', 8, [ada, bo, cy]));
  return { ...net, ada, bo, cy };
}

test.each(['safe', 'lobby', 'always'])(
  'in mode %s nobody is pulled out of a match, and each follows once it is over for them',
  async (mode) => {
    const { ada, bo, cy, report, heard, violations } = await inAMatch(mode);

    await ada.movesTo('survival');
    expect(await heard()).toEqual({
      Ada: ['Following after their match: Bo and Cy. /party warp all calls them out of it.'],
      Bo: [offerTo('survival')],
      Cy: [offerTo('survival')],
    });
    await report('bw-1', playing('a', 8, [bo, cy]));
    expect([await heard(), await violations()]).toEqual([{}, []]);

    await report('bw-1', playing('a', 8, [cy]));
    expect(await heard()).toEqual({ Bo: callTo('survival') });
    await report('bw-1', open('a', 8));
    await report('bw-1', open('a', 8));
    expect(await heard()).toEqual({ Cy: callTo('survival') });
  },
);

test('warp leaves them in it, by either door, and warp all calls them out', async () => {
  const { ada, api, heard } = await inAMatch('always');
  await ada.movesTo('survival');
  await heard();

  expect((await ada.types('/p warp'))[0]).toBe('Nobody was called to survival.');
  await api.warp((await api.partyOf(ada)).body, ada, { server: 'survival' });
  expect(await heard()).toEqual({ Ada: [expect.stringMatching(/^Following after their match/)] });

  expect(await ada.types('/p warp all')).toEqual(['You called Bo and Cy to survival.']);
});

test('a leader who walks onto a server without room for all is told why, and nobody is called by any plugin', async () => {
  const { partyOf, report, heard, api } = await withGames();
  const [ada] = await partyOf('Ada', 'Bo', 'Cy');
  await report('bw-1', open('a', 2), open('b', 8, 6), playing('c', 8));
  const events = await api.listen();
  const why = 'Nobody follows you to bw-1: there are not enough free seats for Bo and Cy.';
  const stays = ['Ada is on bw-1, which has no room for all of you, so you stay here.'];

  await ada.movesTo('bw-1');

  expect([await heard(), await ada.types('/p warp')]).toEqual([{ Ada: [why], Bo: stays, Cy: stays }, [why]]);
  expect(events.types).not.toContain('party.warp');
  await report('bw-1', open('a', 3, [ada]));
  expect(await ada.types('/p warp')).toEqual(['You called Bo and Cy to bw-1.']);
});

test('a lobby takes everybody, whatever arenas it has, and so does a server that has fallen silent', async () => {
  const { partyOf, report, heard, advance } = await withGames({}, { runsTimers: false });
  const [ada] = await partyOf('Ada', 'Bo');
  for (const server of ['lobby-2', 'bw-1']) await report(server, playing('a', 2));

  await ada.movesTo('lobby-2');
  expect((await heard()).Bo).toEqual(callTo('lobby-2'));
  advance(45_000);
  await ada.movesTo('bw-1');

  expect((await heard()).Bo).toEqual(callTo('bw-1'));
});

test('a match that ends while the leader is on the way to the next sends its members there, with seats', async () => {
  const { ada, cy, report, heard, freeSeats, enter, arenaFor } = await inAMatch();
  await report('bw-2', open('b', 3, 0, 'duel'), open('c', 8, 0, 'other'));
  await ada.types('/p play duel now');
  await heard();

  await report('bw-1', playing('a', 8, [cy]));
  expect([await heard(), (await freeSeats()).duel]).toEqual([{ Bo: callTo('bw-2') }, 1]);
  await report('bw-1');

  expect([await heard(), await arenaFor(await enter('Di'), 'duel')]).toEqual([{ Cy: callTo('bw-2') }, 'no-room']);
});

test('followers get their seats from the report that says where their leader has gone', async () => {
  const { partyOf, enter, report, api, arenaFor, violations } = await withGames();
  const [[ada, bo, cy], di] = [await partyOf('Ada', 'Bo', 'Cy'), await enter('Di')];
  await report('bw-1', open('a', 3), open('b', 8, 0, 'other'));
  await ada.movesTo('bw-1');
  await bo.movesTo('bw-1');

  await report('bw-1', open('a', 3, [ada]), open('b', 8, 0, 'other'));

  const { players } = (await api.lookUp({ ids: [bo.id, cy.id] })).body;
  expect([players.map(({ arena }) => arena), await arenaFor(di), await violations()]).toEqual([
    ['a', 'a'],
    'no-room',
    [],
  ]);
});

test("followers get their seats also if the report of the leader's arena overtakes the leader's move", async () => {
  const { partyOf, report, replicas, freeSeats } = await withGames();
  const [ada] = await partyOf('Ada', 'Bo', 'Cy');
  await report('bw-1', open('a', 4));
  const [{ store, api: first }, { api: second }] = replicas;
  const read = store.open.bind(store);
  store.open = async (ops, claim, locks) => {
    if (locks?.[0].key === store.keys.serverLock('bw-1')) {
      store.open = read;
      await second.report('bw-1', [open('a', 4, [ada])]);
    }
    return read(ops, claim, locks);
  };

  await first.send('PUT', `/v1/proxies/p1/players/${ada.id}/server`, { server: 'bw-1' });

  expect(await freeSeats()).toEqual({ bedwars: 1 });
});
