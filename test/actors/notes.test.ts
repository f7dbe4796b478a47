import { expect, test } from 'vitest';
import { keepNote, readNote } from '../../actors/records/notes.ts';
import { keepPastVersion, readPastVersion } from '../../actors/records/past-versions.ts';
import { readFrom } from '../../actors/records/reads.ts';
import { network } from '../support/network.ts';

const HOUR_MS = 3_600_000;

async function withStore() {
  const net = await network({}, { size: 1, runsTimers: false });
  const [{ store }] = net.replicas;
  return { ...net, write: (writes) => store.commit({ writes }), read: (reads) => readFrom(store, reads) };
}

test('a note that has expired is not read, and goes with the next note in its hash', async () => {
  const { keys, redis, write, read } = await withStore();
  const keep = (id, now) => keepNote(keys, 'missed', id, `about ${id}`, { now, keptMs: HOUR_MS });
  const [[, key]] = keep('first', 0);
  let neighbour = 0;
  while (keep(`${neighbour}`, 0)[0][1] !== key) neighbour++;

  await write(keep('first', Date.now() - 2 * HOUR_MS));
  expect([await read(readNote('missed', 'first')), await redis.hlen(key)]).toEqual([undefined, 1]);
  await write(keep(`${neighbour}`, Date.now()));
  expect([await read(readNote('missed', `${neighbour}`)), await redis.hlen(key)]).toEqual([`about ${neighbour}`, 1]);
  await write(keep('first', Date.now()));
  expect(await redis.hlen(key)).toBe(2);
});

test("a player's past version is the highest, also of one that release 0.2.0 has stored", async () => {
  const { keys, redis, write, read } = await withStore();
  for (const version of [9, 12, 3]) await write(keepPastVersion(keys, 'ada', version, Date.now(), HOUR_MS));
  expect(await read(['ada', 'bo'].map(readPastVersion))).toEqual([12, 0]);

  await redis.zadd(`${keys.root}past:ada`, 20, 'v');
  expect(await read(readPastVersion('ada'))).toBe(20);
});
