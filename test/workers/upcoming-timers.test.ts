import { expect, onTestFinished, test, vi } from 'vitest';
import { periodTimerOf } from '../../infra/upcoming-timers.ts';
import { handleTimer } from '../../workers/handle-timer.ts';
import { open, playing, withGames } from '../api/games/arenas.ts';
import { fireTimers, setUpcoming } from '../support/timers.ts';

async function atThePeak(env) {
  const net = await withGames(env, { size: 1 });
  await net.report('bw-1', playing('a', 4, 4));
  await net.repaired();
  const [{ timers }] = net.replicas;
  return {
    ...net,
    ...net.replicas[0],
    api: net.api,
    listed: async () => (await net.redis.zrange(net.keys.upcoming, 0, -1)).map((entry) => entry.split('\t')[0]).sort(),
    jobCounts: () =>
      Promise.all(['move-timeout', 'seat-hold', 'ticket'].map((kind) => timers.queues[kind].getDelayedCount())),
  };
}

/** So that no period ends during the test. */
function stoppedClock() {
  const now = Date.now();
  const spy = vi.spyOn(Date, 'now').mockReturnValue(now);
  onTestFinished(() => spy.mockRestore());
  return now;
}

test('a ticket, a move and a seat that end in time never get a job, however their server is spelt', async () => {
  const { partyOf, queues, report, listed, jobCounts, violations } = await atThePeak();
  const [ada, bo] = await partyOf('Ada', 'Bo');
  await queues(ada);
  expect([await listed(), await jobCounts(), await violations()]).toEqual([['ticket'], [0, 0, 0], []]);

  await report('bw-1', open('a', 4));
  expect([await listed(), await jobCounts(), await violations()]).toEqual([
    ['move-timeout', 'seat-hold'],
    [0, 0, 0],
    [],
  ]);

  for (const player of [ada, bo]) await player.movesTo('bw-1');
  await report('BW-1', open('a', 4, [ada, bo]));
  expect([await listed(), await jobCounts(), await violations()]).toEqual([[], [0, 0, 0], []]);
});

test('a timer that is not cancelled gets its job, and fires at its deadline', async () => {
  const { enter, queues, heard, listed, redis, keys } = await atThePeak({ QUELEA_QUEUE_TIMEOUT: '5s' });
  const since = Date.now();
  await queues(await enter('Ada'));
  await heard();
  expect(await listed()).toEqual(['ticket']);

  await expect.poll(() => redis.exists(keys.line('bedwars')), { timeout: 15_000 }).toBe(0);

  expect(Date.now() - since).toBeGreaterThanOrEqual(5000);
  expect([await heard(), await listed()]).toEqual([{ Ada: [expect.stringMatching(/bedwars/)] }, []]);
});

test("a period's job takes all timers of its period, in pages, and no others, whatever else is listed", async () => {
  const { timers, store, redis, keys, listed, jobCounts } = await atThePeak();
  const now = stoppedClock();
  const ticketTimer = (id, at) => ({ timer: { kind: 'ticket', id: `${id}_${at}` }, subject: `${id}`, at });
  const inPeriod = Array.from({ length: 450 }, (_, n) => ticketTimer(n, now + 60_000));
  const others = [ticketTimer('earlier', now + 58_000), ticketTimer('later', now + 62_000)];
  await store.commit(await timers.setAll([...inPeriod, ...others], now, false));
  await redis.zadd(keys.upcoming, now + 60_000, 'rubbish', now + 60_000, 'later-kind\ta_1\ta');

  await timers.setUpcoming(periodTimerOf(now + 60_000).subject);

  expect([await listed(), await jobCounts()]).toEqual([
    ['ticket', 'ticket'],
    [0, 0, 450],
  ]);
});

test.each([
  ['is running', (queue, id, redis) => redis.set(`${queue.toKey(id)}:lock`, 'a worker')],
  ['has ended', (queue, id) => queue.remove(id)],
])('no timer is listed in a period whose job %s, though the replica has added that job', async (_, happen) => {
  const { timers, store, redis, listed } = await atThePeak();
  const now = stoppedClock();
  const list = async (id) =>
    store.commit(await timers.setAll([{ timer: { kind: 'ticket', id }, subject: id, at: now + 60_000 }], now, false));
  expect(await list('a_1')).toEqual({ status: 'committed' });

  await happen(timers.queues.upcoming, periodTimerOf(now + 60_000).timer.id, redis);

  expect([await list('b_1'), await listed()]).toEqual([{ status: 'changed' }, ['ticket']]);
});

