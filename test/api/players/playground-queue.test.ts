import { expect, test } from 'vitest';
import { fitsAPhone } from '../../support/browser.ts';
import { playground } from './playground.ts';

/** Ada and Bo are a party, and stand in the queue behind the crowd. */
async function behindTheCrowd() {
  const hands = await playground();
  const { page, type, click, reads } = hands;
  const press = (name) => page.getByRole('button', { name }).click();
  await type('Ada', '/p Bo');
  await click('Bo', '[Accept]');
  await reads('Ada', 'Bo joined the party');
  await press('Bring a crowd');
  await page.getByRole('button', { name: 'Send the crowd home' }).waitFor();
  await click('Ada', 'Play');
  await reads('Bo', 'You are in the queue for skywars');
  const ticket = page.getByRole('region', { name: 'Queue' }).getByRole('listitem').filter({ hasText: 'Ada' });
  const game = async () => (await hands.net.api.get('/v1/games/skywars')).body;
  return { ...hands, press, ticket, game };
}

test('a party waits behind a crowd, moves up, lands on one team, and a member rejoins that team', {
  timeout: 90_000,
}, async () => {
  const { page, ticket, click, reads } = await behindTheCrowd();
  const place = async () => Number.parseInt(await ticket.innerText(), 10);
  const first = await place();
  expect(first).toBeGreaterThan(3);
  await page.reload();
  await ticket.waitFor();
  await fitsAPhone(page, 'playground-waiting');
  await expect.poll(place, { timeout: 30_000 }).toBeLessThan(first);

  const team = page.locator('.team').filter({ has: page.locator('.in-party', { hasText: 'Ada' }) });
  // A game lists its players in the order in which they arrive.
  const mates = async () => (await team.locator('.in-party').allTextContents()).sort();
  const teamMates = () => expect.poll(mates, { timeout: 45_000 });
  await teamMates().toEqual(['Bo', '★ Ada']);
  await ticket.waitFor({ state: 'detached' });
  const arena = page.getByRole('region').filter({ has: team });
  await expect.poll(() => arena.locator('.held').count()).toBe(0);
  await arena.getByRole('button', { name: 'Start the match' }).click();
  await arena.getByText('playing').waitFor();
  await fitsAPhone(page, 'playground-landed');

  await click('Bo', 'Disconnect');
  await teamMates().toEqual(['★ Ada']);
  await click('Bo', 'Log in');
  await click('Bo', '[Rejoin]');
  await reads('Bo', 'Taking you back to your match');
  await teamMates().toEqual(['Bo', '★ Ada']);
});

test('a crowd that goes home leaves no player, party or ticket behind, and the waiting party gets its seats', async () => {
  const { press, page, game, net } = await behindTheCrowd();

  await press('Send the crowd home');

  await page.getByText('nobody waits').waitFor();
  // They are listed in the order in which they arrive.
  const seated = async () => (await page.locator('#arenas .chip:not(.free)').allTextContents()).sort();
  await expect.poll(seated).toEqual(['Bo', '★ Ada']);
  await expect.poll(game).toMatchObject({ players: 2, waitingPlayers: 0 });
  await expect.poll(() => net.redis.zcard(net.keys.names)).toBe(2);
  expect(await net.redis.keys(net.keys.party('*'))).toHaveLength(1);
});
