import { expect, inject, onTestFinished, test } from 'vitest';
import { json, Relay, redisTransport, topic } from '../../clients/relay/index.ts';
import { outcome } from '../support/client.ts';
import { ada, bo, cy, network } from '../support/network.ts';
import { ownStore } from '../support/own-store.ts';

async function gameServer(uri) {
  const namespace = crypto.randomUUID();
  const node = new Relay({ nodeId: 'lobby-1', role: 'paper', namespace, transport: redisTransport({ uri }) });
  onTestFinished(() => node.close());
  const heard = [];
  node.subscribe(topic('party:updated', json()), (message) => void heard.push(message));
  await node.ready();
  return { heard, env: { QUELEA_RELAY_NAMESPACE: namespace } };
}

test('each change of members, leader or visibility is announced once, by the replica that made it, and chat never', async () => {
  const { heard, env } = await gameServer(inject('redisUri'));
  const net = await network(env);
  await Promise.all(net.replicas.map(({ relay }) => relay.ready()));
  const traceparent = `00-${'ab'.repeat(16)}-${'cd'.repeat(8)}-01`;

  const party = await net.party(ada, bo, cy);
  await net.api.chat(party, ada, { message: 'hi' });
  await net.api.warp(party, ada, { server: 'game-1' });
  await net.api.setPublic(party, ada, { public: true });
  await net.api.kick(party, ada, { targetId: cy.id });
  await net.api.disconnect(ada);
  await net.api.disband(party, bo, {}, { traceparent });

  const told = (operation, { id }, version) => ({ partyId: party.id, operation, playerId: id, version });
  await expect
    .poll(() => heard.map(({ payload }) => payload))
    .toEqual([
      told('PARTY_CREATED', ada, 1),
      told('MEMBER_JOINED', bo, 2),
      told('MEMBER_JOINED', cy, 3),
      told('VISIBILITY_CHANGED', ada, 4),
      told('MEMBER_KICKED', cy, 5),
      told('MEMBER_LEFT', ada, 6),
      told('LEADER_CHANGED', bo, 6),
      told('PARTY_DISBANDED', bo, 7),
    ]);
  expect(new Set(heard.map(({ origin }) => origin)).size).toBe(2);
  expect(heard.at(-1).headers).toEqual({ traceparent });
});

test("Relay's own Redis is used if it is named, and commands do not wait for it while it is frozen or gone", async () => {
  const other = await ownStore();
  const { heard, env } = await gameServer(other.uri);
  const net = await network({ ...env, RELAY_REDIS_URI: other.uri }, { size: 1 });
  await net.replicas[0].relay.ready();
  const party = await net.party(ada);
  await expect.poll(() => heard).toHaveLength(1);

  process.kill(other.pid, 'SIGSTOP');
  expect(await outcome(net.api.setPublic(party, ada, { public: true }))).toBe(200);
  // The publish is still waiting for its time-out, and the command has had its answer.
  expect(net.logs.map(({ msg }) => msg)).not.toContain('A change was not announced');
  await other.stop();
  expect(await outcome(net.api.leave(ada))).toBe(204);
});
