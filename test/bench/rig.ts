// The processes of one measurement, all on loopback: a store, replicas or the baseline, and a token issuer.
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { get } from 'node:http';
import { join } from 'node:path';
import { Pool } from 'undici';
import { assetPath } from '../../infra/assets.ts';
import { connect } from '../../infra/redis.ts';
import { startIssuer } from '../support/issuer.ts';
import { startStore } from '../support/start-store.ts';

/** A build runs with the options of its own Docker image. `BENCH_NODE_OPTIONS` overrides them. */
export function imageOptions(main = assetPath('dist/main.js')) {
  const dockerfile = readFileSync(join(main, '../../Dockerfile'), 'utf8');
  return { NODE_OPTIONS: /^ENV NODE_OPTIONS=(.*)$/m.exec(dockerfile)?.[1] };
}

/** Runs `measure` on a new rig, and takes it all down again. */
export async function withRig(measure) {
  const [store, issuer] = [await startStore(), await startIssuer()];
  const redis = connect(store.uri);
  const authorization = `Bearer ${await issuer.token()}`;
  const endings = [() => redis.disconnect(), () => store.stop(), issuer.stop];

  async function start(file, args, env) {
    const child = fork(file, args, {
      execArgv: [
        '--expose-gc',
        `--import=${assetPath('test/bench/probe.js')}`,
        ...(process.env.BENCH_NODE_OPTIONS?.split(' ') ?? []),
      ],
      env: {
        PATH: process.env.PATH,
        NODE_ENV: 'production',
        REDIS_URI: store.uri,
        ...env,
      },
      stdio: ['ignore', 'pipe', 'inherit', 'ipc'],
    });
    const exited = once(child, 'exit');
    const port = await new Promise((resolve, reject) => {
      child.stdout.on('data', (text) => /listening on port (\d+)/.test(text) && resolve(/port (\d+)/.exec(text)[1]));
      exited.then(() => reject(new Error(`${file} did not start`)));
    });
    const server = serverAt(`http://127.0.0.1:${port}`, authorization, child);
    server.stop = () => server.hangUp().then(() => child.kill() && exited);
    endings.unshift(server.stop);
    return server;
  }

  try {
    return await measure({
      storeUri: store.uri,
      redis,
      store,
      authorization,
      onEnd: (ending) => endings.unshift(ending),
      baseline: (env) => start(assetPath('test/bench/baseline.js'), [], env),
      replica: (env, main = assetPath('dist/main.js')) =>
        start(main, ['serve'], {
          PORT: '0',
          QUELEA_HOST: '127.0.0.1',
          // Some parts chat far more than a person could.
          QUELEA_CHAT_ALLOWANCE: '100000',
          ...imageOptions(main),
          ...issuer.env,
          ...env,
        }),
    });
  } finally {
    for (const ending of endings) await ending();
  }
}

export const withRigs = (count, measure, rigs = []) =>
  rigs.length === count ? measure(rigs) : withRig((rig) => withRigs(count, measure, [...rigs, rig]));

function serverAt(url, authorization, child) {
  // Not the TypeScript client: its retries would hide errors, and fetch would take the cores from the server.
  const pool = new Pool(url, { connections: 256 });
  const streams = new Set();
  const ask = (question) => {
    child.send(question);
    return once(child, 'message').then(([answer]) => answer);
  };
  const server = {
    port: Number(new URL(url).port),
    pid: child.pid,
    requests: 0,
    faults: [],
    cpuUs: async () => (await ask('cpu')).cpuUs,
    memory: () => ask('memory'),

    /** Any answer but a success fails the run. */
    async send(method, path, body, signal = undefined) {
      const headers = {
        authorization,
        ...(body && { 'content-type': 'application/json' }),
        ...(method === 'POST' && { 'idempotency-key': crypto.randomUUID() }),
      };
      const response = await pool.request({ method, path, headers, signal, body: body && JSON.stringify(body) });
      const text = await response.body.text();
      if (response.statusCode >= 300) throw new Error(`${method} ${path}: ${text}`);
      if (server.faults.length > 0) throw new Error(server.faults[0]);
      server.requests++;
      return text && JSON.parse(text);
    },

    /** Gives a function that closes the stream. One that ends by itself fails the run, unless `onEnd` says otherwise. */
    async listen(path, onChunk = () => {}, onEnd = () => server.faults.push(`${path} ended`)) {
      const request = get(url + path, { headers: { authorization }, agent: false }).on('error', () => {});
      const [response] = await once(request, 'response');
      const close = () => streams.delete(close) && request.destroy();
      streams.add(close);
      response
        .on('data', onChunk)
        .on('error', () => {})
        .on('close', () => streams.delete(close) && onEnd());
      return close;
    },

    hangUp() {
      for (const close of streams) close();
      return pool.destroy();
    },
  };
  return server;
}

/** What the store holds, without its connections' buffers. */
export async function usedBytes(redis) {
  const info = await redis.info('memory');
  const field = (name) => Number(new RegExp(`^${name}:(\\d+)`, 'm').exec(info)[1]);
  // Dragonfly has no such field.
  return field('used_memory') - (info.includes('mem_clients_normal') ? field('mem_clients_normal') : 0);
}

export async function storeCpuUs(redis) {
  // Dragonfly does not pad the microseconds.
  const times = [...(await redis.info('cpu')).matchAll(/^used_cpu_(?:sys|user):(\d+)\.(\d+)/gm)];
  return times.reduce((sum, [, seconds, microseconds]) => sum + seconds * 1e6 + Number(microseconds), 0);
}

/** One request is in flight at a time, and its cost is the CPU of the replica and the store. */
export async function costOf({ redis }, server, count, request) {
  const cpuUs = async () => (await server.cpuUs()) + (await storeCpuUs(redis));
  const [before, start] = [await cpuUs(), performance.now()];
  for (let i = 0; i < count; i++) await request(i);
  const ms = performance.now() - start;
  return { cpuUs: ((await cpuUs()) - before) / count, ms: ms / count };
}
