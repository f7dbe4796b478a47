import { setTimeout as sleep } from 'node:timers/promises';
import { dump } from '../support/dump.ts';
import { spawnQuelea } from '../support/process.ts';
import { Replay } from '../support/replay.ts';

/** Keys that must be gone when all have left. Only a withdrawn game server's record stays, and expires by itself. */
const OF_THE_LIVING =
  /^(party|player|lock|roster|game-server|arenas|holds|rooms|seated|game|occupancy|parties-on|waiting|ticket|line|queued-on):|^(names|parties|game-servers|queue)$/;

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
  games,
  closeGames,
  log,
  streams,
  mayMiss,
  send,
  proxyIds,
}) {
  const { redis, keys } = cluster;
  const violations = [];
  const demand = async (condition, violation) => (await until(condition)) || violations.push(violation);
  // While its player is online, a seat that ran out unused is remembered for another minute.
  let lasting = /proxy-heartbeat|game-server|seat-hold|upcoming/;
  const partyJobs = async () =>
    [...(await redis.zrange(keys.upcoming, 0, -1)), ...(await redis.keys(`${keys.timers('*')}:*_*`))].filter(
      (key) => !lasting.test(key),
    );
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
    const state = await dump(redis, settings.redisPrefix, keys.isCluster);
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
  violations.push(...(await residents.violations(send)), ...(await games.heldForGood(send, senders.seats, cluster)));
  for (const name of await closeGames()) await send('DELETE', `/v1/servers/${name}`);
  for (const proxyId of proxyIds) await send('PUT', `/v1/proxies/${proxyId}/players`, []);
  lasting = /proxy-heartbeat|game-server/;
  // A period's job stays until its time, even if all its timers have been cancelled.
  await until(async () => (await partyJobs()).length === 0, 125_000);
  const left = [];
  // What is kept of a withdrawn server, of a ticket that was given up and of a hidden player's last connection expires.
  for (const name of Object.keys(await check()))
    if (
      OF_THE_LIVING.test(name) &&
      (!/^(game-server|player|ticket):/.test(name) || (await redis.pttl(keys.root + name)) === -1)
    )
      left.push(name);
  return [...new Set([...violations, ...left.map((name) => `${name} remains after all have left`)])];
}
