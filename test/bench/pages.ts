// The admin pages and tab completion, one request at a time, on a small network and on a large one.
import assert from 'node:assert';
import pMap from 'p-map';
import { fourAgainstFour, joinQueue } from './long-queue.ts';
import { costOf, withRig } from './rig.ts';
import { pluginPlayers } from './typed-workload.ts';
import { form, inRounds } from './workload.ts';

const PASSWORD = 'a long password';
const [PLAYERS_ON_A_PROXY, PLAYERS_ON_A_SERVER, PLAYERS_IN_A_GAME] = [500, 100, 2500];

/** A tenth of the players are in parties, one in fifty waits in a queue, and a server has ten arenas. */
async function networkOf(rig, size) {
  const server = await rig.replica({
    QUELEA_REDIS_PREFIX: `${size}:`,
    QUELEA_PROXY_TIMEOUT: '1h',
    QUELEA_ADMIN_PASSWORD: PASSWORD,
  });
  const players = pluginPlayers('Player', size);
  const inGroups = (length, count, work) =>
    pMap(Array(count).keys(), (i) => work(players.slice(i * length, (i + 1) * length), i), { concurrency: 8 });
  await inGroups(PLAYERS_ON_A_PROXY, size / PLAYERS_ON_A_PROXY, (own, i) =>
    server.send('PUT', `/v1/proxies/proxy-${i}/players`, own),
  );
  await inGroups(PLAYERS_ON_A_SERVER, size / PLAYERS_ON_A_SERVER, (own, i) => {
    const game =
      i < PLAYERS_IN_A_GAME / PLAYERS_ON_A_SERVER
        ? 'bedwars'
        : `game${Math.floor((i * PLAYERS_ON_A_SERVER) / PLAYERS_IN_A_GAME)}`;
    const arenas = Array.from({ length: 10 }, (_, n) => ({
      ...fourAgainstFour(`arena-${n}`, 'playing', own.slice(8 * n, 8 * n + 8)),
      game,
    }));
    return server.send('PUT', `/v1/servers/game-${i}`, { arenas });
  });
  await inGroups(5, size / 50, (members) => form(server.send, members));
  await pMap(players.slice(-size / 50), (player) => joinQueue(server, player), { concurrency: 8 });
  return { server, player: players[0] };
}

const headers = { authorization: `Basic ${btoa(`admin:${PASSWORD}`)}`, cookie: 'quelea_moderator=Mia' };

const page =
  (path, expected) =>
  async ({ server }) =>
    assert.match(await (await fetch(`http://127.0.0.1:${server.port}/admin${path}`, { headers })).text(), expected);

const tab =
  (line, expected) =>
  async ({ server, player }) =>
    assert.match(
      (
        await server.send('GET', `/v1/players/${player.id}/suggestions?line=${encodeURIComponent(line)}`)
      ).suggestions.join(),
      expected,
    );

const compared =
  (requests, count) =>
  (report, { rounds }) =>
    withRig(async (rig) => {
      const [small, large] = [await networkOf(rig, 500), await networkOf(rig, 50_000)];
      for (const [name, request] of Object.entries(requests)) {
        const on = (network) => () => costOf(rig, network.server, count, () => request(network));
        const contestants = { small: on(small), large: on(large) };
        await inRounds(4, contestants);
        const medianOf = await inRounds(rounds, contestants);
        report(
          `${name}: CPU with 500 players`,
          medianOf(({ small }) => small.cpuUs / 1000),
          'ms',
        );
        report(
          '  with 50,000, against that',
          medianOf(({ small, large }) => large.cpuUs / small.cpuUs),
          '×',
          2,
        );
      }
    });

export const pages = compared(
  {
    '/admin': page('', /Players online/),
    'Its search for a player': page('?q=Player1', /What the rules say/),
    'Its search for an arena': page('?q=arena-3', /arena-3 on/),
    "A game's page": page('/game?name=bedwars', /Waits for seats/),
    'The staff page, with a player': page('/staff?player=Player1', /In a party with/),
    'The statecharts, with a party marked': page('/machine?party=Player1', /In idle/),
  },
  20,
);

export const completion = compared(
  {
    'Tab for a subcommand': tab('/party in', /invite/),
    'Tab for an online player': tab('/party invite Pla', /Player/),
    'Tab for a member': tab('/party kick ', /Player1/),
    'Tab for a game': tab('/party play ', /bedwars/),
  },
  400,
);
