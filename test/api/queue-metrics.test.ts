import getPort from 'get-port';
import { expect, test } from 'vitest';
import { MOST_GAMES_LABELLED } from '../../api/telemetry/queue-metrics.ts';
import { ownStore } from '../support/own-store.ts';
import { open, playing, withGames } from './games/arenas.ts';

async function scraped(env) {
  const port = await getPort({ host: '127.0.0.1' });
  const net = await withGames({ ...env, QUELEA_METRICS_LISTEN: `${port}` }, { size: 1, runsTimers: false });
  /** The series that have a game, without the histogram's buckets. */
  async function series() {
    const text = await (await fetch(`http://127.0.0.1:${port}/metrics`)).text();
    const lines = [...text.matchAll(/^quelea_(\w+(?<!_bucket))\{game=(.*)\} (.*)$/gm)];
    return Object.fromEntries(
      lines.map(([, name, labels, value]) => [`${name} ${labels.replaceAll('"', '')}`, +value]),
    );
  }
  return { ...net, series };
}

const gauges = (game, { players = 0, waiting = 0, parties = 0, wanted = 0, oldest = 0 }) => ({
  [`game_players ${game}`]: players,
  [`queue_waiting_players ${game}`]: waiting,
  [`queue_waiting_parties ${game}`]: parties,
  [`queue_arenas_wanted ${game}`]: wanted,
  [`queue_oldest_seconds ${game}`]: expect.closeTo(oldest, -1),
});

test('a game without a queue wants 0 arenas, and one that is scaled to zero wants enough for its queue', async () => {
  const { partyOf, enter, queues, report, advance, series } = await scraped();
  const [[ada], [di]] = [await partyOf('Ada', 'Bo', 'Cy'), await partyOf('Di', 'Ed')];
  const flo = await enter('Flo', { permissions: ['quelea.queue.priority'] });
  await report('bw-1', playing('a', 4, 4));
  await report('duels-1', open('a', 2, 1, 'duels'));
  expect(await series()).toEqual({ ...gauges('bedwars', { players: 4 }), ...gauges('duels', { players: 1 }) });

  for (const player of [ada, di, flo]) await queues(player);
  await report('bw-1');
  advance(20_000);

  expect(await series()).toEqual({
    ...gauges('bedwars', { waiting: 6, parties: 3, wanted: 2, oldest: 20 }),
    ...gauges('duels', { players: 1 }),
    'queue_tickets_ended_total bedwars,reason=placed': 0,
  });
});

test('a wait counts once, also if the party is turned away, and each ticket that ends counts with its reason', async () => {
  const { enter, queues, report, advance, series, served, places } = await scraped();
  const [ada, bo, cy] = [await enter('Ada'), await enter('Bo'), await enter('Cy')];
  await report('bw-1', playing('a', 1, 1));
  for (const player of [ada, bo, cy]) await queues(player);
  await bo.types('/party cancel');
  advance(20_000);

  await report('bw-1', open('a', 1));
  await cy.types('/party cancel');
  await ada.failsToReach('bw-1', 'refused');
  await served();
  await report('bw-2', open('a', 1));
  expect(await places(ada)).toEqual(['called 0']);
  await ada.movesTo('bw-2');
  await report('bw-2', open('a', 1, [ada]));

  expect(await series()).toEqual({
    ...gauges('bedwars', { players: 1 }),
    'queue_wait_seconds_count bedwars': 1,
    'queue_wait_seconds_sum bedwars': expect.closeTo(20, -1),
    'queue_tickets_ended_total bedwars,reason=placed': 1,
    'queue_tickets_ended_total bedwars,reason=cancelled': 2,
  });
});

test('a ticket that times out is counted', async () => {
  const { enter, queues, report, advance, series } = await scraped();
  const ada = await enter('Ada');
  await report('bw-1', playing('a', 1, 1));
  await queues(ada);
  advance(16 * 60_000);
  await report('bw-1', open('a', 1));

  expect(await series()).toEqual({ ...gauges('bedwars', {}), 'queue_tickets_ended_total bedwars,reason=timed-out': 1 });
});

test('a server that invents games gets a bounded number of series, and the game with a queue is among them', async () => {
  const { enter, queues, report, series } = await scraped();
  const ada = await enter('Ada');
  const names = Array.from({ length: MOST_GAMES_LABELLED + 3 }, (_, i) => `game${1000 + i}`);
  await report('many', ...names.map((game) => playing(game, 1, 1, game)));
  for (const game of names) await queues(ada, game);

  const all = await series();
  const count = (name) => Object.keys(all).filter((key) => key.startsWith(name)).length;
  expect([count('queue_arenas_wanted'), count('queue_tickets_ended_total game')]).toEqual([200, 200]);
  expect(all).toMatchObject({
    [`queue_arenas_wanted ${names.at(-1)}`]: 1,
    'queue_tickets_ended_total (other),reason=replaced': 2,
  });
});

test('a scrape reads no more for fifty tickets than for two', async () => {
  const { enter, queues, report, series, served, repaired, redis } = await scraped({
    REDIS_URI: (await ownStore()).uri,
  });
  await report('bw-1', playing('a', 1, 1));
  async function readsAfterQueueing(count) {
    for (let i = 0; i < count; i++) await queues(await enter(`P${count}_${i}`));
    await Promise.all([served(), repaired()]);
    await redis.config('RESETSTAT');
    const waiting = (await series())['queue_waiting_players bedwars'];
    return {
      waiting,
      reads: (await redis.info('commandstats')).match(/cmdstat_(get|zrangebylex|zlexcount):calls=\d+/g).sort(),
    };
  }

  const few = await readsAfterQueueing(2);
  expect(await readsAfterQueueing(48)).toEqual({ waiting: 50, reads: few.reads });
});
