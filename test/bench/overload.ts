import { setTimeout as sleep } from 'node:timers/promises';
import { Worker } from 'node:worker_threads';
import { openLoop, rawRequest } from '../support/load.ts';
import { withRig } from './rig.ts';
import { form, inRounds, median, openStreams, PROXIES, populate, quantile } from './workload.ts';

const PARTIES = 4000;
const ROUNDS = 5;

const WORKLOADS = {
  Typed: {
    chat: (_, { id }) => ['POST', `/v1/players/${id}/commands`, { line: '/party chat hi' }],
    listen: (server) => Promise.all(PROXIES.map((proxy) => server.listen(`/v1/proxies/${proxy}/directives`))),
  },
  REST: {
    chat: (partyId, { id }) => ['POST', `/v1/parties/${partyId}/chat`, { actorId: id, message: 'hi' }],
    listen: openStreams,
  },
};

/** As a container's CPU limit works: in each period, the process runs for its share of the time, and is then stopped. */
const PERIOD_MS = 100;

export async function overload(report, { seconds }) {
  for (const [name, workload] of Object.entries(WORKLOADS))
    await overloadWith(workload, seconds, (figure, ...rest) => report(`${name} overload: ${figure}`, ...rest));
}

export async function throttled(report, { seconds }) {
  for (const share of [0.25, 0.1])
    await overloadWith(
      WORKLOADS.Typed,
      seconds,
      (figure, ...rest) => report(`Overload on ${share} cores: ${figure}`, ...rest),
      share,
    );
}

/** Gives a function that ends the limit. A thread keeps the times, since the load would make timers late. */
function limitCpu({ pid }, share) {
  const workerData = { pid, runMs: share * PERIOD_MS, periodMs: PERIOD_MS };
  const worker = new Worker(new URL('cpu-limit.js', import.meta.url), { workerData, execArgv: [] });
  return () => worker.terminate().then(() => process.kill(pid, 'SIGCONT'));
}

/** Chat in many parties: first as much as a replica can take, and then three times that, without waiting for answers. */
const overloadWith = ({ chat, listen }, seconds, report, cpuShare = 1) =>
  withRig(async (rig) => {
    const server = await rig.replica({ QUELEA_PROXY_TIMEOUT: '5s' });
    const players = await populate(rig, server, 2 * PARTIES, 1000);
    const chats = [];
    for (let i = 0; i < PARTIES; i++) {
      const id = await form(server.send, players.slice(2 * i, 2 * i + 2));
      chats.push(chat(id, players[2 * i]));
    }
    await listen(server);

    let sent = 0;
    async function flatOutPerSecond(ms) {
      const [before, over] = [sent, performance.now() + ms];
      const client = async () => {
        while (performance.now() < over) await server.send(...chats[sent++ % PARTIES]);
      };
      await Promise.all(Array.from({ length: 32 }, client));
      return ((sent - before) * 1000) / ms;
    }
    const headers = () => ({ authorization: rig.authorization, 'idempotency-key': crypto.randomUUID() });
    const nextRequest = () => rawRequest(...chats[sent++ % PARTIES], headers());
    // A sender who is told to slow down gets a 200 too, so count the lines that the store has kept.
    const linesKept = async () => Number(/cmdstat_rpush:calls=(\d+)/.exec(await rig.redis.info('commandstats'))[1]);
    const [served, refused, unanswered, losses] = [[], [], [], []];
    async function run() {
      const [capacity, before, ms] = [await flatOutPerSecond(3000), await linesKept(), (seconds * 1000) / ROUNDS];
      const load = openLoop({ port: server.port, perSecond: 3 * capacity, ms, nextRequest });
      // Commands that are served after the load has ended do not count.
      const [results, after] = await Promise.all([load, sleep(ms).then(linesKept)]);
      served.push(results[200] ?? results[202] ?? []);
      refused.push(results[503] ?? [0]);
      unanswered.push(results[0] ?? []);
      losses.push(100 - (100 * (after - before) * 1000) / ms / capacity);
      return { capacity };
    }
    await flatOutPerSecond(5000);
    if (cpuShare < 1) rig.onEnd(limitCpu(server, cpuShare));
    // The limit takes a moment to start.
    await flatOutPerSecond(1000);
    const medianOf = await inRounds(ROUNDS, { run });

    report(
      'capacity',
      medianOf(({ run }) => run.capacity),
      '/s',
    );
    report('capacity lost, at three times as much', median(losses), '%', cpuShare < 1 ? 40 : 30);
    report('  in the worst round', Math.max(...losses), '%');
    report('a served command, p99', quantile(served.flat(), 0.99), 'ms');
    report('the slowest refusal', quantile(refused.flat(), 1), 'ms', 1000);
    report('requests without an answer', unanswered.flat().length, '', 0);
    report('parties lost', PARTIES - (await rig.redis.scard('quelea:q:parties')), '', 0);
  });
