import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { readSettings } from '../../infra/settings/settings.ts';
import { keysUnder } from '../../infra/store/keys.ts';
import { dump, Replay, violationsIn } from '../support/invariants.ts';
import { listen, persistentClient } from './clients.ts';
import { Cluster } from './cluster.ts';
import { Crowd } from './crowd.ts';

const SECRET = 'chaos-'.repeat(6);
const HEADERS = { authorization: `Bearer ${SECRET}` };
const LEASE_MS = 400;
const CLIENTS = 24;

/** Short deadlines, so that timers ring in the thick of it; a long log, so that all of it can be checked. */
const ENV = {
  QUELEA_API_KEYS: `chaos:${SECRET}`,
  QUELEA_REDIS_LOCK_TTL: `${LEASE_MS}ms`,
  QUELEA_IDEMPOTENCY_LOCK: '2s',
  QUELEA_PARTY_MAX_SIZE: '4',
  QUELEA_PARTY_PUBLIC_MAX_SIZE: '6',
  QUELEA_INVITE_TTL: '1s',
  QUELEA_JOIN_REQUEST_TTL: '1s',
  QUELEA_JOIN_REQUEST_COOLDOWN: '200ms',
  QUELEA_PARTY_ALONE_TIMEOUT: '2s',
  QUELEA_PARTY_ALONE_WARNING: '500ms',
  QUELEA_RECONNECT_GRACE: '20ms',
  QUELEA_PROXY_TIMEOUT: '1h',
  QUELEA_SSE_KEEPALIVE: '500ms',
  QUELEA_EVENT_LOG_LENGTH: '10000000',
  QUELEA_EVENT_LOG_AGE: '1d',
};

function seeded(seed) {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  return () => uniformFloat64(generator);
}

async function until(condition, ms = 30_000) {
  for (const over = Date.now() + ms; Date.now() < over; await sleep(20)) if (await condition()) return true;
  return false;
}

/** Runs at least so many commands and faults, and reports what was done and what was wrong. */
export async function runChaos({ seed, commands, faults, main, onFault = () => {} }) {
  const cluster = new Cluster();
  const over = new AbortController();
  try {
    await cluster.start(3, ENV, main);
    return await stir(cluster, over.signal, { seed, commands, faults, onFault });
  } finally {
    over.abort();
    await cluster.stop();
  }
}

async function stir(cluster, signal, { seed, commands, faults, onFault }) {
  const settings = readSettings(ENV, 'serve');
  const tally = { retries: 0, streamOpens: 0, faults: {} };
  const route = seeded(seed - 1);
  const anyUrl = () => cluster.replicas[Math.floor(route() * cluster.replicas.length)].url;
  // Some give up on a frozen replica, and some wait for it.
  const sender = (i) => persistentClient(anyUrl, HEADERS, i % 2 ? 700 : 3000, tally);
  const send = sender(0);

  const replay = new Replay(settings);
  const streams = [[], [], []];
  for (const [i, heard] of streams.entries()) {
    const onMessage = ({ event, data }) => {
      heard.push(event === 'stream.reset' ? event : JSON.parse(data).id);
      if (i === 0 && event !== 'stream.reset') replay.apply(JSON.parse(data));
    };
    void listen(anyUrl, HEADERS, signal, onMessage, () => tally.streamOpens++);
  }
  await until(() => tally.streamOpens >= streams.length);

  const crowd = new Crowd((playerId) =>
    [...replay.parties.values()].find(({ members }) => members.some(({ id }) => id === playerId)),
  );
  for (const player of crowd.players) await crowd.login(send, player);
  let faultsDone = 0;
  const play = async (own, random) => {
    while (!signal.aborted && (crowd.commands < commands || faultsDone < faults)) await crowd.act(own, random);
  };
  const sabotage = async (random) => {
    const kinds = Object.keys(cluster.faults);
    for (let round = []; faultsDone < faults && !signal.aborted; faultsDone++) {
      const due = Math.max(((faultsDone + 0.5) * commands) / faults, crowd.commands + 50);
      await until(() => signal.aborted || crowd.commands >= due, 120_000);
      if (round.length === 0) round = [...kinds];
      const [kind] = round.splice(Math.floor(random() * round.length), 1);
      const [index, ms] = [Math.floor(random() * cluster.replicas.length), Math.round(LEASE_MS * (1.2 + 2 * random()))];
      onFault({ kind, replica: index, ms, afterCommands: crowd.commands });
      await cluster.faults[kind](cluster.replicas[index], ms);
      tally.faults[kind] = (tally.faults[kind] ?? 0) + 1;
    }
  };
  await Promise.all([
    sabotage(seeded(seed)),
    ...Array.from({ length: CLIENTS }, (_, i) => play(sender(i), seeded(seed + 1 + i))),
  ]);

  const violations = await audit({ redis: cluster.redis, settings, crowd, replay, streams, send });
  return {
    ...tally,
    commands: crowd.commands,
    outcomes: crowd.outcomes,
    events: streams[0].length,
    violations: [...violations, ...cluster.errors],
  };
}

/** Checks the store when the last deadline has passed, and again when all have left. */
async function audit({ redis, settings, crowd, replay, streams, send }) {
  const keys = keysUnder(settings.redisPrefix);
  const violations = [];
  const demand = async (condition, violation) => (await until(condition)) || violations.push(violation);
  const partyJobs = async () =>
    (await redis.keys(`${keys.timers('*')}:*_*`)).filter((key) => !key.includes('proxy-heartbeat'));

  async function check() {
    await demand(async () => (await partyJobs()).length === 0, 'jobs remain after every deadline');
    const entries = await redis.xrange(keys.log, '-', '+');
    const events = entries.flatMap(([, [field, json]]) => (field === 'event' ? [JSON.parse(json)] : []));
    await until(() => streams.every((heard) => heard.length >= events.length));
    const ids = events.map(({ id }) => id);
    for (const [i, heard] of streams.entries()) {
      if (!isDeepStrictEqual(heard, ids)) violations.push(`stream ${i} did not get every event once and in order`);
    }
    const state = await dump(redis, settings.redisPrefix);
    violations.push(
      ...violationsIn(state, settings),
      ...replay.violationsAgainst(state),
      ...crowd.violationsAgainst(events),
    );
    return state;
  }

  await check();
  for (const proxyId of new Set(crowd.players.map((player) => player.proxyId)))
    await send('PUT', `/v1/proxies/${proxyId}/players`, []);
  const left = Object.keys(await check()).filter((name) => /^(party|player|lock|roster):|^(names|parties)$/.test(name));
  return [...new Set([...violations, ...left.map((name) => `${name} remains after all have left`)])];
}
