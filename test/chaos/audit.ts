import { setTimeout as sleep } from 'node:timers/promises';
import { keysUnder } from '../../infra/store/keys.ts';
import { dump } from '../support/dump.ts';
import { spawnQuelea } from '../support/process.ts';
import { Replay } from '../support/replay.ts';

export async function until(condition, ms = 30_000) {
  for (const over = Date.now() + ms; Date.now() < over; await sleep(20)) if (await condition()) return true;
  return false;
}

/** Checks the store when the last deadline has passed, and again when all have left. */
export async function audit({
  cluster,
  settings,
  crowd,
  senders,
  residents,
  matches,
  closeGames,
  log,
  streams,
  mayMiss,
  send,
  proxyIds,
}) {
  const { redis } = cluster;
  const keys = keysUnder(settings.redisPrefix);
  const violations = [];
  const demand = async (condition, violation) => (await until(condition)) || violations.push(violation);
  const partyJobs = async () =>
    (await redis.keys(`${keys.timers('*')}:*_*`)).filter((key) => !/proxy-heartbeat|game-server/.test(key));
  const tornIds = cluster.torn.flat().flatMap((key) => (key.startsWith(keys.lock('')) ? key.split(':').at(-1) : []));

  async function check() {
    await demand(async () => (await redis.exists(keys.repair)) === 0, 'a repair does not end');
    await until(async () => (await partyJobs()).length === 0);
    for (const job of await partyJobs())
      violations.push(`a job remains after every deadline: ${job} ${JSON.stringify(await redis.hgetall(job))}`);
    await log.update();
    const { told } = log;
    if (log.hasGap) violations.push('the log was cut short before it could be copied');
    await until(() => streams.every((stream) => log.explains(stream, mayMiss)), 10_000);
    for (const [i, stream] of streams.entries()) {
      if (!log.explains(stream, mayMiss)) violations.push(`stream ${i} did not get every event once and in order`);
    }

    const replay = new Replay(settings, [...tornIds]);
    for (const { event } of told) event ? replay.apply(event) : replay.reset();
    const state = await dump(redis, settings.redisPrefix);
    violations.push(...replay.violationsAgainst(state));
    for (const group of [crowd, senders]) {
      const events = told.flatMap(({ event }) => (event && group.owns(event.leaderId) ? event : []));
      violations.push(...group.violationsAgainst(events, cluster.torn.length));
    }

    const checker = spawnQuelea(['check'], { REDIS_URI: cluster.store.uri });
    if ((await checker.exited) !== 0) violations.push(...checker.output.trim().split('\n'));
    return state;
  }

  // A timer that was set while the clock was wrong may sleep for two minutes.
  await until(async () => (await partyJobs()).length === 0, 125_000);
  await check();
  violations.push(...(await residents.violations(send)), ...(await matches.heldForGood(send)));
  await closeGames();
  for (const { name } of matches.servers) await send('DELETE', `/v1/servers/${name}`);
  for (const proxyId of proxyIds) await send('PUT', `/v1/proxies/${proxyId}/players`, []);
  const left = Object.keys(await check()).filter((name) =>
    /^(party|player|lock|roster|game-server|arenas|seated|game|parties-on|waiting):|^(names|parties)$/.test(name),
  );
  return [...new Set([...violations, ...left.map((name) => `${name} remains after all have left`)])];
}
