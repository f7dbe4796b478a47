// What the store holds for each thing, and whether a replica grows.
import pMap from 'p-map';
import { keepLastName } from '../../actors/records/last-names.ts';
import { keepMissed } from '../../actors/records/missed.ts';
import { keysUnder } from '../../infra/store/keys.ts';
import { usedBytes, withRig } from './rig.ts';
import { pluginNetwork, REQUESTS_A_MINUTE_PER_PLAYER } from './typed-workload.ts';
import { paced, playersNamed } from './workload.ts';

const keys = keysUnder('quelea:');
const [MEASURED, LIVES] = [10_000, 600];

/** The network that the figures are scaled to. */
const PEAK = 250_000;
const PLAYERS_A_DAY = 2_000_000;
const WITH_PREFERENCES = 250_000;
const LOG_ENTRIES = 100_000;

/** What the store gets back when these keys go, with their share of its tables. */
export async function freedBy(redis, ...kinds) {
  const pages = await pMap(kinds, (kind) => redis.scanStream({ match: keys.root + kind, count: 5000 }).toArray());
  const [found, before] = [[...new Set(pages.flat(2))], await usedBytes(redis)];
  for (let i = 0; i < found.length; i += 1000) await redis.del(found.slice(i, i + 1000));
  // A table's slots stay when their keys go: two tables, and up to two slots a key in each.
  return { bytes: before - (await usedBytes(redis)) + 32 * found.length, count: found.length };
}

/** They share their keys, so they cannot be scaled: an hour's are written, as a logout writes them. */
async function lastNamesOf(redis, count) {
  for (let n = 0; n < count; n += 1000) {
    const players = playersNamed(`Player${n / 1000}-`, 1000);
    const writes = players.flatMap((player) => keepLastName(keys, player, Date.now(), { chatHistoryMs: 0 }));
    await redis.pipeline(writes.flatMap(([verb, ...args]) => (verb === 'ZADD' ? [['zadd', ...args]] : []))).exec();
  }
  return freedBy(redis, 'last-names:*');
}

/** The workload's players leave their parties before they log off, so some notes are written as a grace's end writes them. */
async function missedNotesOf(redis) {
  const writes = playersNamed('Absent', MEASURED).map(({ id }) => keepMissed(keys, id, { loss: 'place' }));
  await redis.pipeline(writes.map(([, ...args]) => ['set', ...args])).exec();
  return freedBy(redis, 'missed:*');
}

/** Measures each kind of key after a run of the typed workload, and scales it by how long it is kept. */
export const storeMemory = (report) =>
  withRig(async (rig) => {
    const { redis } = rig;
    const server = await rig.replica();
    const network = await pluginNetwork(rig, server, MEASURED);
    const inParallel = (count, work) => pMap(Array(count).fill(), work, { concurrency: 32 });
    const before = server.requests;
    await inParallel(LIVES, () => network.play(server.send));
    const minutesOfPeak = (server.requests - before) / (PEAK * REQUESTS_A_MINUTE_PER_PLAYER);

    const rows = [];
    const add = (name, { bytes }, factor) => rows.push([name, bytes * factor]);
    const addEach = (name, freed, count) => add(name, freed, count / freed.count);
    add('Answers to typed lines, for 10 minutes', await freedBy(redis, 'answer:*'), 10 / minutesOfPeak);
    add('Chat, for an hour', await freedBy(redis, 'chat:*', 'spoke-in:*'), 60 / minutesOfPeak);
    add('Stays in parties, for an hour', await freedBy(redis, 'stays:*'), 60 / minutesOfPeak);
    add(
      'Limits on floods and prompts, for a minute',
      await freedBy(redis, 'flood:*', 'prompts:*', 'chat-allowance:*'),
      1 / minutesOfPeak,
    );
    addEach('Versions of parties that were left, for a day', await freedBy(redis, 'past:*'), PLAYERS_A_DAY / 2);
    addEach('Notes of what a player lost while offline, for a day', await missedNotesOf(redis), PLAYERS_A_DAY / 2);
    const logBytes = await redis.memory('USAGE', keys.log, 'SAMPLES', 0);
    addEach('The event log', { bytes: logBytes, count: await redis.xlen(keys.log) }, LOG_ENTRIES);

    await inParallel(Math.floor(MEASURED / 6) - 1, async () => {
      const [{ player }] = (await network.gather(server.send)).loners;
      await server.send('PUT', `/v1/players/${player.id}/preferences`, { invites: 'off', follow: 'ask', ignored: [] });
    });
    await server.stop();
    await freedBy(redis, 'last-names:*');
    add('Last names, for an hour', await lastNamesOf(redis, (network.sessions * 60) / minutesOfPeak), 1);
    addEach('Preferences', await freedBy(redis, 'preferences:*'), WITH_PREFERENCES);
    add('Parties, with half of all players', await freedBy(redis, 'part*'), PEAK / MEASURED);
    add('Players online', await freedBy(redis, 'player:*', 'roster:*', '*names'), PEAK / MEASURED);

    report('Store memory: the run stands for this much of the peak', minutesOfPeak * 60, 's');
    for (const [name, bytes] of rows.toReversed()) report(name, bytes / 1e6, 'MB');
    report('All of it, for 250,000 players', rows.reduce((sum, [, bytes]) => sum + bytes, 0) / 1e6, 'MB', 1000);
  });

export const soak = (report, { minutes }) =>
  withRig(async (rig) => {
    const server = await rig.replica();
    const { play } = await pluginNetwork(rig, server);
    const samples = [];
    for (let tenth = 0; tenth < 10; tenth++) {
      await paced(server, play, 1000, minutes * 6000);
      samples.push(await server.memory());
    }
    const [early, last] = [samples[1], samples[9]];
    report(`Heap after ${minutes} minutes at 1,000 commands a second`, last.heapUsed / 2 ** 20, 'MiB');
    report('Resident memory then', last.rss / 2 ** 20, 'MiB');
    report('Heap then / after a fifth of the time', last.heapUsed / early.heapUsed, '×', 1.1);
    report('Resident memory then / after a fifth of the time', last.rss / early.rss, '×', 1.1);
  });
