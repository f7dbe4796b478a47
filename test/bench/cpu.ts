// What a command costs the replica's process, threads and garbage collection included.
import { startCollector } from '../support/collector.ts';
import { usedBytes, withRig } from './rig.ts';
import { emptyRequest, flatOut, inRounds, openStreams, PROXIES, partyLives, populate, warmUp } from './workload.ts';

const ROUND_MS = 2500;

/** A replica with a network and a store of its own, so that no other replica's events or timers fall on it. */
async function contestant(rig, { env, players = 10_000, streams = 1 } = {}) {
  const server = await rig.replica(env);
  const empty = await usedBytes(rig.redis);
  const play = partyLives(await populate(rig, server, players));
  const storeBytes = (await usedBytes(rig.redis)) - empty;
  const heard = { events: 0 };
  const count = (chunk) => {
    for (let at = chunk.indexOf('\nevent: '); at >= 0; at = chunk.indexOf('\nevent: ', at + 1)) heard.events++;
  };
  await openStreams(server, PROXIES.slice(0, 1), count);
  await openStreams(server, PROXIES.slice(1, streams));

  await warmUp(server, play);
  async function run() {
    const before = heard.events;
    const result = await flatOut(server, play, ROUND_MS);
    return { ...result, events: (heard.events - before) / result.count };
  }
  return Object.assign(run, { server, storeBytes });
}

const against = (rig, other, measure) =>
  withRig(async (second) => measure(await contestant(rig), await contestant(second, other)));

export const cpu = (report, { rounds }) =>
  withRig(async (rig) => {
    const [baseline, quelea] = [await rig.baseline(), await contestant(rig)];
    await warmUp(baseline, emptyRequest);
    const median = await inRounds(rounds, { empty: () => flatOut(baseline, emptyRequest, ROUND_MS), quelea });
    report(
      'CPU per baseline request',
      median(({ empty }) => empty.cpuUs),
      'µs',
    );
    report(
      'CPU per command, one stream',
      median(({ quelea }) => quelea.cpuUs),
      'µs',
    );
    report(
      'CPU per command / baseline',
      median(({ empty, quelea }) => quelea.cpuUs / empty.cpuUs),
      '×',
      2,
    );
    report(
      'Commands a second, flat out',
      median(({ quelea }) => quelea.perSecond),
    );
  });

export const streams = (report, { rounds }) =>
  withRig((rig) =>
    against(rig, { streams: 20 }, async (one, twenty) => {
      const median = await inRounds(rounds, { one, twenty });
      report(
        'CPU per command, 20 streams / one',
        median(({ one, twenty }) => twenty.cpuUs / one.cpuUs),
        '×',
      );
      report(
        'CPU per delivery to one more stream',
        median(({ one, twenty }) => (twenty.cpuUs - one.cpuUs) / 19 / twenty.events),
        'µs',
      );
    }),
  );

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
