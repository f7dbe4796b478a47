import { expect, test } from 'vitest';
import { outcome } from '../support/client.ts';
import { ada, bo, cy, network } from '../support/network.ts';

test('a check finds nothing if a player accepts an invite right after any read of them', async () => {
  for (let nth = 1; ; nth++) {
    const net = await network({}, { runsTimers: false });
    const [party, [{ store }, other]] = [await net.party(ada, bo), net.replicas];
    await net.online(cy);
    await net.api.invite(ada, cy);
    const read = store.read.bind(store);
    let reads = 0;
    store.read = async (ops) => {
      const reading = await read(ops);
      const isOfCy = ops.some(([verb, key]) => verb === 'HGETALL' && key === net.keys.player(cy.id));
      if (isOfCy && ++reads === nth) expect(await outcome(other.api.accept(cy, party))).toBe(200);
      return reading;
    };

    expect(await net.violations()).toEqual([]);
    if (reads < nth) return;
  }
});
