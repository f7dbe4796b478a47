import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, inject, onTestFinished, test } from 'vitest';
import { formatMessage, parsePayload } from '../../cli/relay-text.ts';
import { bytes, json, redisTransport, topic, utf8 } from '../../clients/relay/index.ts';
import { assetPath } from '../../infra/assets.ts';
import { ownStore, scratchFolder } from '../support/own-store.ts';
import { envelope, inbox, NOTICE, networkOn } from '../support/relay.ts';

const ENTRY = assetPath('dist/main.js');

/** A network, and `quelea relay` with an environment that leads to it. */
function setUp(env = {}) {
  const network = networkOn(redisTransport({ uri: inject('redisUri') }));

  function run(...args) {
    const child = spawn(process.execPath, [ENTRY, 'relay', ...args], {
      env: { RELAY_REDIS_URI: inject('redisUri'), QUELEA_RELAY_NAMESPACE: network.namespace, ...env },
    });
    onTestFinished(() => void child.kill());
    const output = { stdout: '', stderr: '' };
    for (const name of Object.keys(output)) {
      child[name].setEncoding('utf8').on('data', (text) => {
        output[name] += text;
      });
    }
    return { child, output, ended: once(child, 'close').then(([code]) => ({ code, ...output })) };
  }

  async function listen(...args) {
    const listener = run('listen', ...args);
    await expect.poll(() => listener.output.stderr).toContain('Listening');
    return listener;
  }
  return { ...network, run, listen };
}

const linesOf = (text) => text.trimEnd().split('\n');

test('publish sends what its flags say, and prints the id', async () => {
  const { join, run } = setUp();
  const messages = [];
  (await join('lobby-1', { role: 'paper' })).subscribe(topic('size', json()), (message) => messages.push(message));
  const correlationId = crypto.randomUUID();
  const flags = ['--to=paper', '--node=me', '--header=a=b=c', '--header=d=', `--correlation-id=${correlationId}`];

  const { code, stdout, stderr } = await run('publish', 'size', '{"size":3}', ...flags).ended;

  expect({ code, stderr }).toEqual({ code: 0, stderr: '' });
  await expect
    .poll(() => messages)
    .toMatchObject([
      { id: stdout.trim(), origin: 'me', correlationId, headers: { a: 'b=c', d: '' }, payload: { size: 3 } },
    ]);
});

test('publish prefers a secret file to the URI of the store', async () => {
  const file = join(await scratchFolder(), 'uri');
  await writeFile(file, `${inject('redisUri')}\r\n`);
  const network = setUp({ RELAY_REDIS_URI: '', REDIS_URI: 'not used' });
  const heard = inbox(await network.join('a'));

  await network.run('publish', 'chat:notice', 'héllo', '--codec=utf8', '--uri-file', file).ended;

  await expect.poll(() => heard).toEqual(['héllo']);
});

test('listen prints the topics asked for, each in the way of its codec, and stops at the count', async () => {
  const { join, listen } = setUp();
  const [relay, listener] = await Promise.all([join('a'), listen('wanted', '--role=paper', '--node=me', '--count=3')]);

  await relay.publish(NOTICE, 'broadcast', 'not asked for');
  await relay.publish(topic('wanted', json()), 'broadcast', { size: 3 });
  await relay.publish(topic('wanted', utf8()), 'paper', 'héllo');
  await relay.publish(topic('wanted', bytes()), 'node:me', Uint8Array.of(0, 251));
  await relay.publish(topic('wanted', utf8()), 'broadcast', 'one too many');

  const { code, stdout } = await listener.ended;
  expect(code).toBe(0);
  expect(linesOf(stdout).map((line) => JSON.parse(line))).toMatchObject([
    { topic: 'wanted', origin: 'a', destination: 'broadcast', payload: { size: 3 } },
    { destination: 'paper', payload: 'héllo' },
    { destination: 'node:me', payloadHex: '00fb' },
  ]);
});

test('listen tells of rejections, and lets nothing that it receives steer the terminal', async () => {
  const { stranger, listen } = setUp();
  const [send, listener] = await Promise.all([stranger(), listen('--count=2')]);
  const text = '\x1b[2J\x9b31m\x7f\r\n\u202e';
  const payload = Buffer.from(text).toString('base64');

  await send(envelope({ topic: text }));
  await send(envelope({ payload, headers: { [text]: text } }));
  await send(envelope({ payload, contentType: text }));

  const { stdout, stderr } = await listener.ended;
  expect(stdout + stderr).toMatch(/^[ -~\n]+$/);
  expect(stderr).toContain('Relay rejected a message: The topic must be');
  expect(linesOf(stdout).map((line) => JSON.parse(line))).toMatchObject([
    { payload: text, headers: { [text]: text } },
    { contentType: text },
  ]);
});

test('listen ends quietly when its reader has gone', async () => {
  const { join, listen } = setUp();
  const [relay, listener] = await Promise.all([join('a'), listen()]);

  listener.child.stdout.destroy();
  await relay.publish(NOTICE, 'broadcast', 'to nobody');

  expect(await listener.ended).toMatchObject({ code: 0, stderr: expect.stringMatching(/^Listening.*\n$/) });
});

test('JSON goes out and is shown as written, so that a long keeps its digits', () => {
  const { codec, value } = parsePayload('json', '{"seed":\n9007199254740993}');
  const line = formatMessage({ contentType: codec.contentType, payload: codec.encode(value) });
  expect(line).toBe('{"contentType":"application/json","payload":{"seed":9007199254740993}}');
});

test('bytes are typed as hexadecimal digits', () => {
  expect(parsePayload('bytes', '00FBff').value).toEqual(Buffer.of(0, 251, 255));
  expect(() => parsePayload('bytes', '00f')).toThrow('pairs of hexadecimal digits');
});

test.each([
  ['publish chat hello', 'add --codec utf8'],
  ['publish chat 1 --to lobby-1', 'must be broadcast, paper, velocity or node:<id>'],
  ['publish chat 1 --header trace', 'key=value'],
  ['listen Chat', 'The topic "Chat" must be'],
  ['listen --count 0', 'above 0'],
])('`%s` is answered with one line of advice', async (line, advice) => {
  const { code, stdout, stderr } = await setUp().run(...line.split(' ')).ended;
  expect({ code, stdout, stderr: linesOf(stderr) }).toEqual({
    code: 1,
    stdout: '',
    stderr: [expect.stringContaining(advice)],
  });
});

test("when the store's Redis refuses the password, the command says where and why, but not the password", async () => {
  const { port } = await ownStore();
  const { run } = setUp({ RELAY_REDIS_URI: '', REDIS_URI: `redis://:hunter2@127.0.0.1:${port}` });

  const { code, stderr } = await run('publish', 'chat', '1').ended;

  expect(code).toBe(1);
  expect(stderr).toContain(`Cannot connect to redis://127.0.0.1:${port}: WRONGPASS`);
  expect(stderr).not.toContain('hunter2');
});
