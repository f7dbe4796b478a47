import { once } from 'node:events';
import { createServer, request } from 'node:http';
import getPort from 'get-port';
import { Agent, fetch as fetchWith } from 'undici';
import { expect, onTestFinished, test } from 'vitest';
import { parse } from 'yaml';
import { copyOfDocument } from '../../api/document.ts';
import { createClient } from '../../clients/typescript/index.ts';
import { readAsset } from '../../infra/assets.ts';
import { openPage, rowsOf } from '../support/browser.ts';
import { certificate } from '../support/certificate.ts';
import { clientFor, outcome } from '../support/client.ts';
import { gateway } from '../support/gateway.ts';
import { bearer } from '../support/issuer.ts';
import { ada, bo, cable, network, playerNamed } from '../support/network.ts';
import { quelea } from '../support/quelea.ts';

const SECRET = 's'.repeat(32);
const PASSWORD = 'a long password';
const ADMIN = { authorization: `Basic ${btoa(`admin:${PASSWORD}`)}` };
const MEGABYTE = 1024 * 1024;

const guarded = (size = 2) =>
  network(
    {
      QUELEA_API_KEYS: `proxies:${SECRET}`,
      QUELEA_CLIENT_SCOPES: 'proxies:proxy+staff',
      QUELEA_ADMIN_PASSWORD: PASSWORD,
      QUELEA_CHAT_ALLOWANCE: '100000',
    },
    { mode: 'serve', headers: bearer(SECRET), size },
  );

async function behindGateway(tls) {
  const net = await guarded();
  const ports = net.replicas.map(({ port }) => port);
  const url = await gateway(ports, tls);
  return { net, url, api: clientFor([url], bearer(SECRET)) };
}

/** In place of a replica, to do what ours would not. */
async function standIn(handler) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return server.address().port;
}

test('compose.yaml mounts these files, and has its replicas where the gateway looks for them', () => {
  const { gateway, ...others } = parse(readAsset('compose.yaml'), { merge: true }).services;
  const [site, listener] = gateway.volumes.map((volume) => readAsset(volume.split(':')[0]));
  const replicas = Object.values(others).filter(({ build }) => build);

  expect(site.match(/(?<=^ +server )[\d.]+(?=:8080)/gm)).toEqual(
    replicas.map(({ networks }) => networks.default.ipv4_address),
  );
  expect(listener).toContain('listen 8080;');
});

test('every stream of the protocol opens at once, and brings its events as they happen', async () => {
  const { api } = await behindGateway();
  const paths = Object.entries(copyOfDocument().paths)
    .filter(([, { get }]) => /responses\/Stream|text\/event-stream/.test(JSON.stringify(get?.responses)))
    .map(([path]) => path.replace('{playerId}', ada.id).replace(/{\w+}/, 'p1'));
  expect(paths).toEqual(expect.arrayContaining(['/v1/events', '/v1/proxies/p1/directives']));
  await api.snapshot([ada, bo].map((player) => ({ ...player, server: 'p1' })));
  const streams = await Promise.all(paths.map((path) => api.listen(path)));

  await api.invite(ada, bo);
  await api.chat((await api.get(`/v1/players/${ada.id}/party`)).body, ada, { message: 'hi' });

  for (const stream of streams) await expect.poll(() => stream.text).toContain('Ada');
}, 10_000);

test.each(['/v1/events', '/v1/proxies/p1/directives', '/v1/servers/game-1/parties'])(
  '%s is not held back, even without the header that asks for that',
  async (path) => {
    let stream;
    const port = await standIn((_, res) => {
      stream = res;
      // A chunk's end, like the headers', empties even a buffer.
      res.removeHeader('transfer-encoding');
      res.write('id: 1\n\n');
    });
    const { body } = await fetch((await gateway([port, port])) + path, { signal: AbortSignal.timeout(5000) });
    const reader = body.pipeThrough(new TextDecoderStream()).getReader();
    await reader.read();

    stream.write('id: 2\n\n');

    expect((await reader.read()).value).toBe('id: 2\n\n');
  },
);

test('a roster of 32 MB gets through though a replica is down, and a byte more does not', async () => {
  const { net, api } = await behindGateway();
  const players = Array.from({ length: 2000 }, (_, i) => playerNamed(`P${i}`, { unknown: 'x'.repeat(16_000) }));
  const roster = JSON.stringify(players).padEnd(32 * MEGABYTE);
  await net.replicas[0].close();

  expect([await outcome(api.snapshot(roster)), await outcome(api.snapshot(roster))]).toEqual([204, 204]);
  expect(await outcome(api.invite(players[0], players.at(-1)))).toBe(201);
  expect(await outcome(api.snapshot(`${roster} `))).toBe('payload-too-large');
  expect(await outcome(api.post('/v1/parties', ' '.repeat(2 * MEGABYTE)))).toBe('payload-too-large');
});

