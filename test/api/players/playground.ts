import { expect } from 'vitest';
import { openPage } from '../../support/browser.ts';
import { network } from '../../support/network.ts';

export async function playground(env) {
  const net = await network(env, { size: 1 });
  return { net, ...handsOn(await openPage(net.replicas[0].url, { viewport: { width: 1600, height: 760 } })) };
}

export function handsOn(page) {
  const card = (name) => page.getByRole('article', { name, exact: true });
  return {
    page,
    card,
    add: () => page.getByRole('button', { name: 'Add player' }).click(),
    async type(name, line) {
      await card(name).getByRole('textbox').fill(line);
      await page.keyboard.press('Enter');
    },
    click: (name, label) => card(name).getByRole('button', { name: label }).last().click(),
    reads: (name, text) => card(name).getByRole('log').getByText(text).first().waitFor(),
    teamsIn: (arena) =>
      expect.poll(async () => {
        const teams = await page.getByRole('region', { name: arena }).getByRole('list').all();
        return Promise.all(teams.map((team) => team.getByRole('listitem').allTextContents()));
      }),
    playersOn: (server) =>
      expect.poll(() => page.getByRole('region', { name: server }).getByRole('listitem').allTextContents()),
  };
}
