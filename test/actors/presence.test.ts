import { expect, test } from 'vitest';
import { outcome } from '../support/client.ts';
import { ada, bo, cy, network, playerNamed } from '../support/network.ts';

test('a disconnect takes a player out of their party, and their name with them', async () => {
  const net = await network();
  await net.party(ada, bo);
  const stream = await net.api.listen();

  expect(await outcome(net.api.disconnect(ada))).toBe(204);
  expect(await outcome(net.api.disconnect(ada))).toBe(204);

  await stream.shows('party.left', 'party.leader-changed');
  expect(stream.events[0].payload).toEqual({ playerId: ada.id, playerName: 'Ada', reason: 'disconnect' });
  expect(await outcome(net.api.invite(bo, ada))).toBe('player-not-online');
});

test("a disconnect voids a player's invites, and only a new one counts after their next login", async () => {
  const net = await network();
  const party = await net.party(ada);
  await net.online(bo);
  await net.api.invite(ada, bo);

  await net.api.disconnect(bo);
  await net.online(bo);

  expect((await net.api.invitesOf(bo)).body).toEqual([]);
  expect(await outcome(net.api.accept(bo, party))).toBe('invite-not-found');
  await net.api.invite(ada, bo);
  expect(await outcome(net.api.accept(bo, party))).toBe(200);
});

test("a player who has moved to another proxy survives the old proxy's disconnect", async () => {
  const net = await network();
  const party = await net.party(ada, bo);

  await net.api.login(bo, 'p2');
  await net.api.disconnect(bo, 'p1');
  await net.api.snapshot([ada], 'p1');

  expect((await net.api.partyOf(bo)).body).toEqual(party);
});

test("a player who has reconnected survives the old connection's late disconnect", async () => {
  const net = await network({ QUELEA_RECONNECT_GRACE: '0s' });
  const [first, second] = [
    { ...bo, connectionId: 'c1' },
    { ...bo, connectionId: 'c2' },
  ];
  const party = await net.party(ada, first);

  await net.api.login(second);
  net.advance(10_000);
  await net.api.disconnect(first);
  expect((await net.api.partyOf(bo)).body).toEqual(party);

  await net.api.disconnect(second);
  expect(await net.membersWith(ada)).toEqual(['Ada']);
});

test('a disconnect for a connection that never logged in changes nothing, and has no event', async () => {
  const net = await network();
  const party = await net.party(ada, { ...bo, connectionId: 'c1' });
  const stream = await net.api.listen();

  for (const player of [ada, bo])
    expect(await outcome(net.api.disconnect({ ...player, connectionId: 'refused' }))).toBe(204);

  await net.api.chat(party, bo, { message: 'still here' });
  await stream.shows('party.chat');
  expect((await net.api.party(party)).body).toEqual(party);
});

test('a snapshot brings the connection that a later disconnect must name', async () => {
  const net = await network();
  await net.party(ada, { ...bo, connectionId: 'c1' });

  await net.api.snapshot([ada, { ...bo, connectionId: 'c2' }]);
  await net.api.disconnect({ ...bo, connectionId: 'c1' });

  expect(await net.membersWith(ada)).toEqual(['Ada', 'Bo']);
});

test('the latest login owns a name, until it ends', async () => {
  const net = await network();
  const [early, late] = [playerNamed('Steve'), playerNamed('STEVE')];
  await net.online(ada, early, late);
  const owner = async () => (await net.api.invite(ada, { name: 'steve' })).body.targetId;

  expect(await owner()).toBe(late.id);
  await net.api.snapshot([ada, late, early]);
  expect(await owner()).toBe(late.id);
  await net.api.disconnect(late);
  expect(await owner()).toBe(early.id);
});

test('a player who logs in under a new name gives up the old one', async () => {
  const net = await network();
  await net.party(ada, bo);
  await net.online(cy, { ...bo, name: 'Bob' });

  expect(await net.membersWith(ada)).toEqual(['Ada', 'Bob']);
  expect(await outcome(net.api.request(cy, bo))).toBe('player-not-online');
  expect(await outcome(net.api.request(cy, { name: 'bob' }))).toBe(201);
});

test("a snapshot makes a proxy's players equal to its list", async () => {
  const net = await network();
  await net.party(ada, bo);

  expect(await outcome(net.api.snapshot([ada, { ...cy, id: cy.id.toUpperCase() }]))).toBe(204);

  expect(await net.membersWith(ada)).toEqual(['Ada']);
  expect((await net.api.invite(ada, cy)).body.targetId).toBe(cy.id);
});