test('a rolling restart loses no request and no event, and repeats none, for clients that never retry', async () => {
  const { env } = await guarded(0);
  const ports = [await getPort({ host: '127.0.0.1' }), await getPort({ host: '127.0.0.1' })];
  const start = (port) => quelea(['serve'], { ...env, PORT: port });
  const replicas = ports.map(start);
  await Promise.all(replicas.map(({ url }) => url));
  const url = await gateway(ports);
  const api = clientFor([url], bearer(SECRET));
  const leaders = Array.from({ length: 8 }, (_, i) => playerNamed(`Leader${i}`));
  await api.snapshot(leaders);

  const [heard, stop] = [[], new AbortController()];
  onTestFinished(() => stop.abort());
  let opens = 0;
  void (async () => {
    const events = createClient({ url, token: SECRET }).events({ signal: stop.signal, onOpen: () => opens++ });
    for await (const { type, payload } of events) if (type !== 'party.created') heard.push(payload?.message ?? type);
  })();
  await expect.poll(() => opens).toBe(1);

  const [said, outcomes] = [[], new Set()];
  let isRolling = true;
  const talking = leaders.map(async (leader) => {
    const { body: party } = await api.create(leader);
    for (let i = 0; isRolling && !stop.signal.aborted; i++) {
      const message = `${leader.name} ${i}`;
      said.push(message);
      outcomes.add(await outcome(api.chat(party, leader, { message })));
      outcomes.add(await outcome(api.login(leader)));
    }
  });
  for (const i of [0, 1, 0, 1]) {
    const before = said.length;
    await expect.poll(() => said.length).toBeGreaterThan(before + 50);
    expect(await replicas[i].stop('SIGTERM')).toBe(0);
    replicas[i] = start(ports[i]);
    await replicas[i].url;
  }
  isRolling = false;
  await Promise.all(talking);

  expect([...outcomes].sort()).toEqual([202, 204]);
  await expect.poll(() => heard.length).toBeGreaterThanOrEqual(said.length);
  expect(heard.toSorted()).toEqual(said.toSorted());
  expect(opens).toBeGreaterThan(2);
});

test('a POST without a key runs once, though its replica ran it and went without an answer', async () => {
  const net = await guarded(1);
  const [{ port }] = net.replicas;
  const vanishing = await standIn((req) =>
    req.pipe(
      request({ host: '127.0.0.1', port, method: req.method, path: req.url, headers: req.headers }, () =>
        req.socket.destroy(),
      ),
    ),
  );
  const api = clientFor([await gateway([vanishing, port])], bearer(SECRET));
  await net.online(ada);

  expect([await outcome(api.create(ada)), await outcome(api.create(ada))]).toEqual([201, 'already-in-party']);
});

test('a replica that has lost the store is passed over, and with none left the answer is a problem', async () => {
  const net = await guarded(1);
  const line = await cable();
  const cutOff = await net.addReplica({ REDIS_URI: line.uri });
  const api = clientFor([await gateway([cutOff.port, net.replicas[0].port])], bearer(SECRET));
  await line.close();
  await expect.poll(async () => (await cutOff.api.get('/health')).status).toBe(503);

  for (const player of [ada, bo])
    expect([await outcome(api.login(player)), await outcome(api.create(player))]).toEqual([204, 201]);

  await Promise.all([cutOff.close(), net.replicas[0].close()]);
  const { status, headers, body } = await api.create(ada);
  expect([status, body.code, headers.get('retry-after'), headers.get('content-type')]).toEqual([
    503,
    'unavailable',
    '1',
    'application/problem+json',
  ]);
});

test('behind TLS, a moderator mutes a player in the browser, and no other site can', async () => {
  const tls = await certificate();
  const { net, url } = await behindGateway(tls);
  await net.party(ada, bo);
  const page = await openPage(`${url}/admin`, {
    ignoreHTTPSErrors: true,
    httpCredentials: { username: 'admin', password: PASSWORD },
  });
  const press = (name) =>
    Promise.all([page.waitForEvent('load'), page.getByRole('button', { name, exact: true }).click()]);

  await page.getByRole('link', { name: 'Staff' }).click();
  await page.getByLabel('Your name').fill('Mia');
  await page.getByLabel("A player's name").fill('bo');
  await press('Find');
  await page.getByLabel('For how long').fill('1h');
  await press('Mute');

  expect(page.url()).toBe(`${url}/admin/staff?player=${bo.id}`);
  expect((await rowsOf(page.getByRole('region', { name: 'Audit' })))[1]).toContain('Mia /admin mute');
  await page.goto(`${url}/admin/queues`);
  await page.getByText('invite').first().waitFor();

  // As a browser without Sec-Fetch-Site sends it.
  const dispatcher = new Agent({ connect: { ca: tls.cert } });
  const postFrom = async (origin) => {
    const init = { method: 'POST', headers: { ...ADMIN, origin }, body: new URLSearchParams('by=Mia&find=bo') };
    return (await fetchWith(`${url}/admin/staff`, { ...init, dispatcher, redirect: 'manual' })).status;
  };
  expect([await postFrom(url), await postFrom('https://elsewhere.example')]).toEqual([303, 403]);
});

test("a wrong password for the admin pages counts for the client's real address", async () => {
  const { net, url } = await behindGateway();
  const headers = { authorization: `Basic ${btoa('admin:hunter2')}`, 'x-forwarded-for': '203.0.113.7' };

  await fetch(`${url}/admin`, { headers });

  expect(net.logs.flatMap(({ guesses, address }) => (guesses ? address : []))).toEqual(['127.0.0.1']);
});

test('from outside, the API answers and the admin pages do not, however the path is spelt', async () => {
  const { url } = await behindGateway();
  const statusFrom = async (localAddress, path) => {
    const [response] = await once(request(url, { localAddress, path, headers: ADMIN }).end(), 'response');
    return response.resume().statusCode;
  };

  expect([await statusFrom('127.0.0.1', '/admin'), await statusFrom('127.0.0.2', '/health')]).toEqual([200, 200]);
  for (const path of ['/admin', '/ADMIN/staff', '/admin/../health', '/admin/../v1/events'])
    expect([path, await statusFrom('127.0.0.2', path)]).toEqual([path, 403]);
});
