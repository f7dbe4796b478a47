// What is in users' stores. actors/records/formats.ts says how a record may change.
import { readdirSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import * as plans from '../../actors/plans/party-plans.ts';
import { withMoveStates } from '../../actors/records/format-1-parties.ts';
import { recordFormat } from '../../actors/records/formats.ts';
import { assetPath, readAsset } from '../../infra/assets.ts';
import { read } from '../api/players/stage.ts';
import { outcome } from '../support/client.ts';
import { dump, partiesIn } from '../support/dump.ts';
import { ada, bo, cy, network } from '../support/network.ts';
import { ownStore } from '../support/own-store.ts';

const FIXTURES = readdirSync(assetPath('test/fixtures')).filter((name) => name.startsWith('store-'));
const NAMES = 'Ada Bo Cy Di Ed Flo Gus Hal - Ivy Jo Kim Lu Max Ned Oz Pat Quin Ray Sam Troll'.split(' ');
const { Ada, Bo, Cy, Di, Ed, Flo, Gus, Ivy, Jo, Kim, Lu, Ned, Oz, Pat, Quin, Ray, Sam, Troll } = Object.fromEntries(
  NAMES.map((name, i) => [name, { id: `00000000-0000-0000-0000-${String(i).padStart(12, '0')}`, name }]),
);

/** The store that a release wrote, with one replica of ours whose clock stands where that release stopped. */
async function opened(file, options) {
  const { writtenAt, calls, commands } = JSON.parse(readAsset(`test/fixtures/${file}`));
  const net = await network({ REDIS_URI: (await ownStore()).uri, QUELEA_REDIS_PREFIX: 'quelea:' }, { size: 0 });
  // That key names the store's process. With it, this store would count as a restored backup, and versions would jump.
  for (const command of commands) if (command[1] !== net.keys.server) await net.redis.call(...command);
  const time = { now: writtenAt };
  const replica = await net.addReplica({}, { clock: () => time.now * 1000, ...options });
  await net.repaired();
  return { ...net, ...replica, calls, commands, time };
}

test.each(FIXTURES)('%s is sound, and every read and stored answer is as that release gave it', async (file) => {
  const { api, calls, checker } = await opened(file);

  expect((await checker.check()).messages).toEqual([]);
  for (const { method, path, headers, body, status, answer } of calls)
    expect(await api.send(method, `/v1/${path}`, body, headers), path).toMatchObject({ status, body: answer });
});

test.each(FIXTURES)(
  'the parties of %s go on, with their bans, invites, requests, cooldowns and kept seats',
  async (file) => {
    const { api, redis } = await opened(file);
    const before = partiesIn(await dump(redis, 'quelea:')).find(({ leaderId }) => leaderId === Ada.id);

    await api.setPublic(before, Ada, { public: true });
    await api.setPublic(before, Ada, { public: false });
    const after = partiesIn(await dump(redis, 'quelea:')).find(({ id }) => id === before.id);
    // Format 2 has one `move` for each member, in place of these two fields.
    const {
      stragglers,
      members: [leader, { wasTurnedAway: _, ...turnedAway }, ...others],
      ...rest
    } = before;
    const move = { state: 'failed', until: stragglers.reportAt, to: { server: 'game-1' } };
    const upgraded = [leader, { ...turnedAway, move }, ...others];
    expect(after).toEqual({ ...rest, format: 2, members: upgraded, version: before.version + 2 });

    await api.leave(Gus);
    expect(await outcome(api.request(Di, Ada))).toBe('party-banned');
    expect(await outcome(api.request(Gus, Ada))).toBe('join-request-cooldown');
    await api.accept(Ed, before);
    await api.approve(before, Ada, { requesterName: Flo.name });
    await api.login(Cy);
    const { members } = (await api.partyOf(Bo)).body;
    expect(members.map(({ name, awayUntil }) => name + (awayUntil ?? ''))).toEqual([
      'Ada',
      'Bo',
      'Cy',
      'Hal',
      'Ed',
      'Flo',
    ]);
  },
);

test.each(FIXTURES)('streams resume in the log of %s, and its timers run', async (file) => {
  const { api, commands, keys, timers, time, redis, logs } = await opened(file);
  const entries = commands.filter(([, key]) => key === keys.log);
  const since = { 'last-event-id': entries[0][2] };
  const [events, directives] = [
    await api.listen('/v1/events', since),
    await api.listen('/v1/proxies/eu%2F1/directives', since),
  ];
  const logged = entries.flatMap(([, , , field, json]) => (field === 'event' ? JSON.parse(json) : []));
  await expect.poll(() => events.events.slice(0, logged.length)).toEqual(logged);
  await expect.poll(() => directives.events).toContainEqual({ playerId: Bo.id, server: 'game-1' });
  expect(logs.filter(({ level }) => level === 'error')).toEqual([]);

  time.now += 3_600_000;
  const run = () => Promise.all(['reconnect-grace', 'alone-timeout'].map((kind) => timers.queues[kind].promoteJobs()));
  await expect
    .poll(async () => {
      await run();
      return partiesIn(await dump(redis, 'quelea:')).filter(({ leaderId }) => [Ada.id, Gus.id].includes(leaderId));
    })
    .toMatchObject([{ members: [Ada, Bo, { name: 'Hal' }], invites: [], requests: [] }]);
});

describe('in the store of 0.2.0', () => {
  async function openedWithPlayers() {
    const net = await opened('store-0.2.0.json');
    const { api } = net;
    const directives = await api.listen('/v1/proxies/eu%2F1/directives');
    return {
      ...net,
      types: async ({ id }, line) => (await api.post(`/v1/players/${id}/commands`, { line })).body.messages.map(read),
      moves: ({ id }, server) => api.send('PUT', `/v1/proxies/eu%2F1/players/${id}/server`, { server }),
      isSent: (player, server) => expect.poll(() => directives.events).toContainEqual({ playerId: player.id, server }),
      linesOf: ({ id }) =>
        directives.events.filter((each) => each.playerId === id && each.text).map(({ text }) => text),
      freeSeats: async () => (await api.get('/v1/games')).body[0].freeSeats,
    };
  }

  test('a member in a match follows after it, and gets the last seat with the leader', async () => {
    const { api, isSent } = await openedWithPlayers();
    await api.report('bw-1', [], 8);
    await expect.poll(async () => (await api.lookUp({ ids: [Jo.id] })).body.players[0].arena).toBe('islands');
    await isSent(Jo, 'bw-2');
  });

  test('members who played on follow from the next lobby, also one who has clicked [Follow]', async () => {
    const { isSent, moves } = await openedWithPlayers();
    for (const member of [Oz, Pat]) {
      await moves(member, 'lobby-1');
      await isSent(member, 'lobby-2');
    }
  });

  test("a move under way stays the party's doing, and one who was turned away is called at the next", async () => {
    const { api, types, moves, isSent } = await openedWithPlayers();
    const events = await api.listen();
    await types(Ivy, '/party promote Kim');
    await moves(Kim, 'bw-2');
    await api.send('PUT', `/v1/proxies/eu%2F1/players/${Lu.id}/server`, { server: 'survival', afterKick: true });

    await moves(Kim, 'lobby-3');

    await isSent(Lu, 'lobby-3');
    await events.shows('party.leader-changed', 'party.warp');
    expect(events.events[1].payload).toEqual({ server: 'lobby-3', from: 'bw-2' });
  });

  test('the leader hears who stayed behind, and held seats come back, by the stored timers', async () => {
    const { time, timers, linesOf, freeSeats } = await openedWithPlayers();
    expect(await freeSeats()).toBe(1);

    time.now += 31_000;
    await Promise.all(['warp-report', 'seat-hold'].map((kind) => timers.queues[kind].promoteJobs()));

    await expect.poll(() => linesOf(Ivy).join()).toMatch(/bw-2.*Kim.*Lu/i);
    await expect.poll(freeSeats).toBe(4);
    expect(linesOf(Ivy).filter((line) => /Kim/.test(line))).toHaveLength(1);
  });

  test("staff's mute outlasts a plugin's unmute, a plugin lifts its own, and old chat goes into a report", async () => {
    const { api, types } = await openedWithPlayers();
    const mutesOf = async ({ id }) => (await api.get(`/v1/staff/players?player=${id}`)).body.mutes;
    expect(await mutesOf(Sam)).toEqual([{ byStaff: false, until: expect.any(String) }]);

    for (const { id } of [Troll, Sam]) await api.send('PUT', `/v1/players/${id}/standing`, { muted: false });

    expect([await mutesOf(Troll), await mutesOf(Sam)]).toEqual([[{ byStaff: true }], []]);
    expect((await api.get(`/v1/staff/players/${Troll.id}/conversation`)).body).toMatchObject([
      { message: 'you are all bad' },
    ]);
    await types(Bo, '/party report Ada');
    expect((await api.get('/v1/staff/reports/1')).body.lines).toMatchObject([{ message: 'hello <red>' }]);
  });

  test('an erasure finds the chat from before the upgrade', async () => {
    const { api, redis, keys } = await openedWithPlayers();
    const [partyId] = await redis.zrange(keys.formerSpeaker(Troll.id), 0, -1);
    const keysLeft = () => redis.exists(keys.formerSpeaker(Troll.id), keys.chat(partyId));
    expect(await keysLeft()).toBe(2);

    await api.post(`/v1/staff/players/${Troll.id}/erase`, { by: 'Mia' });

    expect(await keysLeft()).toBe(0);
  });

  test('mutes, hiding, preferences and chat history are in force', async () => {
    const { api, time } = await openedWithPlayers();
    await api.login(Troll);
    const chat = async (player) => outcome(api.chat((await api.create(player)).body, player, { message: 'hi' }));

    expect([await chat(Troll), await chat(Sam)]).toEqual(['muted', 'muted']);
    await api.send('PUT', `/v1/players/${Sam.id}/standing`, { hidden: false });
    expect(await outcome(api.invite(Quin, Sam))).toBe('player-not-online');
    expect(await outcome(api.invite(Ned, Ray))).toBe('invites-refused');
    expect((await api.get(`/v1/staff/players/${Troll.id}/chat`)).body).toMatchObject([{ message: 'you are all bad' }]);
    time.now += 600_000;
    expect(await outcome(api.chat((await api.partyOf(Sam)).body, Sam, { message: 'hi' }))).toBe(202);
  });
});

test('beside the next release, what that one adds to a party or a player survives all that this one does', async () => {
  const net = await network({ QUELEA_RECONNECT_GRACE: '1m' });
  const party = await net.party(ada, { ...bo, connectionId: 'c' });
  await net.online(cy);
  await net.api.invite(ada, cy);
  const [partyKey, playerKey] = [net.keys.party(party.id), net.keys.player(bo.id)];
  const stored = async () => [
    JSON.parse(await net.redis.get(partyKey)),
    JSON.parse(await net.redis.hget(playerKey, 'presence')),
  ];
  const [record, presence] = await stored();
  const next = ({ format }) => ({ format: format + 1 });
  record.members[1].badge = record.invites[0].note = 'new';
  await net.redis.set(partyKey, JSON.stringify({ ...record, ...next(record), motto: 'new' }));
  await net.redis.hset(playerKey, 'presence', JSON.stringify({ ...presence, ...next(presence), mood: 'new' }));

  await net.api.login({ ...bo, name: 'Bob', connectionId: 'c', server: 'game-1' });
  await net.api.promote(party, ada, { targetId: bo.id });
  const kept = { motto: 'new', members: [{}, { badge: 'new' }], invites: [{ note: 'new' }] };
  expect(await stored()).toMatchObject([{ ...kept, members: [{}, { session: { mood: 'new' } }] }, { mood: 'new' }]);
  await net.api.disconnect(bo);
  await net.api.login(bo);

  expect((await stored())[0]).toMatchObject(kept);
  expect(await net.violations()).toEqual([]);
});

test('a move that 0.2.0 has written back is out of date, and takes nobody out of a game', () => {
  const members = [
    { move: { state: 'moving', until: 1, to: { server: 'duel' }, pendingMoves: [{ server: 'duel', until: 1 }] } },
    { move: { state: 'afterMatch', until: 1 } },
    { move: { state: 'leftBehind', until: 1 }, trailsLeader: 'until-match-ends' },
  ];
  expect(withMoveStates({ members }).members.map(({ move }) => move?.state)).toEqual([
    undefined,
    'nextLobby',
    'afterMatch',
  ]);
});

test('two neighbouring formats read what the other wrote, and an older record goes through every upgrade', () => {
  const addTags = (record) => ({ tags: [], ...record });
  const addSize = (record) => ({ size: record.tags.length, ...record });
  const first = z.object({ name: z.string() });
  const second = first.extend({ tags: z.array(z.string()) });
  const [one, two, three] = [
    recordFormat(first, []),
    recordFormat(second, [addTags]),
    recordFormat(second.extend({ size: z.number() }), [addTags, addSize]),
  ];
  const via = (writer, reader, record) => reader.decode('key', writer.encode(record));

  expect(via(one, three, { name: 'a' })).toEqual({ name: 'a', tags: [], size: 0 });
  expect(via(one, two, via(two, one, { name: 'a', tags: ['kept'] }))).toEqual({ name: 'a', tags: ['kept'] });
  expect(() => via(three, one, { name: 'a' })).toThrow('its format is not one from 1 to 2');
});

test('a stored answer comes back as it was, also with what only looks like an id', async () => {
  const { replicas, api, redis, keys } = await network({}, { size: 1 });
  const answer = { id: '-'.repeat(36), name: '\x01\x02', joinedAt: '2026-99-99T99:99:99.999Z' };
  const plan = async (tx) => {
    await plans.create(tx, ada.id);
    return answer;
  };
  const run = () => replicas[0].dispatcher.run(plan, { clientId: 'a', key: 'k', request: 'r' });
  await api.login(ada);
  await run();

  expect(await run()).toEqual(answer);
  expect(await redis.keys(keys.answer('*'))).toHaveLength(1);
});
