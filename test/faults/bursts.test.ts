import { once } from 'node:events';
import { connect } from 'node:net';
import pMap from 'p-map';
import { expect, onTestFinished, test } from 'vitest';
import * as plans from '../../actors/plans/party-plans.ts';
import { keepAlive } from '../support/heartbeats.ts';
import { network, playerNamed } from '../support/network.ts';

/** Opens a stream and never reads from it. */
async function deafClient({ port }) {
  const socket = connect(port, '127.0.0.1').on('error', () => {});
  onTestFinished(() => socket.destroy());
  socket.write('GET /v1/events?clientId=deaf HTTP/1.1\r\nHost: localhost\r\n\r\n');
  await once(socket, 'readable');
}

test('when a proxy with 5,000 players dies, healthy streams survive the burst and a deaf client is cut off', {
  timeout: 120_000,
}, async () => {
  const net = await network(
    { QUELEA_PARTY_PUBLIC_MAX_SIZE: '50', QUELEA_PROXY_TIMEOUT: '1m' },
    { validateResponses: false },
  );
  const [one, two] = net.replicas;
  const players = Array.from({ length: 5000 }, (_, i) => playerNamed(`Player${i}`));
  await net.api.snapshot(players, 'doomed');
  const groups = Array.from({ length: 100 }, (_, i) => players.slice(i * 50, (i + 1) * 50));
  const form = async ([leader, ...others]) => {
    await net.api.setPublic((await net.api.create(leader)).body, leader, { public: true });
    for (const { id } of others) await one.dispatcher.run((tx) => plans.joinOrRequest(tx, 'join', id, leader.name));
    await net.api.heartbeat('doomed');
  };
  await pMap(groups, form, { concurrency: 8 });
  const healthy = [await one.api.listen(), await two.api.listen()];
  await deafClient(two);
  const ended = [];
  two.streams.on('ended', (...details) => ended.push(details));

  // A third replica, with less patience than the set-up needed, takes the proxy's timer.
  const judge = await net.addReplica({ QUELEA_PROXY_TIMEOUT: '1s' });
  const [job] = await one.timers.queues['proxy-heartbeat'].getDelayed();
  await expect.poll(() => judge.proxies.checkOn('doomed', job.id), { timeout: 60_000 }).toBeUndefined();

  for (const stream of healthy) {
    await expect.poll(() => stream.messages.length).toBe(5100);
    expect(stream.types.filter((type) => type === 'party.disbanded')).toHaveLength(100);
    expect(stream.isEnded).toBe(false);
  }
  expect(ended).toEqual([['overflow', 'deaf']]);
});

test('a proxy that speaks while its players are being cleared out stops the work', async () => {
  const net = await network({ QUELEA_PROXY_TIMEOUT: '1500ms', QUELEA_REDIS_LOCK_WAIT: '1m' });
  const [ada, bo, cy] = ['Ada', 'Bo', 'Cy'].map((name) => playerNamed(name));
  const party = await net.party(ada, bo);
  await net.online(cy);
  await net.redis.set(net.keys.lock(party.id), 'somebody else');
  await expect.poll(() => net.redis.exists(net.keys.player(cy.id))).toBe(0);

  await net.api.heartbeat('p1');
  keepAlive(net.api, 'p1');
  await net.redis.del(net.keys.lock(party.id));

  await expect.poll(() => net.replicas[0].timers.queues['proxy-heartbeat'].getDelayedCount()).toBe(1);
  expect((await net.api.party(party)).body).toEqual(party);
  expect(await net.violations()).toEqual([]);
});
