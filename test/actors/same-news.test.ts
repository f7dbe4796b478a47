// The same thing has the same result, whichever route it comes by.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { open, playing, withGames } from '../api/games/arenas.ts';
import { requestFrom, stage } from '../api/players/stage.ts';
import { outcome } from '../support/client.ts';

const SERVERS = ['lobby-1', 'lobby-2', 'game-1', 'game-2', 'login'];
const NAMES = ['Ada', 'Bo', 'Cy'];

const [member, server] = [fc.nat(NAMES.length - 1), fc.constantFrom(...SERVERS)];
const steps = fc.oneof(
  { weight: 2, arbitrary: fc.record({ leads: server }) },
  { weight: 4, arbitrary: fc.record({ member, turnsUpOn: server }) },
  fc.record({ member, follow: fc.constantFrom('on', 'ask', 'off') }),
  {
    weight: 2,
    arbitrary: fc.record({
      game: fc.constantFrom('game-1', 'game-2'),
      seats: fc.integer({ min: 1, max: 3 }),
      isPlaying: fc.boolean(),
    }),
  },
);

/** Ada leaves a game that Bo plays on, and begins a full match. Then Bo comes to a lobby. */
const INTO_A_FULL_MATCH = [
  { leads: 'game-1' },
  { member: 1, turnsUpOn: 'game-1' },
  { game: 'game-1', seats: 2, isPlaying: true },
  { leads: 'lobby-1' },
  { leads: 'game-2' },
  { game: 'game-2', seats: 1, isPlaying: true },
  { member: 1, turnsUpOn: 'lobby-2' },
];

/** After each step: what the players are told, and where seats are held for them. */
async function story({ api, partyOf, report, heard }, route, past) {
  const players = await partyOf(...NAMES.map((name) => [name, { proxyId: 'p1' }]));
  const where = players.map(() => 'lobby-1');
  const roster = () => players.map(({ id, name, connectionId }, i) => ({ id, name, connectionId, server: where[i] }));
  const told = [];
  for (const { leads, member = 0, turnsUpOn, follow, game, seats, isPlaying } of past) {
    where[member] = leads ?? turnsUpOn ?? where[member];
    const [player, there] = [players[member], players.filter((_, i) => where[i] === game)];
    if (leads) await player.movesTo(leads);
    // A roster cannot say that a move was the player's own choice.
    if (turnsUpOn && route === 'move') await player.movesTo(turnsUpOn, { afterKick: true });
    const batch = [{ id: player.id, move: { server: turnsUpOn, afterKick: true } }];
    if (turnsUpOn && route === 'batch') await api.send('PUT', '/v1/proxies/p1/reports', batch);
    if (turnsUpOn && route === 'login') await player.logsIn({ server: turnsUpOn });
    if (turnsUpOn && route === 'roster') expect(await outcome(api.snapshot(roster()))).toBe(204);
    if (follow) await api.send('PUT', `/v1/players/${player.id}/preferences`, { invites: 'on', follow, ignored: [] });
    if (game) await report(game, (isPlaying ? playing : open)('a', seats, there));
    const { body } = await api.lookUp({ ids: players.map(({ id }) => id) });
    told.push([await heard(), body.players.map(({ arenaServer }) => arenaServer)]);
  }
  for (const player of players) await api.leave(player);
  await api.snapshot([]);
  for (const game of ['game-1', 'game-2']) await api.send('DELETE', `/v1/servers/${game}`);
  await heard();
  return told;
}

test('a move, a batch, a repeated login and a roster that say the same give the same result', async () => {
  const net = await withGames({ QUELEA_LOGIN_PATTERN: '^login$' }, { size: 1 });
  const property = fc.asyncProperty(fc.array(steps, { minLength: 10, maxLength: 14 }), async (past) => {
    const byMoves = await story(net, 'move', past);
    for (const route of ['roster', 'login', 'batch']) expect(await story(net, route, past)).toEqual(byMoves);
  });
  const numRuns = Number(process.env.RUNS ?? 3);
  await fc.assert(property, { numRuns, seed: Number(process.env.SEED ?? 1), examples: [[INTO_A_FULL_MATCH]] });
}, 120_000);

test.each([
  ['typing', (_, player, other) => player.types(`/p ignore ${other.name}`)],
  [
    'PUT /preferences',
    (api, { id }, other) =>
      api.send('PUT', `/v1/players/${id}/preferences`, {
        invites: 'on',
        follow: 'on',
        ignored: [{ id: other.id, name: other.name }],
      }),
  ],
])("ignoring by %s voids the other player's invite, and hides their join request", async (_, ignore) => {
  const { enter, partyOf, api, heard } = await stage();
  const [[ada], bo, troll, pest] = [await partyOf('Ada'), await enter('Bo'), await enter('Troll'), await enter('Pest')];
  await troll.types('/p Bo');
  await pest.types('/p request Ada');
  expect([(await api.invitesOf(bo)).body.length, (await heard()).Ada]).toEqual([1, [requestFrom('Pest')]]);

  await ignore(api, bo, troll);
  await ignore(api, ada, pest);

  expect([(await api.invitesOf(bo)).body, await ada.completes('/p approve '), await heard()]).toEqual([[], [], {}]);
});

test('a player who asks to join, reconnects without a server and is approved, reads no chat and is not moved', async () => {
  const { enter, partyOf, heard, membersWith } = await stage();
  const [[ada], bo] = [await partyOf('Ada'), await enter('Bo')];
  await bo.types('/p request Ada');
  await bo.logsIn({ connectionId: 'another', server: undefined });
  await ada.types('/p approve Bo');
  await heard();

  await ada.types('/pc secret');
  await ada.movesTo('game-1');

  expect([await membersWith(ada), (await heard()).Bo]).toEqual([['Ada', 'Bo'], undefined]);
});
