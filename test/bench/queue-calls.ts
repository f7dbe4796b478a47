// From a freed seat to the call, with a short queue and a long one. Also what a placed ticket and a waiting one cost.
import { randomUUID } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import { createParser } from 'eventsource-parser';
import { cableTo } from '../support/cable.ts';
import { freedBy } from './freed-memory.ts';
import { assertLength, envFor, FEW, fourAgainstFour, joinQueue, MANY, queueOf } from './long-queue.ts';
import { costOf, withRig } from './rig.ts';
import { median, PROXIES, quantile } from './workload.ts';

/** Each ticket's first timer rings 30 s after it joined, so this takes in a burst of all those timers. */
const MEASURED_MS = 30_000;
const WARM_UP_MATCHES = 30;
const DELAY_MS = 40;
const SEATS = 8;

const reportArena = ({ send }, name, ...arena) =>
  send('PUT', `/v1/servers/${name}`, { arenas: [fourAgainstFour(...arena)] });

/** Gives a function that reports an empty arena, and gives the calls to it, each with its party's `members`. */
async function callsFrom(server, parties) {
  const [byLeader, arena] = [new Map(parties.map((members) => [members[0].id, members])), new EventEmitter()];
  let calls = [];
  function onEvent({ event, data }) {
    if (event !== 'connect') return;
    if (calls.push({ heardAt: performance.now(), members: byLeader.get(JSON.parse(data).playerId) }) === SEATS)
      arena.emit('full');
  }
  for (const proxy of PROXIES) {
    const parser = createParser({ onEvent });
    await server.listen(`/v1/proxies/${proxy}/directives`, (chunk) => parser.feed(String(chunk)));
  }
  return async (name, arenaId) => {
    const freedAt = performance.now();
    calls = [];
    const isFull = once(arena, 'full', { signal: AbortSignal.timeout(20_000) });
    await Promise.all([isFull, reportArena(server, name, arenaId, 'open')]);
    return calls.flatMap(({ heardAt, ...call }) => (call.members ? { ...call, afterMs: heardAt - freedAt } : []));
  };
}

/** Frees an arena, lets the called parties play, and puts them at the end of the queue again. */
async function playMatch(rig, { server, freeArena }) {
  const arenaId = randomUUID();
  let calls;
  const { cpuUs } = await costOf(rig, server, 1, async () => {
    calls = await freeArena('game-0', arenaId);
  });
  const players = calls.flatMap(({ members }) => members);
  async function moveTo(name) {
    for (const { id, proxy } of players.toReversed())
      await server.send('PUT', `/v1/proxies/${proxy}/players/${id}/server`, { server: name });
  }
  await moveTo('game-0');
  await reportArena(server, 'game-0', arenaId, 'playing', players);
  await reportArena(server, 'game-0', arenaId, 'playing');
  await moveTo('lobby-1');
  for (const { members } of calls) await joinQueue(server, members[0]);
  return { callsMs: calls.map(({ afterMs }) => afterMs), cpuUs: cpuUs / calls.length };
}

/** Over a link with a long delay, the time from a report to its last call is a number of round trips. */
async function reportRoundTrips(report, rig, { count, parties }) {
  const link = await cableTo(rig.storeUri, DELAY_MS);
  rig.onEnd(link.close);
  const distant = await rig.replica({ ...envFor(count), REDIS_URI: link.uri });
  const [freeArena, trips] = [await callsFrom(distant, parties), []];
  for (let n = 1; n <= 7; n++) {
    const calls = await freeArena(`game-${n}`, 'arena');
    trips.push(Math.max(...calls.map(({ afterMs }) => afterMs)) / DELAY_MS / calls.length);
  }
  await distant.stop();
  report('  round trips to the store for each, with its share of the report', median(trips));
}

async function reportMemory(report, redis) {
  const [records, indexes, timers] = [
    await freedBy(redis, 'ticket:*'),
    await freedBy(redis, 'line:*', 'queue', 'queued-on:*'),
    await freedBy(redis, 'timers:{ticket}*', 'timers:{upcoming}*', 'upcoming-timers'),
  ];
  report(`Store memory: ${records.count.toLocaleString('en')} tickets`, records.bytes / 1e6, 'MB');
  report('  their indexes', indexes.bytes / 1e6, 'MB');
  report('  their timers', timers.bytes / 1e6, 'MB');
  report('  all of it', (records.bytes + indexes.bytes + timers.bytes) / 1e6, 'MB');
}

export const queueCalls = (report) =>
  withRig(async (rig) => {
    const queues = [];
    for (const count of [FEW, MANY]) {
      const { server, parties } = await queueOf(rig, count);
      queues.push({ count, server, parties, freeArena: await callsFrom(server, parties), matches: [] });
    }
    for (let match = 0; match < WARM_UP_MATCHES; match++) for (const queue of queues) await playMatch(rig, queue);
    for (const endsAt = performance.now() + MEASURED_MS; performance.now() < endsAt; )
      for (const queue of queues) queue.matches.push(await playMatch(rig, queue));
    for (const { server, count } of queues) await assertLength(server, count).then(server.stop);

    for (const queue of queues) {
      const [{ count, matches }, callsMs] = [queue, queue.matches.flatMap((match) => match.callsMs)];
      report(`From a freed seat to the call, with ${count.toLocaleString('en')} waiting: p50`, median(callsMs), 'ms');
      report(`  p99 of ${callsMs.length} calls`, quantile(callsMs, 0.99), 'ms', 250);
      report('  CPU for each placed ticket', median(matches.map(({ cpuUs }) => cpuUs)), 'µs');
      await reportRoundTrips(report, rig, queue);
    }
    await reportMemory(report, rig.redis);
  });
