// What a command costs the replica's process, threads and garbage collection included.
import { startCollector } from '../support/collector.ts';
import { imageOptions, storeCpuUs, usedBytes, withRig, withRigs } from './rig.ts';
import { pluginNetwork } from './typed-workload.ts';
import {
  emptyRequest,
  flatOut,
  inRounds,
  openStreams,
  PROXIES,
  paced,
  partyLives,
  populate,
  times,
  warmUp,
} from './workload.ts';

const ROUND_MS = 2500;
const LEISURELY = 500;
/** Four times the usual number of parties that act at once. Reports wait longer, so more of them share a request. */
const BACKED_UP = 128;

/** A replica with a network and a store of its own, so that no other replica's events or timers fall on it. */
async function contestant(rig, { env, main, players = 10_000 } = {}) {
  const server = await rig.replica(env, main);
  const empty = await usedBytes(rig.redis);
  const play = partyLives(await populate(rig, server, players));
  const storeBytes = (await usedBytes(rig.redis)) - empty;
  const run = Object.assign(() => flatOut(server, play, ROUND_MS), { server, play, storeBytes, events: 0 });
  await openStreams(server, PROXIES.slice(0, 1), (chunk) => {
    for (let at = chunk.indexOf('\nevent: '); at >= 0; at = chunk.indexOf('\nevent: ', at + 1)) run.events++;
  });
  await warmUp(server, play);
  return run;
}

/** Far from flat out, little is batched, and caches are cold. */
async function atLeisure(server, play) {
  const [requests, cpuUs] = [server.requests, await server.cpuUs()];
  await paced(server, play, LEISURELY, 2 * ROUND_MS);
  const count = server.requests - requests;
  return { count, cpuUs: ((await server.cpuUs()) - cpuUs) / count };
}

const against = (rig, other, measure) =>
  withRig(async (second) => measure(await contestant(rig), await contestant(second, other)));

/** Its figures are for one action of a player, however many requests those take. */
async function typedContestant(rig, { main, batches } = {}) {
  const server = await rig.replica({}, main);
  const network = await pluginNetwork(rig, server, { batches });
  await warmUp(server, network.play);
  return async (parties = undefined) => {
    const before = network.actions;
    const { count: requests, cpuUs, perSecond } = await flatOut(server, network.play, ROUND_MS, parties);
    const count = network.actions - before;
    return {
      count,
      cpuUs: (cpuUs * requests) / count,
      perSecond: (perSecond * count) / requests,
      perRequest: count / requests,
    };
  };
}

const withStoreCpu =
  ({ redis }, run) =>
  async () => {
    const [before, result] = [await storeCpuUs(redis), await run()];
    return { ...result, storeUs: ((await storeCpuUs(redis)) - before) / result.count };
  };

export const cpu = (report, { rounds }) =>
  withRigs(3, async ([rig, second, third]) => {
    const [baseline, tuned] = [await rig.baseline(), await rig.baseline(imageOptions())];
    for (const each of [baseline, tuned]) await warmUp(each, emptyRequest);
    const typed = await typedContestant(second, { batches: true });
    const medianOf = await inRounds(rounds, {
      empty: () => flatOut(baseline, emptyRequest, ROUND_MS),
      tuned: () => flatOut(tuned, emptyRequest, ROUND_MS),
      Typed: withStoreCpu(second, typed),
      'Typed, backed up': withStoreCpu(second, () => typed(BACKED_UP)),
      'Typed, no batches': withStoreCpu(third, await typedContestant(third)),
      REST: withStoreCpu(rig, await contestant(rig)),
    });
    const baselineUs = medianOf(({ empty }) => empty.cpuUs);
    report('Baseline: CPU per request', baselineUs, 'µs');
    report(
      "  with our image's Node options",
      medianOf((round) => round.tuned.cpuUs),
      'µs',
    );
    for (const [name, target] of [['Typed', 2], ['Typed, backed up', 2], ['Typed, no batches'], ['REST', 2]]) {
      const figure = (field) => medianOf((round) => round[name][field]);
      report(`${name}: CPU per action`, figure('cpuUs'), 'µs');
      report(`${name}: CPU per action / baseline`, figure('cpuUs') / baselineUs, '×', target);
      report(`${name}: CPU per action at the store`, figure('storeUs'), 'µs');
      report(`${name}: actions a second, flat out`, figure('perSecond'));
      if (figure('perRequest') > 1) report(`${name}: actions in a request`, figure('perRequest'));
    }
  });

export const streams = (report) =>
  withRig(async (rig) => {
    const quelea = await contestant(rig);
    const withMore = (count) => async () => {
      const [closers, events] = [await times(count, () => quelea.server.listen('/v1/events')), quelea.events];
      const result = await atLeisure(quelea.server, quelea.play);
      for (const close of closers) close();
      return { ...result, events: (quelea.events - events) / result.count };
    };
    const median = await inRounds(3, { one: withMore(0), twenty: withMore(19) });
    report(
      `CPU per command at ${LEISURELY} a second, one stream`,
      median(({ one }) => one.cpuUs),
      'µs',
    );
    report(
      'The same with 20 streams',
      median(({ twenty }) => twenty.cpuUs),
      'µs',
    );
    report(
      'CPU per delivery to one more stream',
      median(({ one, twenty }) => (twenty.cpuUs - one.cpuUs) / 19 / twenty.events),
      'µs',
    );
  });

export const scale = (report, { rounds }) =>
  withRig((rig) =>
    against(rig, { players: 100_000 }, async (small, large) => {
      report('Store memory, 100,000 players / 10,000', large.storeBytes / small.storeBytes, '×');
      const median = await inRounds(rounds, { small, large });
      report(
        'CPU per command, 100,000 players / 10,000',
        median(({ small, large }) => large.cpuUs / small.cpuUs),
        '×',
        1.2,
      );
      report(
        'Replica heap, 100,000 players / 10,000',
        (await large.server.memory()).heapUsed / (await small.server.memory()).heapUsed,
        '×',
        1.2,
      );
    }),
  );

export const telemetry = (report, { rounds }) =>
  withRig(async (rig) => {
    const collector = await startCollector({ keeps: false });
    rig.onEnd(collector.stop);
    const metricsEnv = { ...collector.metricsEnv, QUELEA_METRICS_OTLP_STEP: '5s' };
    await against(rig, { env: metricsEnv }, (off, metrics) =>
      withRig(async (third) => {
        const median = await inRounds(rounds, {
          off,
          metrics,
          both: await contestant(third, { env: { ...metricsEnv, ...collector.tracesEnv } }),
        });
        report(
          'CPU per command, metrics on / off',
          median(({ off, metrics }) => metrics.cpuUs / off.cpuUs),
          '×',
        );
        report(
          'CPU per command, metrics and every trace on / off',
          median(({ off, both }) => both.cpuUs / off.cpuUs),
          '×',
        );
      }),
    );
  });

/** Another build, such as the last release or one without some optimisation, takes turns with this one. */
export async function compare(report, { rounds, main }) {
  if (!main) return;
  for (const [name, start] of Object.entries({ 'Typed, no batches': typedContestant, REST: contestant })) {
    const ratio = (first, second) =>
      withRig((one) =>
        withRig(async (two) => {
          const median = await inRounds(rounds, { a: await start(one, first), b: await start(two, second) });
          return median(({ a, b }) => a.cpuUs / b.cpuUs);
        }),
      );
    // Whichever starts first measures some 6% higher, so each starts first once.
    const both = Math.sqrt((await ratio({}, { main })) / (await ratio({ main }, {})));
    report(`${name}: CPU per action / the other build`, both, '×');
  }
}
