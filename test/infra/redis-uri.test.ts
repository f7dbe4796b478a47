import { expect, test } from 'vitest';
import { parseRedisUri } from '../../infra/redis-uri.ts';

const SENTINELS = [
  { host: 'one', port: 26_379 },
  { host: 'two', port: 5000 },
];

test.each([
  ['redis://store', { host: 'store', port: 6379, db: 0, tls: undefined, password: undefined }],
  ['redis://hunter2@store', { username: undefined, password: 'hunter2' }],
  ['REDISS://me:p%40ss@store:1/3', { username: 'me', password: 'p@ss', port: 1, db: 3, tls: { servername: 'store' } }],
  ['rediss://[::1]?family=6', { host: '::1', family: 6, tls: { servername: undefined } }],
  ['redis-sentinel://:pw@one,two:5000/2#main', { sentinels: SENTINELS, name: 'main', password: 'pw', db: 2 }],
  ['redis-sentinel://one,two:5000?sentinelMasterId=main&sentinelPassword=s', { name: 'main', sentinelPassword: 's' }],
  ['rediss-sentinel://one#main', { enableTLSForSentinelMode: true, tls: {}, sentinelTLS: {} }],
])('%s is read as Java reads it', (uri, options) => {
  expect(parseRedisUri(uri).options).toMatchObject(options);
});

test('several hosts are nodes of a cluster', () =>
  expect(parseRedisUri('redis://:pw@one,two:5000').nodes).toEqual([
    { host: 'one', port: 6379 },
    { host: 'two', port: 5000 },
  ]));

test.each(['redis-sentinel://one', 'redis://one,', 'redis://one#main', 'redis-sentinel://one,#main'])(
  '%s is refused, with the form that it should have',
  (uri) => expect(() => parseRedisUri(uri)).toThrow(/^must read redis\[s\]/),
);
