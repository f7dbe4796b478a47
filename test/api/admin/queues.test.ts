import { expect, test } from 'vitest';
import { fitsAPhone, openPage, rowsOf } from '../../support/browser.ts';
import { open, playing, withGames } from '../games/arenas.ts';

test("an operator sees what waits for each game, and a player's ticket", async () => {
  const { partyOf, enter, queues, report, replicas } = await withGames({}, { size: 1 });
  const [[ada, bo], di] = [await partyOf('Ada', ['Bo', { server: 'bw-1' }], 'Cy'), await enter('Di')];
  const page = await openPage('about:blank');
  async function ticketOf(name) {
    await page.goto(`${replicas[0].url}/admin?q=${name}`);
    return page
      .getByLabel('Found')
      .getByRole('listitem')
      .getByText(/queue|ticket/)
      .allInnerTexts();
  }
  const inQueue = (rest) => [
    expect.stringMatching(`^Joined the queue for bedwars \\d+ s ago, and is at place ${rest}$`),
  ];
  await report('bw-1', playing('a', 3, [bo]));
  expect(await ticketOf('Di')).toEqual([]);

  for (const player of [ada, di]) await queues(player);
  expect(await ticketOf('Di')).toEqual(inQueue('2.'));
  expect(await ticketOf('Cy')).toEqual(inQueue('1. The ticket waits for Bo.'));
  expect((await rowsOf(page.getByRole('region', { name: 'Arenas' }))).slice(0, 2)).toEqual([
    'Game Arenas Free seats Waiting players Waiting parties Arenas wanted',
    'bedwars 1 0 4 2 2',
  ]);
  await fitsAPhone(page, 'admin-queue');

  await queues(ada, 'bedwars', { now: true });
  expect(await ticketOf('Bo')).toEqual(inQueue('1. It asks for no seat for this player.'));
  await report('bw-2', open('a', 3));
  expect(await ticketOf('Di')).toEqual(['Has a ticket that is called to bedwars.']);
});
