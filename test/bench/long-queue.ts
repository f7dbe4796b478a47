// A replica whose one game is full, with as many tickets waiting as a measurement asks for.
import assert from 'node:assert';
import pMap from 'p-map';
import { PARTY_SIZES } from './party-mix.ts';
import { form, PROXIES, playersNamed } from './workload.ts';

export const [FEW, MANY] = [100, 10_000];
const WARM_UP_TICKETS = 5000;

export const inLobby = (prefix, count) =>
  playersNamed(prefix, count).map((player) => ({ ...player, server: 'lobby-1', connectionId: 'first' }));

export const fourAgainstFour = (id, state, players = []) => ({
  ...{ id, game: 'bedwars', seats: 8, teamSize: 4, state },
  playerIds: players.map((player) => player.id),
});

export async function joinQueue({ send }, { id }) {
  const { state } = await send('POST', `/v1/players/${id}/play`, { game: 'bedwars', wait: true });
  assert.equal(state, 'waiting');
}

/** The longer queue has the default prefix, under which `freedBy` looks. */
export const envFor = (count) => ({
  QUELEA_PROXY_TIMEOUT: '1h',
  ...(count !== MANY && { QUELEA_REDIS_PREFIX: `${count}:` }),
});

/** Gives the replica as `server`, and the waiting `parties`, whose members have their `proxy`. */
export async function queueOf(rig, count) {
  const server = await rig.replica(envFor(count));
  const parties = Array.from({ length: count }, (_, i) => inLobby(`Player${i}-`, PARTY_SIZES[i % PARTY_SIZES.length]));
  const players = parties.flat();
  for (const [i, proxy] of PROXIES.entries()) {
    const own = players.filter((_, n) => n % PROXIES.length === i);
    await server.send('PUT', `/v1/proxies/${proxy}/players`, own);
    for (const player of own) player.proxy = proxy;
  }
  await server.send('PUT', '/v1/servers/game-0', { arenas: [fourAgainstFour('first', 'playing')] });
  await pMap(parties, (members) => form(server.send, members), { concurrency: 16 });
  const eachLeader = (request) => pMap(parties, ([leader]) => request(leader), { concurrency: 16 });
  // Filling the long queue warms up its replica, which would otherwise look faster than that of the short one.
  for (let joined = count; joined < WARM_UP_TICKETS; joined += count) {
    await eachLeader((leader) => joinQueue(server, leader));
    await eachLeader(({ id }) => server.send('DELETE', `/v1/players/${id}/ticket`));
  }
  await eachLeader((leader) => joinQueue(server, leader));
  return { server, parties };
}

/** A queue that has drained or timed out would make any figure look good. */
export async function assertLength({ send }, count) {
  assert.equal((await send('GET', '/v1/games/bedwars')).waitingParties, count);
}
