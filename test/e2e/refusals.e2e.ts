// Ada leads Bo from the game server to a duel server that turns him away. Each test has a party of its own.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { spawnQuelea } from '../support/process.ts';
import { joinAs, refusals, startServer } from './minecraft.ts';
import { hasVelocity, startVelocity } from './velocity.ts';

describe.runIf(hasVelocity)('a follower who is refused', () => {
  let folder, service, proxy, lobby, game, duel, ada, bo;
  let round = 0;

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'quelea-e2e-'));
    service = await spawnQuelea(['dev'], { PORT: '0' });
    [lobby, game, duel] = await Promise.all(['lobby', 'game', 'duel'].map(startServer));
    const servers = { lobby: lobby.port, game: game.port, duel: duel.port };
    proxy = await startVelocity(folder, servers, `url=${await service.url}`);
    await proxy.logs('Done (');
    await proxy.logs('Connected to the party service');
  });

  beforeEach(async ({ onTestFailed }) => {
    onTestFailed(() => console.log(proxy.log));
    round++;
    ada = await joinAs(`Ada${round}`, proxy.port);
    bo = await joinAs(`Bo${round}`, proxy.port);
    await bo.asks('/party list');
    ada.types(`/party invite ${bo.name}`);
    await bo.reads('invites you to a party.');
    bo.types('/party accept');
    await ada.reads('joined the party.');
    ada.types('/server game');
    await Promise.all([ada, bo].map((player) => player.arrivesOn('game')));
    await expect.poll(() => ada.whereabouts(), { interval: 600 }).toContain(`${bo.name} on game`);
    bo.lines.length = 0;
  });

  afterEach(() => {
    for (const player of [ada, bo]) player?.quit();
    for (const server of [lobby, game, duel]) server.admitsAll();
  });

  afterAll(async () => {
    for (const started of [proxy, lobby, game, duel, service]) await started?.stop();
    await rm(folder, { recursive: true, force: true });
  });

  async function adaLeavesBoBehind() {
    ada.types('/server duel');
    await ada.reads(`Left behind on the way to duel: ${bo.name}.`);
  }

  test.each([
    ['during configuration', refusals.duringConfiguration('The last seat went'), 'It says: The last seat went'],
    ['after configuration', refusals.afterConfiguration('The last seat went'), 'It says: The last seat went'],
    // Velocity 3.4 counts this as no answer, and later ones as a refusal.
    ['by a server that hangs up', refusals.byHangingUp(), 'You could not follow your party: duel'],
  ])('%s goes back, and is told why', async (_, refusal, why) => {
    duel.refuses(bo.name, refusal);
    await adaLeavesBoBehind();

    await bo.arrivesOn('game');
    await bo.reads(why);
    expect(await bo.whereabouts()).toEqual([`${ada.name} on duel`, `${bo.name} on game`]);
  });

  test('goes to the fallback server if the old one does not take them back', async () => {
    duel.refuses(bo.name, refusals.duringConfiguration('The last seat went'));
    game.refuses(bo.name, refusals.duringConfiguration('The round is over'));
    await adaLeavesBoBehind();

    await bo.arrivesOn('lobby');
    await bo.reads('It says: The last seat went');
    expect(await bo.whereabouts()).toEqual([`${ada.name} on duel`, `${bo.name} on lobby`]);
  });

  test('is disconnected with the reason if no server takes them', async () => {
    duel.refuses(bo.name, refusals.duringConfiguration('The last seat went'));
    for (const server of [game, lobby]) server.refuses(bo.name, refusals.atLogin({ text: 'Closed' }));
    await adaLeavesBoBehind();

    await bo.isThrownOut('The last seat went');
  });

  test.each([
    ['the game', { translate: 'multiplayer.disconnect.incompatible', with: ['1.8'] }, 'Please use 1.8'],
    ['Velocity', { translate: 'velocity.error.cant-connect', with: ['a', 'b'] }, 'It says: Unable to connect to a: b'],
  ])('with a translation key of %s reads its text', async (_, reason, text) => {
    duel.refuses(bo.name, refusals.atLogin(reason));
    await adaLeavesBoBehind();

    await bo.reads(text);
  });
});
