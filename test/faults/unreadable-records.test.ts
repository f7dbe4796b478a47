import { expect, test } from 'vitest';
import { outcome } from '../support/client.ts';
import { ada, bo, cy, di, network, playerNamed } from '../support/network.ts';

test.each([
  ['is not JSON', (redis, key) => redis.set(key, '{"format":1,"id"')],
  [
    'is of a later format',
    async (redis, key) => redis.set(key, (await redis.get(key)).replace(/"format":\d/, '"format":9')),
  ],
  ['lacks its fields', (redis, key) => redis.set(key, '{"format":1}')],
  ['is not a string', (redis, key) => redis.del(key).then(() => redis.rpush(key, 'x'))],
])("a party's record that %s fails that party's commands only, and the log names it", async (_, damage) => {
  const net = await network();
  const ed = playerNamed('Ed');
  const [broken, sound] = [await net.party(ada, bo), await net.party(cy, di)];
  await net.online(ed);
  await net.api.invite(ada, ed);
  await net.api.invite(cy, ed);
  const key = net.keys.party(broken.id);
  await damage(net.redis, key);

  for (const { body } of [await net.api.party(broken), await net.api.leave(bo)]) {
    expect(body).toMatchObject({ code: 'internal-error', detail: expect.not.stringContaining(key) });
    expect(net.logs).toContainEqual(
      expect.objectContaining({
        traceId: body.traceId,
        err: expect.objectContaining({ message: expect.stringContaining(key) }),
      }),
    );
  }
  expect((await net.api.invitesOf(ed)).body).toMatchObject([{ partyId: sound.id }]);
  expect(await outcome(net.api.invite(cy, bo))).toBe('already-in-party');
  expect(await outcome(net.api.snapshot([cy]))).toBe(204);
  expect(await net.membersWith(cy)).toEqual(['Cy']);
  expect(await net.redis.exists(key)).toBe(1);
});

test('deleting a broken record sets its members free', async () => {
  const net = await network();
  const broken = await net.party(ada, bo, cy, di);

  await net.redis.del(net.keys.party(broken.id));

  expect(await outcome(net.api.leave(cy))).toBe('not-in-party');
  expect(await outcome(net.api.disconnect(di))).toBe(204);
  expect(await net.redis.exists(net.keys.player(di.id))).toBe(0);
  expect(await net.redis.scard(net.keys.parties)).toBe(0);
  expect(await outcome(net.api.create(ada))).toBe(201);
  expect(await outcome(net.api.invite(ada, bo))).toBe(201);
});
