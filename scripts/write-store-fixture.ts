// Has a release fill a store, and writes down that store and what the release said about it:
//   npx tsx scripts/write-store-fixture.ts <the release's dist/main.js> test/fixtures/store-<version>.json
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import getPort from 'get-port';
import type { Redis } from 'ioredis';
import { EmbeddedStore } from '../infra/embedded-store/embedded-store.ts';
import { connect } from '../infra/redis.ts';

const [main = '', file = ''] = process.argv.slice(2);
const NAMES = [
  ...(['Ada', 'Bo', 'Cy', 'Di', 'Ed', 'Flo', 'Gus', 'Hal', '.Two  Spaces '] as const),
  ...(['Ivy', 'Jo', 'Kim', 'Lu', 'Max', 'Ned', 'Oz', 'Pat', 'Quin', 'Ray', 'Sam', 'Troll'] as const),
] as const;
type Name = (typeof NAMES)[number];
const id = (name: Name) => `00000000-0000-0000-0000-${String(NAMES.indexOf(name)).padStart(12, '0')}`;

const [store, port] = [await EmbeddedStore.start(), await getPort({ host: '127.0.0.1' })];
const env = { PATH: process.env.PATH, PORT: `${port}`, REDIS_URI: store.uri, QUELEA_RECONNECT_GRACE: '2m' };
const release = spawn(process.execPath, [main, 'dev'], { env });
await once(release.stdout, 'data');

/** The calls that a later release must answer alike: the keyed ones, and the reads. */
const calls: object[] = [];

async function call(method: string, path: string, body?: object) {
  const headers = { 'content-type': 'application/json', 'idempotency-key': `key-${calls.length}` };
  const response = await fetch(`http://127.0.0.1:${port}/v1/${path}`, { method, headers, body: JSON.stringify(body) });
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  const answer = text ? JSON.parse(text) : undefined;
  if (method === 'POST' || method === 'GET')
    calls.push({ method, path, headers, body, status: response.status, answer });
  return answer;
}

for (const [i, name] of NAMES.entries()) {
  const ours = { connectionId: `c${i}`, server: 'lobby-1', locale: 'de_DE', permissions: ['quelea.party.public'] };
  await call('PUT', `proxies/${name === 'Hal' ? 'original' : 'eu%2F1'}/players/${id(name)}`, {
    name,
    ...(name !== 'Hal' && ours),
  });
}
const actorId = id('Ada');
const { id: partyId } = await call('POST', 'parties', { leaderId: actorId });
for (const name of ['Bo', 'Cy', 'Di', 'Hal'] as const) {
  await call('POST', 'parties/invites', { actorId, targetName: name });
  await call('POST', `players/${id(name)}/invites/${partyId}/accept`);
}
await call('POST', `parties/${partyId}/kick`, { actorId, targetId: id('Di') });
await call('POST', `players/${actorId}/commands`, { line: '/party invite Ed' });
for (const name of ['Flo', 'Gus'] as const)
  await call('POST', `players/${id(name)}/party/requests`, { targetName: 'Ada' });
await call('POST', `parties/${partyId}/join-requests/reject`, { actorId, requesterName: 'Gus' });
await call('POST', `parties/${partyId}/chat`, { actorId, message: 'hello <red>' });
await call('POST', `parties/${partyId}/warp`, { actorId, server: 'lobby-1' });
await call('PUT', `proxies/eu%2F1/players/${actorId}/server`, { server: 'game-1' });
await call('PUT', `proxies/eu%2F1/players/${id('Bo')}/failed-move`, { server: 'game-1', reason: 'refused' });
await call('DELETE', `proxies/eu%2F1/players/${id('Cy')}`);
const { id: lonelyId } = await call('POST', 'parties', { leaderId: id('Gus') });
await call('POST', `parties/${lonelyId}/public`, { actorId: id('Gus'), public: true });

const types = (name: Name, line: string) => call('POST', `players/${id(name)}/commands`, { line });
const moves = (name: Name, server: string) => call('PUT', `proxies/eu%2F1/players/${id(name)}/server`, { server });
const arena = (arenaId: string, state: string, ...names: Name[]) => ({
  id: arenaId,
  game: 'bedwars',
  seats: 4,
  state,
  playerIds: names.map(id),
});

