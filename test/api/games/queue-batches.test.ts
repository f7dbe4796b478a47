// Many seats come free at once, and the tickets are called several to a commit.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readWaiting } from '../../../actors/records/queue-index.ts';
import { readFrom } from '../../../actors/records/reads.ts';
import { inTeamsOf, open, playing, withGames } from './arenas.ts';

/** Parties of these sizes wait for bedwars in this order. Gives their leaders. */
async function queueOf({ report, enter, partyOf, queues }, sizes) {
  await report('bw-1', playing('full', 4, 4));
  const leaders = [];
  for (const [n, size] of sizes.entries()) {
    const names = Array.from({ length: size }, (_, i) => `P${n}-${i}`);
    leaders.push(size === 1 ? await enter(names[0]) : (await partyOf(...names))[0]);
    expect((await queues(leaders[n])).status).toBe(202);
  }
  return leaders;
}

async function seatsOf({ api }, players) {
  const { body } = await api.lookUp({ ids: players.map(({ id }) => id) });
  const found = players.map(({ id }) => body.players.find((player) => player.id === id));
  return found.map(({ arena, team }) => arena && [arena, team]);
}

test('forty solo players are called to their duels in order, in two commits', async () => {
  const net = await withGames({}, { size: 1, runsTimers: false });
  const players = await queueOf(net, Array(41).fill(1));
  let commits = 0;
  await net.served();
  net.replicas[0].dispatcher.on('committed', (tx) => {
    if (tx.kinds.some(({ name }) => name === 'ticket')) commits++;
  });

  await net.report('bw-1', ...Array.from({ length: 20 }, (_, i) => open(`duel-${10 + i}`, 2)));

  expect((await seatsOf(net, players)).map((seat) => seat?.[0])).toEqual(
    players.map((_, n) => (n < 40 ? `duel-${10 + Math.floor(n / 2)}` : undefined)),
  );
  expect([commits, await net.places(players[40]), await net.violations()]).toEqual([2, ['waiting 1'], []]);
});

test('a batch gives each ticket the arena and the team that it would get if it were called alone', async () => {
  async function seatsAfter(sizes, strangers, isAlone) {
    const net = await withGames({}, { size: 1, runsTimers: false });
    const [leaders, { dispatcher }] = [await queueOf(net, sizes), net.replicas[0]];
    const run = dispatcher.run.bind(dispatcher);
    if (isAlone)
      dispatcher.run = (plan, ...rest) => (/callBatch/.test(plan) ? Promise.resolve(false) : run(plan, ...rest));
    await net.report('bw-1', ...[...strangers, 0].map((count, i) => inTeamsOf(4, open(`a${i}`, 8, count))));
    return seatsOf(net, leaders);
  }
  const lists = [
    fc.array(fc.integer({ min: 1, max: 4 }), { minLength: 8, maxLength: 12 }),
    fc.array(fc.nat(7), { minLength: 1, maxLength: 4 }),
  ];
  const property = fc.asyncProperty(...lists, async (sizes, strangers) => {
    const seats = await seatsAfter(sizes, strangers, false);
    expect(seats).toEqual(await seatsAfter(sizes, strangers, true));
    expect(seats.filter(Boolean)).not.toEqual([]);
  });
  // In this example, two arenas become equally full.
  const examples = [
    [
      [4, 4, 3, 1, 1, 4, 1, 1],
      [1, 5],
    ],
  ];
  await fc.assert(property, { numRuns: Number(process.env.RUNS ?? 3), endOnFailure: true, examples });
}, 120_000);

test('a party whose lock is busy keeps no seats from the tickets before it', async () => {
  const net = await withGames({}, { size: 1, runsTimers: false });
  const [first, second, third] = await queueOf(net, [1, 1, 2]);
  const lock = net.keys.lock((await net.api.partyOf(third)).body.id);
  await net.served();
  await net.redis.set(lock, 'another replica');

  await net.api.report('bw-1', [open('a', 4)]);

  await expect.poll(async () => (await seatsOf(net, [first, second, third])).map(Boolean)).toEqual([true, true, false]);
  await net.redis.del(lock);
  await expect.poll(() => readFrom(net.replicas[0].store, readWaiting('bedwars'))).toEqual([]);
});