test("a ticket gets its own job if its period's job is missing at the commit", async () => {
  const { enter, queues, timers, listed, jobCounts, violations } = await atThePeak();
  timers.queues.upcoming.add = async () => {};

  expect((await queues(await enter('Ada'))).body).toMatchObject({ state: 'waiting' });

  expect([await listed(), await jobCounts(), await violations()]).toEqual([[], [0, 0, 1], []]);
});

test.each([
  ["a period's job", ({ timers }) => timers.queues.upcoming.drain(true)],
  ['the list', ({ redis, keys }) => redis.set(keys.upcoming, 'not a sorted set')],
])('after %s is lost, a repair gives its timers their own jobs', async (_, lose) => {
  const net = await atThePeak();
  await net.queues(await net.enter('Ada'));

  await lose(net);

  expect(await net.violations()).toContainEqual(expect.stringMatching(/lacks a timer \(ticket\)/));
  expect((await net.checker.repair()).remaining.messages).toEqual([]);
  expect(await net.jobCounts()).toEqual([0, 0, 1]);
});

test.each([-3_600_000, 60_000])(
  "listed timers keep their times when the store's clock steps by %i ms",
  async (stepMs) => {
    const { timers, store, advance } = await atThePeak();
    const now = stoppedClock();
    async function list(id, inMs) {
      const storeNow = Math.round(store.roughNow);
      const due = { timer: { kind: 'ticket', id }, subject: id, at: storeNow + inMs };
      await store.commit(await timers.setAll([due], storeNow, false));
    }
    await list('a_1', 90_000);
    advance(stepMs);
    await list('b_1', 30_000);

    const delaysIn = async (kind) => (await timers.queues[kind].getDelayed()).map(({ delay }) => delay).sort();
    expect(await delaysIn('upcoming')).toEqual([30_000, 90_000].map((inMs) => periodTimerOf(now + inMs).at - now));
    await setUpcoming({ timers });
    expect(await delaysIn('ticket')).toEqual([30_000, 90_000]);
  },
);

test("a command gets through while its ticket's job runs on another replica, and waits for the party's lock", async () => {
  const net = await atThePeak();
  const [[ada], other] = [await net.partyOf('Ada', 'Bo'), await net.addReplica()];
  await net.queues(ada);
  net.advance(27_000);
  await net.report('bw-1', open('a', 4));
  const commit = net.store.commit.bind(net.store);
  net.store.commit = async (changes) => {
    const jobs = await net.timers.queues.ticket.getDelayed();
    if (jobs.length === 0 || !changes.fences?.length) return commit(changes);
    const key = net.timers.queues.ticket.toKey(jobs[0].id);
    if (!changes.expects.some(([[, each]]) => each === key)) return commit(changes);
    net.store.commit = commit;
    await net.redis.set(`${key}:lock`, 'a worker');
    void handleTimer(other, { kind: 'ticket', id: jobs[0].id }, jobs[0].data.subject).then(() =>
      net.redis.del(`${key}:lock`),
    );
    return commit(changes);
  };

  await ada.failsToReach('bw-1', 'unreachable');

  expect(net.store.commit).toBe(commit);
  expect([await net.places(ada), await net.violations()]).toEqual([['waiting 1'], []]);
});

test("a ticket's timer that is due at once is not lost, though its job runs before two commits in a row", async () => {
  const net = await atThePeak();
  const { enter, queues, report, advance, store, timers, places, violations } = net;
  const ada = await enter('Ada');
  await queues(ada);
  await report('bw-1', open('a', 4));
  const [commit, statuses] = [store.commit.bind(store), []];
  store.commit = async (changes) => {
    if (!changes.expects?.some(([[, key]]) => key.startsWith(timers.queues.ticket.toKey('')))) return commit(changes);
    if (statuses.length < 2)
      await expect.poll(() => timers.queues.ticket.getJobCountByTypes('delayed', 'waiting', 'active')).toBe(0);
    const committed = await commit(changes);
    statuses.push(committed.status);
    return committed;
  };

  advance(31_000);
  await fireTimers(net, 'seat-hold');

  await expect.poll(() => statuses.slice(0, 3)).toEqual(['changed', 'changed', 'committed']);
  await expect.poll(() => places(ada)).not.toEqual([expect.stringMatching(/called/)]);
  expect(await violations()).toEqual([]);
});
