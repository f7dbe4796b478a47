import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { build } from 'esbuild';
import { expect, onTestFinished, test, vi } from 'vitest';
import {
  clientCredentials,
  createClient,
  isProblem,
  ProblemError,
  TransportError,
} from '../../clients/typescript/index.ts';
import { assetPath, readAsset } from '../../infra/assets.ts';
import { cableTo } from '../support/cable.ts';
import { startIssuer } from '../support/issuer.ts';
import { ada, bo, cy, network } from '../support/network.ts';

async function behindCable(env, options) {
  const net = await network(env, { size: 1 });
  const cable = await cableTo(net.replicas[0].url);
  onTestFinished(cable.close);
  return { net, cable, client: createClient({ url: cable.uri, ...options }) };
}

/** Iterates in the background until the test ends. */
function collect(iterate, options) {
  const abort = new AbortController();
  const seen = { opens: 0, items: [] };
  const finished = (async () => {
    for await (const item of iterate({ signal: abort.signal, onOpen: () => seen.opens++, ...options }))
      seen.items.push(item);
  })();
  onTestFinished(() => {
    abort.abort();
    return finished;
  });
  return seen;
}

test('every command has a method, and a missing party is no error', async () => {
  const { replicas } = await network({ QUELEA_RECONNECT_GRACE: '0s' });
  const client = createClient({ url: `${replicas[0].url}/` });
  const proxy = client.proxy('eu/1');
  await proxy.heartbeat();
  await proxy.snapshot([ada, bo]);
  await proxy.login(cy.id, { name: 'Cy', connectionId: 'c&1' });
  const actorId = ada.id;

  const { id } = await client.createParty(actorId);
  await client.invite(actorId, 'Bo');
  expect(await client.invitesOf(bo.id)).toMatchObject([{ partyId: id }]);
  await client.deny(bo.id, id);
  await client.requestJoin(bo.id, 'Ada');
  await client.reject(id, { actorId, requesterName: 'Bo' });
  await client.requestJoin(cy.id, 'Ada');
  await client.approve(id, { actorId, requesterName: 'Cy' });
  await client.setPublic(id, { actorId, public: true });
  await client.join(bo.id, 'Cy');
  await client.warp(id, { actorId, server: 'game-1' });
  await client.chat(id, { actorId, message: 'hi' });
  await proxy.disconnect(cy.id, 'c&1');
  await client.kick(id, { actorId, targetId: bo.id });
  await client.invite(actorId, 'Bo');
  await client.accept(bo.id, id);
  await client.promote(id, { actorId, targetId: bo.id }, { ifVersion: 7 });
  await client.leave(actorId);
  expect(await client.partyOf(bo.id)).toMatchObject({ id, members: [bo], version: 9 });
  expect(await client.suggest(bo.id, '/p invite a')).toEqual(['Ada']);
  await client.disband(id, { actorId: bo.id });

  expect([await client.party(id), await client.partyOf(bo.id)]).toEqual([undefined, undefined]);
});

test('a refusal is a typed error, and is not tried again', async () => {
  const retries = [];
  const { net, client } = await behindCable({}, { onRetry: (error) => retries.push(error) });
  const party = await net.party(ada);

  const error = await client.disband(party.id, { actorId: ada.id }, { ifVersion: 9 }).catch((thrown) => thrown);

  expect(error).toBeInstanceOf(ProblemError);
  expect(error).toMatchObject({
    code: 'precondition-failed',
    status: 412,
    problem: { instance: `/v1/parties/${party.id}/disband` },
  });
  expect([isProblem(error, 'party-full', 'precondition-failed'), isProblem(error, 'party-full'), retries]).toEqual([
    true,
    false,
    [],
  ]);
});

test('a command whose answer is lost is repeated under its key, and runs once', async () => {
  const { net, cable, client } = await behindCable({}, { timeoutMs: 1000, onRetry: () => cable.mend() });
  await net.online(ada);
  const stream = await net.api.listen();
  cable.jamAfter('leaderId');

  const party = await client.createParty(ada.id);

  await net.api.disband(party, ada);
  await stream.shows('party.created', 'party.disbanded');
});

test('retries end, with an error that says where there was no answer', async () => {
  const { cable, client } = await behindCable({}, { retryForMs: 200 });
  cable.cut();
  await expect(client.partyOf(ada.id)).rejects.toThrow(
    new TransportError(`No answer from ${new URL(cable.uri).origin}`),
  );
});

