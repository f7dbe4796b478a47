// What can be done to a cluster. Each fault lasts for about `ms`, where it has a length, and is over when it settles.
import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from '../../infra/redis.ts';
import { openLoop, rawRequest } from '../support/load.ts';
import { eventually, failOver, fillTo } from '../support/store-faults.ts';
import { until } from './audit.ts';
import { commitLate } from './late-commit.ts';
import { SENDER_PROXIES } from './senders.ts';

const CLOCK_STEPS_S = [60, -3600];

async function lockTokens({ redis, keys }) {
  const locks = await redis.keys(keys.lock('*'));
  return locks.length > 0 ? (await redis.mget(locks)).filter(Boolean) : [];
}

const allAreWell = ({ replicas }) =>
  eventually(async () => {
    const answers = await Promise.all(replicas.map(async ({ url }) => (await fetch(`${url}/health`)).json()));
    return answers.every(({ status, warnings }) => status === 'UP' && !warnings?.includes('store-full'));
  }, 'all replicas are UP, and their store has room');

/** Misspells one write, and not the first, of a commit that has an event. The store then stops the script there. */
function withBadWrite(request, random) {
  const [plan] = /"writes":\[\["SET".*?"XADD",\d+,"MAXLEN","~","\d+","\*","event"/.exec(request) ?? [];
  const verbs = [...(plan?.matchAll(/(?<=\],\[")[A-Z]+(?=",\d)/g) ?? [])];
  if (verbs.length === 0) return request;
  const at = request.indexOf(plan) + verbs[Math.floor(random() * verbs.length)].index;
  return `${request.slice(0, at)}Q${request.slice(at + 1)}`;
}

/** What needs no cable, and no single store. */
const commonFaults = (cluster, { proxyTimeoutMs, headers, send, senders }) => ({
  async kill(replica) {
    await replica.process.stop('SIGKILL');
    await replica.start();
  },
  async redeploy(replica) {
    await replica.process.stop('SIGTERM');
    await replica.start();
  },
  async freeze({ process: { child } }, ms) {
    // A freeze matters when it catches a command between its lock and its commit, so try until one does.
    for (let attempt = 1; attempt <= 50; attempt++) {
      child.kill('SIGSTOP');
      const held = await lockTokens(cluster);
      await sleep(40);
      if ((await lockTokens(cluster)).some((token) => held.includes(token))) break;
      child.kill('SIGCONT');
      await sleep(15);
    }
    await sleep(ms);
    child.kill('SIGCONT');
  },
  async overload({ port }, ms) {
    const line = { line: '/party' };
    const nextRequest = () => rawRequest('POST', `/v1/players/${crypto.randomUUID()}/commands`, line, headers);
    const results = await openLoop({ port, perSecond: 4000, ms: 1000 + ms, nextRequest });
    return results[503] ? undefined : 'without effect';
  },
  async 'proxies-cut-off'() {
    cluster.gateway = sleep(2 * proxyTimeoutMs);
    await cluster.gateway;
  },
  async 'proxy-dies'() {
    senders.silent = SENDER_PROXIES[0];
    const isDead = async () => (await cluster.redis.exists(cluster.keys.proxy(senders.silent))) === 0;
    await eventually(isDead, 'the proxy is declared dead').finally(() => {
      senders.silent = undefined;
    });
    await senders.roster(send, SENDER_PROXIES[0]);
  },
});

const singleStoreFaults = (cluster, { proxyTimeoutMs, headers, random, send }) => ({
  'late-commit': (replica) => commitLate(cluster, replica, headers, send),
  async cut({ cable }, ms) {
    cable.cut();
    await sleep(ms);
    cable.mend();
  },
  async jam({ cable }, ms) {
    cable.jam();
    await sleep(ms);
    cable.mend();
  },
  async 'restart-store'(_, ms) {
    await cluster.store.stop('SIGTERM');
    await sleep(ms / 2);
    await cluster.store.restart();
  },
  async failover(_, ms) {
    const [old, next] = [cluster.store, await cluster.newStore()];
    const cables = cluster.replicas.map(({ cable }) => cable);
    await failOver(old, next, cables);
    cluster.use(next);
    await allAreWell(cluster);
    await sleep(ms);
    // Whoever has stayed on the old primary would be freed by its end, so look first.
    const left = connect(old.uri);
    const strays = async () =>
      (await left.client('LIST')).split('\n').filter((line) => /flags=\w*b|cmd=(bzpopmin|xread|evalsha)/i.test(line));
    await eventually(async () => (await strays()).length === 0, 'no connection is left on the old primary').finally(
      () => left.disconnect(),
    );
    await old.stop();
  },
  async 'full-store'(_, ms) {
    const makeRoom = await fillTo(cluster.store, random() < 0.5 ? 0.97 : 1.3);
    await sleep(ms);
    await makeRoom();
    await allAreWell(cluster);
  },
  async 'torn-commit'() {
    const before = cluster.torn.length;
    const stop = () => cluster.replicas.map(({ cable }) => cable.edit(undefined));
    const spoilOne = (request) => {
      const edited = withBadWrite(request, random);
      if (edited !== request) stop();
      return edited;
    };
    // A commit that finds its reads changed, or its lock gone, never comes to its writes.
    for (let attempt = 1; cluster.torn.length === before; attempt++) {
      if (attempt > 10) throw new Error('No commit was torn');
      for (const { cable } of cluster.replicas) cable.edit(spoilOne);
      await until(() => cluster.torn.length > before, 3000).finally(stop);
    }
    // A replica that is killed before it has asked for the repair leaves that to its successor, which knows of no tear.
    await sleep(200);
  },
  async 'clock-step'(_, ms) {
    const step = (seconds) => cluster.replicas.map(({ cable }) => cable.setClockAhead(seconds));
    step(CLOCK_STEPS_S[Math.floor(random() * CLOCK_STEPS_S.length)]);
    await sleep(ms + proxyTimeoutMs);
    step(0);
  },
});

const clusterModeFaults = ({ store, keys: { root } }) => ({
  'planned-failover': () => store.switchOver(root),
  async 'primary-stops'(_, ms) {
    const bringBack = await store.losePrimary(root, 'SIGTERM');
    await sleep(ms);
    await bringBack();
  },
  'moved-slot': (_, ms) => store.moveSlot(root, () => sleep(ms)),
});

export const faultsOf = (cluster, parts) => ({
  ...commonFaults(cluster, parts),
  ...(cluster.keys.isCluster ? clusterModeFaults(cluster) : singleStoreFaults(cluster, parts)),
});
