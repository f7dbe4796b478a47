// The pretend network plays against the real command path and store, on a clock that the seed controls.
// For other or longer runs: SEED=1 PLACEMENTS=20000 npx vitest run simulation/arenas
import { expect, test } from 'vitest';
import { PretendNetwork } from '../pretend/network.ts';
import { Totals } from '../pretend/totals.ts';
import { network } from '../support/network.ts';
import { ownStore } from '../support/own-store.ts';
import { Agenda } from './agenda.ts';
import { SteppedService } from './stepped-service.ts';

/** A long run is many short ones with one seed each, so that a violation is soon seen again. */
const PLACEMENTS_PER_SEED = 400;
const FIRST_SEED = Number(process.env.SEED ?? 1);
const PLACEMENTS = Number(process.env.PLACEMENTS ?? PLACEMENTS_PER_SEED);

async function playEvening(net, seed) {
  const agenda = new Agenda(Date.now());
  const service = new SteppedService(agenda);
  await service.start(net);
  const leaseMs = service.replica.settings.proxyTimeoutMs;
  const pretend = new PretendNetwork({ seed, clock: agenda, service, reportEveryMs: 15_000, leaseMs });
  await agenda.run(async () => {
    await pretend.open();
    pretend.play();
    await pretend.until(() => pretend.placements >= PLACEMENTS_PER_SEED, 3_600_000);
    await pretend.finish();
  });
  await service.close();
  await net.redis.flushall();
  return pretend;
}

test('with late reports, fickle players and failing servers, no arena is overbooked, no party split, no promise unkept, and no ticket lost or passed over', {
  timeout: Math.max(PLACEMENTS, PLACEMENTS_PER_SEED) * 500,
}, async () => {
  // A hash with long values would list its fields in an order that differs from one Redis process to the next.
  const store = await ownStore({ config: ['hash-max-ziplist-value 100000'] });
  const net = await network({ REDIS_URI: store.uri, QUELEA_QUEUE_TIMEOUT: '2m' }, { size: 0, runsTimers: false });
  const totals = new Totals();
  for (let seed = FIRST_SEED; totals.placements < PLACEMENTS; seed++) {
    const pretend = await playEvening(net, seed);
    totals.add(pretend);
    for (const { text } of pretend.judge.violations) console.log(`SEED=${seed} ${text}\n`);
    expect(pretend.placements).toBeGreaterThanOrEqual(PLACEMENTS_PER_SEED);
  }

  if (process.env.PLACEMENTS) console.log(totals.describe());
  expect(totals.violations).toEqual({});
  expect(totals.missing).toEqual([]);
});