test.each(['cut', 'jam'])('after a %s, events resume by themselves, even before the first one', async (fault) => {
  const { net, cable, client } = await behindCable({ QUELEA_SSE_KEEPALIVE: '50ms' });
  const party = await net.party(ada);
  const seen = collect(client.events, { silenceMs: 1000 });
  await expect.poll(() => seen.opens).toBe(1);

  for (const message of ['one', 'two 😀']) {
    cable[fault]();
    await net.api.chat(party, ada, { message });
    if (fault === 'jam') await expect.poll(() => net.replicas[0].streams.size).toBe(0);
    cable.mend();
    await expect.poll(() => seen.items.at(-1)?.payload.message).toBe(message);
  }
  expect(seen.items).toHaveLength(2);
});

test('a stream that cannot resume says so', async () => {
  const { net, client } = await behindCable();
  const seen = collect(client.events);
  await expect.poll(() => seen.opens).toBe(1);

  await net.redis.del(net.keys.log);

  await expect.poll(() => seen.items).toEqual([{ type: 'stream.reset' }]);
});

test('leaving the loop closes the stream', async () => {
  const { net, client } = await behindCable();
  await net.online(ada);

  for await (const directive of client.proxy('p1').directives({ onOpen: () => client.createParty(ada.id) })) {
    expect(directive).toMatchObject({ type: 'message', playerId: ada.id });
    break;
  }
  await expect.poll(() => net.replicas[0].streams.size).toBe(0);
});

test('one token is shared, a rejected one is renewed once, and a refusal ends a stream', async () => {
  const issuer = await startIssuer();
  onTestFinished(issuer.stop);
  const { replicas } = await network(issuer.env, { mode: 'serve', size: 1 });
  const claims = [{ aud: 'wrong' }, {}, { roles: [] }];
  issuer.server.service.on('beforeTokenSigning', ({ payload }) => Object.assign(payload, claims.shift()));
  const connect = () =>
    createClient({
      url: replicas[0].url,
      token: clientCredentials({ tokenUrl: issuer.tokenUrl, clientId: 'a', clientSecret: 'b' }),
    });

  const client = connect();
  expect(await Promise.all([ada, bo, cy].map(({ id }) => client.invitesOf(id)))).toEqual([[], [], []]);
  expect(claims).toHaveLength(1);

  await expect(connect().events().next()).rejects.toMatchObject({ code: 'forbidden' });
});

test('while every token is rejected, a day of requests fetches few, and one an hour in the end', async () => {
  const issuer = await startIssuer();
  onTestFinished(issuer.stop);
  let issued = 0;
  issuer.server.service.on('beforeTokenSigning', ({ payload }) => Object.assign(payload, { jti: `${issued++}` }));
  issuer.server.service.on('beforeResponse', ({ body }) => Object.assign(body, { expires_in: 86_400 }));
  const source = clientCredentials({ tokenUrl: issuer.tokenUrl, clientId: 'a', clientSecret: 'b' });
  vi.useFakeTimers({ toFake: ['Date'] });
  onTestFinished(() => vi.useRealTimers());

  const issuedByHour = [];
  for (let second = 1; second <= 86_400; second++) {
    await source(await source());
    vi.advanceTimersByTime(1000);
    if (second % 3600 === 0) issuedByHour.push(issued);
  }

  expect([issuedByHour[0], issuedByHour[23] - issuedByHour[22]]).toEqual([11, 1]);
  expect(await source()).toBe(await source());
});

test('the client loads nothing of the service, or of Node', async () => {
  const { metafile } = await build({
    entryPoints: [assetPath('dist/clients/typescript/index.js')],
    bundle: true,
    write: false,
    metafile: true,
  });
  expect(Object.keys(metafile.inputs).filter((file) => !/^(dist\/clients|node_modules)\//.test(file))).toEqual([]);
});

test.each(['docs/clients.md', 'docs/games.md'])('the example in %s prints what that page says', async (page) => {
  const [, example, output] = /```js\n(.*?)```.*?```text\n(.*?)```/s.exec(readAsset(page));
  const { replicas } = await network({}, { size: 1 });
  const script = example.replace('http://127.0.0.1:8080', replicas[0].url);

  const { stdout } = await promisify(execFile)(process.execPath, ['--input-type=module', '--eval', script], {
    timeout: 20_000,
  });

  expect(stdout).toBe(output);
});
