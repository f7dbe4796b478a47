// Velocity limits how fast a player may send commands. By default, it passes those that come too soon to the game server.
import { expect, onTestFinished, test } from 'vitest';
import { scratchFolder } from '../support/own-store.ts';
import { quelea } from '../support/quelea.ts';
import { joinAs, startServer } from './minecraft.ts';
import { velocity } from './velocity.ts';

const ADVICE = 'Set forward-commands-if-rate-limited = false';

/** Ada sends two lines of party chat at once. */
async function chatTwice(forwardsQuickCommands) {
  const [url, lobby] = await Promise.all([quelea(['dev']).url, startServer('lobby')]);
  const [folder, servers] = [await scratchFolder(), { lobby: lobby.port }];
  const proxy = await velocity.start({ folder, servers, config: `url=${url}`, forwardsQuickCommands });
  onTestFinished(() => Promise.all([proxy.stop(), lobby.stop()]));
  await proxy.logs('Connected to the party service');
  const ada = await joinAs('Ada', proxy.port);
  onTestFinished(ada.quit);
  const hasParty = () => ada.lines.some((line) => line.includes('You started a party.'));
  await expect.poll(() => hasParty() || ada.types('/party create'), { interval: 600 }).toBe(true);

  for (const word of ['first', 'second']) ada.types(`/pc ${word}`);
  await ada.reads('Ada: first');
  return { ada, proxy };
}

test.runIf(velocity.classpath)(
  "with Velocity's defaults, the game server gets the line, and the log has warned",
  async () => {
    const { ada, proxy } = await chatTwice(true);

    await ada.reads('lobby ran /pc second');
    expect(proxy.log).toContain(ADVICE);
  },
);

test.runIf(velocity.classpath)('with the setting that the log names, both lines go to the party alone', async () => {
  const { ada, proxy } = await chatTwice(false);

  await ada.reads('Ada: second');
  expect([ada.lines.filter((line) => line.includes('lobby ran')), proxy.log.includes(ADVICE)]).toEqual([[], false]);
});