// Ivy's party has a member in each stage of following. Jo is in a match, Kim has a held seat and is on her way, Lu is
// hidden and was turned away, and Max has been offered to follow.
await moves('Jo', 'bw-1');
await call('PUT', 'servers/bw-1', { arenas: [arena('castle', 'playing', 'Jo')], sequence: 7 });
await call('PUT', 'servers/BW-2', { arenas: [arena('islands', 'open')], sequence: 7 });
await types('Ivy', '/party Jo Kim Lu Max');
for (const name of ['Jo', 'Kim', 'Lu', 'Max'] as const) await types(name, '/party accept');
await types('Max', '/party follow ask');
for (const line of [
  '/party mod Kim',
  '/party settings allinvite on',
  '/pc gl hf',
  '/party mute on',
  '/party play bedwars',
])
  await types('Ivy', line);
await moves('Ivy', 'bw-2');
await call('PUT', `proxies/eu%2F1/players/${id('Lu')}/failed-move`, { server: 'bw-2', reason: 'refused' });
await call('POST', `staff/players/${id('Lu')}/hide`, { by: 'Mia', hidden: true });

// Ned has left a game for a lobby. Oz plays on, and Pat has clicked [Follow].
await types('Ned', '/party Oz Pat');
for (const name of ['Oz', 'Pat'] as const) await types(name, '/party accept');
for (const name of ['Ned', 'Oz', 'Pat'] as const) await moves(name, 'skywars');
await moves('Ned', 'lobby-2');
await types('Pat', '/party go');

await call('POST', `players/${id('Quin')}/play`, { game: 'bedwars' });
for (const line of ['/party invites off', '/party ignore Troll']) await types('Ray', line);
await call('PUT', `players/${id('Sam')}/standing`, { hidden: true, mutedUntil: new Date(Date.now() + 600_000) });
for (const line of ['/party create', '/pc you are all bad', '/party leave']) await types('Troll', line);
await call('POST', `staff/players/${id('Troll')}/mute`, { by: 'Mia', reason: 'insults' });
await call('DELETE', `proxies/eu%2F1/players/${id('Troll')}`);

await call('POST', 'players/lookup', { ids: NAMES.map(id) });
for (const path of [
  ...[`parties/${partyId}`, `players/${id('Gus')}/party`, `players/${id('Ed')}/invites`, `players/${id('Ivy')}/party`],
  ...[`players/${id('Ray')}/preferences`, `players/${id('Max')}/preferences`, 'games', 'staff/audit'],
])
  await call('GET', path);

/** The commands that make a key again, on any store. */
async function commandsFor(redis: Redis, key: string): Promise<unknown[][]> {
  switch (await redis.type(key)) {
    case 'string':
      return [['SET', key, await redis.get(key)]];
    case 'hash':
      return [['HSET', key, ...Object.entries(await redis.hgetall(key)).flat()]];
    case 'set':
      return [['SADD', key, ...(await redis.smembers(key))]];
    case 'zset':
      return [['ZADD', key, ...(await redis.zrange(key, '0', '-1', 'WITHSCORES')).reverse()]];
    case 'list':
      return [['RPUSH', key, ...(await redis.lrange(key, 0, -1))]];
    default:
      return (await redis.xrange(key, '-', '+')).map(([position, fields]) => ['XADD', key, position, ...fields]);
  }
}

const writtenAt = Date.now();
release.kill();
await once(release, 'exit');
const redis = connect(store.uri);
const commands = (await Promise.all((await redis.keys('*')).sort().map((key) => commandsFor(redis, key)))).flat();
const lines = (list: unknown[]) => `[\n${list.map((each) => JSON.stringify(each)).join(',\n')}\n]`;
await writeFile(file, `{"writtenAt":${writtenAt},\n"calls":${lines(calls)},\n"commands":${lines(commands)}}\n`);
redis.disconnect();
await store.stop();
