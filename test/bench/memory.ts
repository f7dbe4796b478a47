// What the store holds for each thing, and whether a replica grows.
import { randomUUID } from 'node:crypto';
import pMap from 'p-map';
import { keepLastName } from '../../actors/records/last-names.ts';
import { keepMissed } from '../../actors/records/missed.ts';
import { keepPastVersion } from '../../actors/records/past-versions.ts';
import { noteSpeaker } from '../../actors/records/speakers.ts';
import { StoreConnection } from '../../infra/store/connection.ts';
import { keysUnder } from '../../infra/store/keys.ts';
import { Store } from '../../infra/store/store.ts';
import { Timers } from '../../infra/timers.ts';
import { freedBy } from './freed-memory.ts';
import { fourAgainstFour, inLobby, joinQueue } from './long-queue.ts';
import { writeUsualReports } from './moderation.ts';
import { PARTY_SIZES } from './party-mix.ts';
import { withRig } from './rig.ts';
import { pluginNetwork, REQUESTS_A_MINUTE_PER_PLAYER } from './typed-workload.ts';
import { paced, playersNamed } from './workload.ts';

const keys = keysUnder('quelea:');
const [MEASURED, LIVES] = [10_000, 600];

/** The network that the figures are scaled to. */
const PEAK = 250_000;
const PLAYERS_A_DAY = 2_000_000;
const WITH_PREFERENCES = 250_000;
/** A tenth of the players wait in a queue, and there are as many other deadlines as tickets. */
const TICKETS = PEAK / 10 / (PARTY_SIZES.reduce((sum, size) => sum + size) / PARTY_SIZES.length);
const [HOUR_MS, DAY_MS] = [3_600_000, 86_400_000];
const LOG_ENTRIES = 100_000;

async function storeOf({ storeUri, onEnd }) {
  const connection = new StoreConnection(storeUri, keys, console);
  onEnd(() => connection.close());
  await connection.start(async () => {});
  return new Store(connection, keys, LOG_ENTRIES);
}

/** For what shares its keys, and so cannot be scaled: all of it is written, as a commit writes it. */
async function writeForEach(store, count, writesFor) {
  for (let n = 0; n < count; n += 500)
    await store.commit({ writes: playersNamed(`Player${n / 500}-`, 500).flatMap(writesFor) });
}

/** Measures each kind of key after a run of the typed workload, and scales it by how long it is kept. */
export const storeMemory = (report) =>
  withRig(async (rig) => {
    const { redis } = rig;
    const server = await rig.replica({ QUELEA_PROXY_TIMEOUT: '1h' });
    const network = await pluginNetwork(rig, server, { count: MEASURED });
    const inParallel = (count, work) => pMap(Array(count).fill(), work, { concurrency: 32 });
    const before = server.requests;
    await inParallel(LIVES, () => network.play(server.send));
    const minutesOfPeak = (server.requests - before) / (PEAK * REQUESTS_A_MINUTE_PER_PLAYER);

    const rows = [];
    const add = (name, { bytes }, factor) => rows.push([name, bytes * factor]);
    const addEach = (name, freed, count) => add(name, freed, count / freed.count);
    add('Answers to typed lines, for 10 minutes', await freedBy(redis, 'answer:*'), 10 / minutesOfPeak);
    add('Chat, for an hour', await freedBy(redis, 'chat:*'), 60 / minutesOfPeak);
    const sizes = await pMap(await redis.keys(keys.speakers('*')), (key) => redis.zcard(key));
    const speakers = sizes.reduce((sum, size) => sum + size);
    add('Stays in parties, for an hour', await freedBy(redis, 'stays:*'), 60 / minutesOfPeak);
    add(
      'Limits on floods and prompts, for a minute',
      await freedBy(redis, 'flood:*', 'prompts:*', 'chat-allowance:*'),
      1 / minutesOfPeak,
    );
    const logBytes = await redis.memory('USAGE', keys.log, 'SAMPLES', 0);
    addEach('The event log', { bytes: logBytes, count: await redis.xlen(keys.log) }, LOG_ENTRIES);

    await inParallel(Math.floor(MEASURED / 6) - 1, async () => {
      const [{ player }] = (await network.gather(server.send)).loners;
      await server.send('PUT', `/v1/players/${player.id}/preferences`, { invites: 'off', follow: 'ask', ignored: [] });
    });
    await freedBy(redis, 'upcoming-timers');
    const waiting = inLobby('Waiting', 2000);
    await server.send('PUT', '/v1/proxies/waiting/players', waiting);
    await server.send('PUT', '/v1/servers/game', { arenas: [fourAgainstFour('a', 'playing')] });
    await pMap(waiting, (player) => joinQueue(server, player), { concurrency: 32 });
    add('Timers of tickets', await freedBy(redis, 'upcoming-timers'), TICKETS / waiting.length);
    add('Tickets', await freedBy(redis, 'ticket:*', 'line:*', 'queue', 'queued-on:*'), TICKETS / waiting.length);
    await server.send('PUT', '/v1/proxies/waiting/players', []);
    await server.stop();
    addEach('Preferences', await freedBy(redis, 'preferences:*'), WITH_PREFERENCES);
    add('Parties, with half of all players', await freedBy(redis, 'part*'), PEAK / MEASURED);
    add('Players online', await freedBy(redis, 'player:*', 'roster:*', '*names'), PEAK / MEASURED);

    await writeUsualReports(redis);
    add('Reports, as many as are kept', await freedBy(redis, 'report*'), 1);
    const [store, now] = [await storeOf(rig), Date.now()];
    const timers = new Timers(store, { aloneTimeoutMs: 0 });
    await freedBy(redis, 'timers:{invite}*');
    for (const { id } of waiting)
      await timers.set({ kind: 'invite', id: `invite_${randomUUID()}_${id}_${now}` }, randomUUID(), now + 60_000, now);
    await timers.close();
    add('As many other timers, each with a job', await freedBy(redis, 'timers:{invite}*'), TICKETS / waiting.length);
    const addShared = async (name, kind, count, writesFor) => {
      await freedBy(redis, kind);
      await writeForEach(store, count, writesFor);
      add(name, await freedBy(redis, kind), 1);
    };
    await addShared('Versions of parties that were left, for a day', 'past-versions:*', PLAYERS_A_DAY / 2, ({ id }) =>
      keepPastVersion(keys, id, 12, now, DAY_MS),
    );
    // The workload's players leave their parties before they log off, so they get no such notes by themselves.
    await addShared('Notes of what a player lost while offline, for a day', 'missed:*', PLAYERS_A_DAY / 2, ({ id }) =>
      keepMissed(keys, id, { loss: 'place' }, now),
    );
    await addShared(
      'Where each player has spoken, for two hours',
      'speakers:*',
      (speakers * 120) / minutesOfPeak,
      ({ id }) => noteSpeaker(keys, { senderId: id, partyId: randomUUID(), atUs: now * 1000 }, 2 * HOUR_MS),
    );
    await addShared('Last names, for an hour', 'last-names:*', (network.sessions * 60) / minutesOfPeak, (player) =>
      keepLastName(keys, player, now, { chatHistoryMs: 0 }),
    );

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
