// No timer runs in these tests: a deadline holds by itself.
import { expect, test } from 'vitest';
import { outcome } from '../support/client.ts';
import { ada, bo, cy, network } from '../support/network.ts';

const withoutTimers = (env) => network(env, { runsTimers: false });

test('an invite ends with its party, and does not lead into the next one', async () => {
  const net = await withoutTimers();
  const old = await net.party(ada);
  await net.online(bo);
  await net.api.invite(ada, bo);
  await net.api.disband(old, ada);
  const { body: next } = await net.api.create(ada);

  expect((await net.api.invitesOf(bo)).body).toEqual([]);
  for (const party of [old, next]) expect(await outcome(net.api.accept(bo, party))).toBe('invite-not-found');
  expect(await net.membersWith(bo)).toEqual([]);
});

test('a player who walked in and was kicked cannot come back on their old invite', async () => {
  const net = await withoutTimers();
  const party = await net.party(ada);
  await net.online(bo);
  await net.api.invite(ada, bo);
  await net.api.setPublic(party, ada, { public: true });
  await net.api.join(bo, ada);
  await net.api.kick(party, ada, { targetId: bo.id });

  expect(await outcome(net.api.accept(bo, party))).toBe('invite-not-found');
  expect(await outcome(net.api.join(bo, ada))).toBe('party-banned');
});

test('an invite made at 0 s and again at 50 s stands until 110 s', async () => {
  const net = await withoutTimers();
  const party = await net.party(ada);
  await net.online(bo);
  await net.api.invite(ada, bo);
  net.advance(50_000);
  const { body: renewed } = await net.api.invite(ada, bo);

  net.advance(55_000);
  expect((await net.api.invitesOf(bo)).body).toEqual([renewed]);
  net.advance(5000);
  expect((await net.api.invitesOf(bo)).body).toEqual([]);
  expect(await outcome(net.api.accept(bo, party))).toBe('invite-not-found');
});

test.each([
  ['a read of the party', (api, party) => api.party(party), 'party-not-found'],
  ["a read of the player's party", (api) => api.partyOf(ada), 'not-in-party'],
  ['a chat', (api, party) => api.chat(party, ada, { message: 'hi' }), 'party-not-found'],
  ['a request to join', (api) => api.request(bo, ada), 'target-not-in-party'],
  ['its leader creating another', (api) => api.create(ada), 201],
  ['its leader inviting', (api) => api.invite(ada, bo), 201],
  ['its leader being invited', (api) => api.invite(bo, ada), 201],
])('a lonely party past its deadline has ended for %s', async (_, call, expected) => {
  const net = await withoutTimers();
  const party = await net.party(ada);
  await net.online(bo);
  const stream = await net.api.listen();
  net.advance(30 * 60_000);

  expect(await outcome(call(net.api, party))).toBe(expected);
  await expect.poll(() => stream.events[0]).toMatchObject({ partyId: party.id, payload: { reason: 'expired-alone' } });
});

test('a member who comes back after their grace has lost their seat', async () => {
  const net = await withoutTimers({ QUELEA_RECONNECT_GRACE: '30s' });
  await net.party(ada, bo, cy);
  await net.api.disconnect(bo);
  net.advance(30_000);

  await net.online(bo);

  expect(await net.membersWith(ada)).toEqual(['Ada', 'Cy']);
  expect(await outcome(net.api.create(bo))).toBe(201);
});