test('a proxy that restarts under its id with an empty snapshot loses its former players', async () => {
  const net = await network();
  await net.party(ada, bo, cy);
  await net.api.login(cy, 'p2');
  const stream = await net.api.listen();

  await net.api.snapshot([], 'p1');

  await stream.shows('party.left', 'party.left', 'party.leader-changed');
  expect((await net.api.partyOf(cy)).body).toMatchObject({ leaderId: cy.id, members: [cy] });
});

test('a snapshot does not take a player who has just logged in elsewhere, but a later one does', async () => {
  const net = await network();
  await net.party(ada, bo);
  await net.api.login(bo, 'p2');
  const listAndDrop = () => net.api.snapshot([ada, bo], 'p1').then(() => net.api.disconnect(bo, 'p1'));

  await listAndDrop();
  expect(await net.membersWith(ada)).toEqual(['Ada', 'Bo']);
  net.advance(5000);
  await listAndDrop();
  expect(await net.membersWith(ada)).toEqual(['Ada']);
});

test('a snapshot of 50,000 players fits', { timeout: 60_000 }, async () => {
  const net = await network();
  const players = Array.from({ length: 50_000 }, (_, i) =>
    playerNamed(`${i}`.padStart(32, 'x'), { connectionId: crypto.randomUUID() }),
  );

  expect(await outcome(net.api.snapshot(players))).toBe(204);
  expect(await outcome(net.api.invite(players[0], players[49_999]))).toBe(201);
  expect(await outcome(net.api.snapshot([]))).toBe(204);
  expect(await net.redis.zcard(net.keys.names)).toBe(0);
});

test.each(['a/b c', 'p:1', '{tag}', '%', 'ü😀', '*', '0', '__proto__'])(
  '%j is a proxy id like any other',
  async (proxyId) => {
    const net = await network();
    await net.api.login(ada, proxyId);
    await net.api.create(ada);
    expect(await net.violations()).toEqual([]);

    await net.api.disconnect(ada, 'another');
    expect(await net.membersWith(ada)).toEqual(['Ada']);
    await net.api.disconnect(ada, proxyId);
    expect(await net.membersWith(ada)).toEqual([]);
  },
);

test('a snapshot that is still being applied does not undo a login that came after it', async () => {
  const net = await network({ QUELEA_REDIS_LOCK_WAIT: '1m' });
  const leaders = Array.from({ length: 20 }, (_, i) => playerNamed(`Leader${i}`));
  const locks = [];
  for (const leader of leaders) locks.push(net.keys.lock((await net.party(leader)).id));
  await net.online(cy);
  await net.redis.mset(locks.flatMap((lock) => [lock, 'somebody else']));

  await net.api.login(ada, 'p2');
  await net.api.create(ada);
  net.advance(5000);

  // The leaders' locks hold the snapshot up before it gets to Ada.
  const snapshot = net.replicas[0].api.snapshot([ada]);
  await expect.poll(() => net.redis.exists(net.keys.player(cy.id))).toBe(0);
  await net.api.login(ada, 'p3');
  net.advance(5000);
  await net.redis.del(locks);

  expect(await outcome(snapshot)).toBe(204);
  expect(await net.redis.smembers(net.keys.playersOn('p3'))).toEqual([ada.id]);
});

test('a disconnect that overtakes a long snapshot is not undone by it, and a login after that stands', async () => {
  const net = await network();
  const players = Array.from({ length: 10_000 }, (_, i) => playerNamed(`P${i}`));
  const [gone, back] = players.slice(-2);

  const snapshot = net.replicas[0].api.snapshot(players);
  await expect.poll(() => net.redis.exists(net.keys.slowReports('p1')), { interval: 1 }).toBe(1);
  const { api } = net.replicas[1];
  await Promise.all([api.disconnect(gone), api.disconnect(back).then(() => api.login(back)), snapshot]);

  expect([await outcome(api.create(gone)), await outcome(api.create(back))]).toEqual(['player-not-online', 201]);
  expect(await net.redis.exists(net.keys.slowReports('p1'))).toBe(0);
});

test("one proxy's stale snapshot does not keep another's from taking the player", async () => {
  const net = await network();
  await net.api.snapshot([ada], 'p1');
  await net.api.snapshot([ada], 'p2');
  await net.api.disconnect(ada, 'p1');

  expect(await outcome(net.api.create(ada))).toBe(201);
});
