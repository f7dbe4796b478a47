import { expect, test } from 'vitest';
import { DOCUMENT_YAML, OPERATIONS } from '../../api/document.ts';
import { openPage } from '../support/browser.ts';
import { ada, bo, network } from '../support/network.ts';

test('the API can be browsed and tried, with nothing from other hosts', async () => {
  const { replicas } = await network({}, { size: 1 });
  const page = await openPage(`${replicas[0].url}/swagger`);

  await expect.poll(() => page.locator('.opblock').count()).toBe(OPERATIONS.size);
  await page.locator('#operations-health-getHealth .opblock-summary-control').click();
  await page.getByRole('button', { name: 'Try it out' }).click();
  await page.getByRole('button', { name: 'Execute' }).click();
  expect(await page.locator('.live-responses-table pre').first().textContent()).toContain('"UP"');
});

test('the API document is also where the Java backend has it, without a token', async () => {
  const { replicas } = await network({ QUELEA_API_KEYS: `a:${'s'.repeat(32)}` }, { size: 1, mode: 'serve' });

  expect(await (await fetch(`${replicas[0].url}/swagger/quelea.yml`)).text()).toBe(DOCUMENT_YAML);
});

test('its examples work, it warns of heartbeats, and it does not offer to try a stream', async () => {
  const { replicas, online, api } = await network({}, { size: 1 });
  const page = await openPage(`${replicas[0].url}/swagger`);
  const open = async (operation) => {
    await page.locator(`#operations-${operation} .opblock-summary-control`).click();
    await page.locator(`#operations-${operation} .responses-wrapper`).waitFor();
    return page.locator(`#operations-${operation}`);
  };
  await online(bo);

  for (const operation of ['proxies-playerLogin', 'parties-invite']) {
    const block = await open(operation);
    for (const name of ['Try it out', 'Execute']) await block.getByRole('button', { name }).click();
    await block.locator('.live-responses-table').waitFor();
  }

  expect((await api.invitesOf(bo)).body).toMatchObject([{ inviterName: 'Ada' }]);
  const fields = (await open('players-acceptInvite')).locator('.parameters input');
  const [playerId, partyId] = [await fields.nth(0).inputValue(), await fields.nth(1).inputValue()];
  expect([playerId, partyId]).toEqual([expect.stringMatching(/0a$/), expect.stringMatching(/^9/)]);
  expect(await (await open('events-streamEvents')).getByRole('button', { name: 'Try it out' }).count()).toBe(0);
  expect(await page.locator('.info').innerText()).toContain('no heartbeat for 45 seconds');
  expect(await page.locator('.info').getByRole('link', { name: 'a stable' }).getAttribute('href')).toBe(
    '/docs/problems.md',
  );
});

test("a problem's type leads to its entry", async () => {
  const { replicas, api } = await network({}, { size: 1 });
  const { body: problem } = await api.partyOf(ada);

  const page = await openPage(new URL(problem.type, replicas[0].url).href, {
    isMobile: true,
    viewport: { width: 390, height: 800 },
  });

  expect(await page.evaluate(() => innerWidth)).toBe(390);
  expect(await page.getByRole('link').count()).toBe(0);
  expect(await page.locator('#muted + p').innerText()).toContain('muted (see docs/staff.md#mutes)');
  expect(await page.locator(':target').textContent()).toBe('not-in-party');
  expect(await page.locator(':target + p').textContent()).toContain('The player is in no party.');
});
