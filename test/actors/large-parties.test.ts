import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PARTY } from '../../actors/kinds/party.ts';
import { decide } from '../../actors/plans/decide.ts';
import { lockParty } from '../../actors/plans/locks.ts';
import { LargeText } from '../../infra/store/large-texts.ts';
import { read } from '../api/players/stage.ts';
import { outcome } from '../support/client.ts';
import { dump } from '../support/dump.ts';
import { cable, network, playerNamed } from '../support/network.ts';
import { Replay } from '../support/replay.ts';

const ENV = { QUELEA_PARTY_MAX_SIZE: '1000', QUELEA_PROXY_TIMEOUT: '10m' };
const QUICK = { validateResponses: false, runsTimers: false };

const crowdOf = (size) =>
  Array.from({ length: size }, (_, i) => playerNamed(`Plåyer${i}`, { connectionId: `${i}`, server: 'lobby-1' }));

async function partyOf({ api }, players) {
  await api.snapshot(players);
  const { body: party } = await api.create(players[0]);
  await api.setPublic(party, players[0], { public: true });
  for (const player of players.slice(1)) expect(await outcome(api.join(player, players[0]))).toBe(200);
  return party;
}

const move = ({ api }, { id }, server) => api.send('PUT', `/v1/proxies/p1/players/${id}/server`, { server });

test('any text becomes any other by what differs between them', async () => {
  const { replicas, redis, keys } = await network({}, { size: 1 });
  const key = `${keys.root}text`;
  const texts = fc.string({ unit: fc.constantFrom('a', 'ä', 'ö', '€', '₭', '😀', '😁'), maxLength: 6 });

  await fc.assert(
    fc.asyncProperty(texts, texts, async (before, after) => {
      await redis.set(key, before);
      const old = new LargeText(key, before);
      await replicas[0].store.commit({ expects: [old.isStored], writes: [old.writeInto(new LargeText(key, after))] });
      expect(await redis.get(key)).toBe(after);
    }),
    { numRuns: 500 },
  );
});

test('an arrival in a party of 100, and a line of chat in it, do not carry the party to the store or back', async () => {
  const link = await cable();
  const net = await network({ ...ENV, REDIS_URI: link.uri }, { ...QUICK, size: 1 });
  const players = crowdOf(100);
  const party = await partyOf(net, players);
  const recordBytes = await net.redis.strlen(net.keys.party(party.id));
  await move(net, players[0], 'lobby-2');

  const before = { ...link.bytes };
  for (const player of players.slice(1)) await move(net, player, 'lobby-2');

  expect((link.bytes.sent - before.sent) / 99).toBeLessThan(recordBytes / 4);
  expect((link.bytes.read - before.read) / 99).toBeLessThan(recordBytes / 4);
  const { body } = await net.api.lookUp({ ids: players.map(({ id }) => id) });
  expect(new Set(body.parties[0].members.map(({ server }) => server))).toEqual(new Set(['lobby-2']));
  expect(await net.violations()).toEqual([]);
});

test('a large party that was changed by hand is read anew, also between a lock and its commit', async () => {
  const net = await network(ENV, { ...QUICK, size: 1 });
  const players = crowdOf(20);
  const party = await partyOf(net, players);
  const key = net.keys.party(party.id);
  const edit = async (from, to) => net.redis.set(key, (await net.redis.get(key)).replace(from, to));

  await edit('"public":true', '"public":false');
  expect((await net.api.party(party)).body.public).toBe(false);

  await net.replicas[0].dispatcher.run(async (tx) => {
    await lockParty(tx, party.id);
    await edit('"public":false', '"public":true');
    return decide(tx, party.id, { type: 'mute', actorId: players[0].id, isOn: true });
  });
  expect((await net.api.party(party)).body).toMatchObject({ public: true, muted: true });
});

test('a large party that was saved by hand in another encoding still takes commands', async () => {
  const net = await network(ENV, { ...QUICK, size: 1 });
  const players = crowdOf(20);
  const party = await partyOf(net, players);
  const key = net.keys.party(party.id);
  await net.redis.set(key, Buffer.from(await net.redis.get(key), 'latin1'));

  expect(await outcome(net.api.promote(party, players[0], { targetId: players[1].id }))).toBe(200);
});

test('300 who drop out, come back and stay away are told of in a few events, which replay', {
  timeout: 90_000,
}, async () => {
  const net = await network(ENV, { ...QUICK, size: 1 });
  const { api, replicas } = net;
  const all = await api.listen();
  const players = crowdOf(301);
  const party = await partyOf(net, players);
  const [watcher] = players.splice(150, 1);
  await api.login(watcher, 'p2');
  net.advance(5000);
  await replicas[0].dispatcher.catchUp(PARTY, party.id);
  const [events, atP1, atP2] = [
    await api.listen(),
    await api.listen('/v1/proxies/p1/directives'),
    await api.listen('/v1/proxies/p2/directives'),
  ];

  await api.snapshot([]);
  expect(await replicas[0].timers.queues['reconnect-grace'].getDelayedCount()).toBeLessThanOrEqual(2);
  await api.snapshot(players.toReversed());
  await api.snapshot([]);
  net.advance(120_000);
  await replicas[0].dispatcher.catchUp(PARTY, party.id);

  await events.shows(...Array(7).fill('party.members-changed'), 'party.leader-changed');
  await expect
    .poll(() => atP2.events.map(({ text }) => read(text)))
    .toEqual([
      ...[250, 50].map(
        (count) => `${count} members lost their connection. Their places in the party are kept for a while.`,
      ),
      expect.stringContaining('Plåyer0'),
      'Plåyer0 leads the party again.',
      '250 members are back.',
      '50 members are back.',
      ...[250, 50].map(
        (count) => `${count} members lost their connection. Their places in the party are kept for a while.`,
      ),
      expect.stringContaining('Plåyer0'),
      '300 members left the party.',
      expect.stringContaining('lead'),
      expect.stringContaining('private'),
    ]);
  expect(atP1.events.filter(({ text }) => text?.includes('Welcome back'))).toHaveLength(300);
  await expect.poll(() => all.types.at(-1)).toBe('party.leader-changed');
  const replay = new Replay({ maxSize: 1000, publicMaxSize: 1000 });
  for (const event of all.events) replay.apply(event);
  expect(replay.violationsAgainst(await dump(net.redis, net.env.QUELEA_REDIS_PREFIX))).toEqual([]);
  expect(await net.violations()).toEqual([]);
});

test('a client that sees no hidden player reads of none among many who leave, nor of one who stays', async () => {
  const [secret, other] = ['s', 'o'].map((letter) => letter.repeat(32));
  const keys = { QUELEA_API_KEYS: `proxy:${secret},bot:${other}`, QUELEA_CLIENT_SCOPES: 'bot:read' };
  const headers = { authorization: `Bearer ${secret}` };
  const net = await network({ ...ENV, ...keys, QUELEA_RECONNECT_GRACE: '0s' }, { ...QUICK, mode: 'serve', headers });
  const players = crowdOf(150);
  await partyOf(net, players);
  await net.api.login({ ...players[0], hidden: true }, 'p2');
  await net.api.login({ ...players[1], hidden: true });
  const stream = await net.api.listen('/v1/events', { authorization: `Bearer ${other}` });

  await net.api.snapshot([]);

  await stream.shows('party.disbanded');
  expect(stream.events[0].payload.formerMembers).toHaveLength(148);
  for (const { id } of players.slice(0, 2)) expect(stream.text).not.toContain(id);
});
