import { request } from 'node:http';
import { expect, test } from 'vitest';
import { outcome } from '../support/client.ts';
import { ada, bo, network } from '../support/network.ts';

const key = (value) => ({ 'idempotency-key': value });

test('a repeat on another replica gets the first answer, and nothing runs again', async () => {
  const net = await network();
  await net.online(ada);
  const stream = await net.api.listen();

  const first = await net.api.create(ada, key('k'));
  const repeat = await net.api.create(ada, key('k'));
  await net.api.leave(ada);
  const late = await net.api.create(ada, key('k'));

  for (const { status, body, headers } of [repeat, late])
    expect([status, body, headers.get('etag')]).toEqual([201, first.body, '"1"']);
  expect(await outcome(net.api.partyOf(ada))).toBe('not-in-party');
  await stream.shows('party.created', 'party.left', 'party.disbanded');
});

test('every kind of answer is repeated to the letter', async () => {
  const net = await network();
  const odd = { ...bo, name: '"\\ \u{1F600}|,~ 2026-01-01' };
  const party = await net.party(ada);
  await net.online(odd);
  const twice = async (send) => {
    const headers = key(crypto.randomUUID());
    const [first, repeat] = [await send(headers), await send(headers)];
    expect([repeat.status, repeat.body]).toStrictEqual([first.status, first.body]);
    return first.status;
  };

  expect([
    await twice((headers) => net.api.post(`/v1/players/${odd.id}/party/requests`, { targetName: 'Ada' }, headers)),
    await twice((headers) => net.api.invite(ada, odd, headers)),
    await twice((headers) => net.api.accept(odd, party, headers)),
    await twice((headers) => net.api.chat(party, ada, { message: 'hi' }, headers)),
    await twice((headers) => net.api.leave(odd, headers)),
  ]).toEqual([201, 201, 200, 202, 204]);
});

test('the same key with another body, route or condition is refused', async () => {
  const net = await network();
  const party = await net.party(ada);
  await net.api.warp(party, ada, { server: 'game-1' }, key('k'));

  expect(await outcome(net.api.warp(party, ada, { server: 'game-2' }, key('k')))).toBe('idempotency-key-reused');
  expect(await outcome(net.api.disband(party, ada, {}, key('k')))).toBe('idempotency-key-reused');
  expect(await outcome(net.api.warp(party, ada, { server: 'game-1' }, { ...key('k'), 'if-match': '*' }))).toBe(
    'idempotency-key-reused',
  );
  const respelled = `{ "server": "game-1", "actorId": "${ada.id.toUpperCase()}" }`;
  expect(await outcome(net.api.post(`/v1/parties/${party.id}/warp`, respelled, key('k')))).toBe(202);
});

test('a refusal is not stored, so the retry runs', async () => {
  const net = await network();
  await net.online(ada);

  expect(await outcome(net.api.invite(ada, bo, key('k')))).toBe('player-not-online');
  await net.online(bo);
  expect(await outcome(net.api.invite(ada, bo, key('k')))).toBe(201);
});

test('a repeat while the first still runs is told to wait, and a failure frees the key', async () => {
  const net = await network();
  const party = await net.party(ada);
  const chat = () => net.api.chat(party, ada, { message: 'hi' }, key('k'));
  await net.redis.set(net.keys.lock(party.id), 'somebody else');

  const first = chat();
  await expect.poll(() => net.redis.keys(net.keys.answer('*'))).toHaveLength(1);
  const repeat = await chat();
  expect([repeat.status, repeat.body.code, repeat.headers.get('retry-after')]).toEqual([
    409,
    'request-in-progress',
    '1',
  ]);
  expect(await outcome(first)).toBe('lock-timeout');

  await net.redis.del(net.keys.lock(party.id));
  expect(await outcome(chat())).toBe(202);
});

test('twenty twins at once have one effect', async () => {
  const net = await network();
  const party = await net.party(ada);
  const stream = await net.api.listen();

  const outcomes = await Promise.all(
    Array.from({ length: 20 }, () => outcome(net.api.chat(party, ada, { message: 'once' }, key('k')))),
  );
  await net.api.disband(party, ada);

  expect(outcomes.filter((code) => code !== 202 && code !== 'request-in-progress')).toEqual([]);
  await stream.shows('party.chat', 'party.disbanded');
});

test('an answer is kept for QUELEA_IDEMPOTENCY_TTL', async () => {
  const net = await network({ QUELEA_IDEMPOTENCY_TTL: '300ms' });
  await net.online(ada);

  expect(await outcome(net.api.create(ada, key('k')))).toBe(201);
  await expect.poll(() => outcome(net.api.create(ada, key('k')))).toBe('already-in-party');
});

test('a request whose client has given up does not run later, behind the back of its retry', async () => {
  const net = await network({ QUELEA_REDIS_LOCK_WAIT: '1m' }, { size: 1 });
  const party = await net.party(ada);
  await net.redis.set(net.keys.lock(party.id), 'somebody else');
  const pending = request(`${net.replicas[0].url}/v1/players/${ada.id}/party/leave`, {
    method: 'POST',
    headers: key('k'),
  });
  pending.on('error', () => {}).end();
  await expect.poll(() => net.redis.keys(net.keys.answer('*'))).toHaveLength(1);

  pending.destroy();
  await net.api.get('/health');
  await net.redis.del(net.keys.lock(party.id));

  await net.replicas[0].dispatcher.idle();
  expect(await net.membersWith(ada)).toEqual(['Ada']);
  expect(await outcome(net.api.leave(ada, key('k')))).toBe(204);
});
