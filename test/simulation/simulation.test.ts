// Random commands, and timers that ring late, twice and out of order, through the real command path and store.
// The clock stands still between steps, so a seed gives the same run again: SEED=123 npx vitest run simulation
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { EVENTS } from '../../machines/party/events.ts';
import { RIGHTS } from '../../machines/party/roles.ts';
import { network } from '../support/network.ts';
import { ownStore } from '../support/own-store.ts';
import { World } from './world.ts';

const SEED = Number(process.env.SEED ?? 20_261_231);
const RUNS = Number(process.env.RUNS ?? 25);

const WEIGHTS = {
  ...{ login: 6, disconnect: 3, roster: 1, proxyDies: 1, wait: 4, ring: 5, rename: 1, move: 3, moveFailed: 2 },
  ...{ create: 1, invite: 8, accept: 8, deny: 1, join: 3, request: 4, approve: 4, reject: 1, leave: 2 },
  ...{ kick: 2, promote: 2, disband: 1, makePublic: 3, makePrivate: 1, warp: 1, chat: 1 },
  ...{ revoke: 2, kickAway: 1, mod: 3, demote: 1, allInvite: 1, mute: 1, go: 1, typed: 8 },
  ...{ hide: 2, staffMute: 1, staffRemove: 1, staffDisband: 1 },
  ...{ play: 7, arrive: 5, match: 3, withdraw: 1, queue: 5, cancel: 1, rejoin: 1 },
};
const step = fc.record({
  type: fc.oneof(...Object.entries(WEIGHTS).map(([type, weight]) => ({ weight, arbitrary: fc.constant(type) }))),
  a: fc.nat(1023),
  b: fc.nat(1023),
});

test('the simulation has every command', () =>
  expect(Object.keys(WEIGHTS)).toEqual(expect.arrayContaining(Object.keys(RIGHTS))));

test('whatever happens, the store and the events tell one sound story, and in the end nothing is left', {
  timeout: RUNS * 10_000,
}, async () => {
  const net = await network(
    {
      // Each step checks the whole store.
      REDIS_URI: (await ownStore()).uri,
      QUELEA_PARTY_MAX_SIZE: '3',
      QUELEA_PARTY_PUBLIC_MAX_SIZE: '4',
      QUELEA_PARTY_ALONE_TIMEOUT: '3m',
      QUELEA_PARTY_ALONE_WARNING: '2m',
    },
    { size: 0, runsTimers: false },
  );
  const [seenTypes, seenResults] = [new Set(), new Set()];
  const run = fc.asyncProperty(
    fc.constantFrom('0s', '20s', ''),
    fc.array(step, { maxLength: 190, size: 'max' }),
    async (grace, steps) => {
      const world = new World();
      await world.start(net, grace);
      try {
        await world.check();
        for (const next of steps) {
          await world.take(next);
          await world.check();
        }
        await world.runDown();
        for (const type of world.replay.types) seenTypes.add(type);
        for (const result of Object.keys(world.games.results)) seenResults.add(result);
      } finally {
        await world.replica.close();
        await net.redis.flushall();
      }
    },
  );

  await fc.assert(run, {
    seed: SEED,
    numRuns: RUNS,
    unbiased: true,
    interruptAfterTimeLimit: RUNS * 8000,
    markInterruptAsFailure: true,
  });

  // A run that never got anywhere would prove nothing.
  expect([...seenResults]).toEqual(expect.arrayContaining(['party', 'alone', 'no-room', 'unknown-game']));
  expect([...seenTypes].sort()).toEqual(
    Object.keys(EVENTS)
      // That one needs a party of over 100.
      .filter((type) => EVENTS[type].visibility === 'public' && type !== 'party.members-changed')
      .sort(),
  );
});
