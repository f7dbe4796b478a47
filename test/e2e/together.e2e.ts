// Ada reads English and Bo German, on one proxy. Each test has players of its own, whose names end in its number.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { spawnQuelea } from '../support/process.ts';
import { bungeeCord } from './bungeecord.ts';
import { joinAs, startServer } from './minecraft.ts';
import { velocity } from './velocity.ts';

const SERVERS = ['lobby', 'game', 'plots', 'staff'];
/** As Notepad might save it. */
const CONFIG =
  '\uFEFFAliases = p=party, pc=party chat, PL = /party list, pi=party invite \r\npass-through-servers=^plots\r\n';
/** Asking faster would count as flooding. */
const SLOWLY = { interval: 600 };

describe.for([velocity, bungeeCord])('playing together on $name', (kind) => {
  if (!kind.classpath) return test.skip(`needs ${kind.name}`);
  const players = [];
  let folder, service, proxy, servers, ada, bo, cy;
  let round = 0;

  async function enter(name: string, locale?: string) {
    const player = await joinAs(name, proxy.port, locale);
    players.push(player);
    // The language comes a moment after the login.
    const answer = locale ? 'Du bist in keiner Party.' : 'You are not in a party.';
    await expect.poll(async () => (await player.asks('/party list')).join(), SLOWLY).toContain(answer);
    return player;
  }

  async function adaLeads(...members) {
    for (const member of members) {
      ada.types(`/p ${member.name}`);
      await member.reads(`/party accept ${ada.name}`);
      member.types('/p accept');
      await ada.reads(`${member.name} joined the party.`);
    }
  }

  async function adaTakesBoTo(server: string) {
    ada.types(`/server ${server}`);
    await Promise.all([ada, bo].map((player) => player.arrivesOn(server)));
    await adaSees(server, server);
  }

  const adaSees = (hers: string, his: string) =>
    expect.poll(() => ada.whereabouts(), SLOWLY).toEqual([`${ada.name} on ${hers}`, `${bo.name} on ${his}`]);

  beforeAll(async () => {
    folder = await mkdtemp(join(tmpdir(), 'quelea-e2e-'));
    service = await spawnQuelea(['dev'], { QUELEA_PARTY_MAX_SIZE: '3', QUELEA_PARTY_SIZES: '4,5' });
    servers = await Promise.all(SERVERS.map(startServer));
    const ports = Object.fromEntries(SERVERS.map((name, index) => [name, servers[index].port]));
    const grants = { Vip: ['quelea.party.size.4', 'quelea.party.public'] };
    proxy = await kind.start({ folder, servers: ports, config: `${CONFIG}url=${await service.url}`, grants });
    await proxy.logs(
      'Checking these permissions: quelea.party.public, quelea.staff, quelea.party.private-game, quelea.queue.priority, quelea.party.size.4, quelea.party.size.5',
    );
  });

  beforeEach(async ({ onTestFailed }) => {
    onTestFailed(() => console.log(proxy.log));
    round++;
    [ada, bo, cy] = await Promise.all([enter(`Ada${round}`), enter(`Bo${round}`, 'de_de'), enter(`Cy${round}`)]);
  });

  afterEach(() => {
    for (const player of players.splice(0)) player.quit();
  });

  afterAll(async () => {
    for (const started of [proxy, ...(servers ?? []), service]) await started?.stop();
    await rm(folder, { recursive: true, force: true });
  });

  test('/p and two names invites both, and /pc reaches them', async () => {
    ada.types(`/p ${bo.name} ${cy.name}`);
    await bo.reads(`${ada.name} lädt dich in eine Party ein.`);
    await cy.reads(`${ada.name} invites you to a party.`);
    bo.clicks('[Annehmen]');
    cy.clicks('[Accept]');
    await bo.reads(`Du bist der Party von ${ada.name} beigetreten.`);
    await cy.reads(`You joined the party of ${ada.name}.`);
    bo.types('/pc Grüß euch');

    for (const member of [ada, bo, cy]) await member.reads(`Party ${bo.name}: Grüß euch`);
  });

  test("an operator's alias runs and completes, and a word that is none goes to the game server", async () => {
    await adaLeads(bo);
    bo.types('/pl');
    await bo.reads('Mitglieder deiner Party: 2');
    expect(await ada.completes(`/pi cy${round}`)).toContain(`/pi ${cy.name}`);
    expect(await ada.completes('/p ')).toContain('/p warp');

    ada.types('/pchat hello');
    await ada.reads('lobby ran /pchat hello');
  });

  test('on a pass-through server /p and its completion go to the server, and /party, /pc and buttons work', async () => {
    // BungeeCord can only pass on a command that it does not announce.
    const announced = kind === velocity ? ['party', 'p', 'pc'] : ['party', 'pc'];
    await expect.poll(() => bo.commands).toEqual(expect.arrayContaining(announced));
    bo.types('/server plots');
    await bo.arrivesOn('plots');
    await expect.poll(() => bo.commands).not.toContain('p');
    bo.types('/p claim');
    await bo.reads('plots ran /p claim');
    expect(await bo.completes('/p cl')).toEqual(['/p plots-offer']);
    expect(await bo.completes('/party hel')).toEqual(['/party help']);

    ada.types(`/p ${bo.name}`);
    await bo.reads('lädt dich');
    bo.clicks('[Annehmen]');
    bo.types('/pc vom Grundstück');
    await ada.reads(`${bo.name}: vom Grundstück`);

    bo.types('/server lobby');
    await bo.arrivesOn('lobby');
    bo.types('/p list');
    await bo.reads('Mitglieder deiner Party: 2');
  });

  test('a moderator invites and kicks, which a member cannot', async () => {
    await adaLeads(bo);
    bo.types(`/p ${cy.name}`);
    await bo.reads('Das können nur die Leitung und die Moderatoren der Party.');
    ada.types(`/p mod ${bo.name}`);
    await bo.reads('Du bist jetzt Moderator.');
    bo.types(`/p ${cy.name}`);
    await cy.reads(`${bo.name} invites you to a party.`);
    cy.clicks('[Accept]');
    await ada.reads(`${cy.name} joined the party.`);
    bo.types(`/p kick ${cy.name}`);

    await cy.reads(`${bo.name} removed you from the party.`);
  });

  test('in a muted party only the leader and moderators chat', async () => {
    await adaLeads(bo);
    ada.types('/p mute');
    await bo.reads('hat die Party stummgeschaltet');
    expect((await bo.asks('/pc zu früh')).join()).toContain('Deine Nachricht wurde nicht gesendet');
    ada.types(`/p mod ${bo.name}`);
    await bo.reads('Du bist jetzt Moderator.');
    bo.types('/pc jetzt aber');

    await ada.reads(`${bo.name}: jetzt aber`);
    expect(ada.lines.join()).not.toContain('zu früh');
  });

  test('an invite is withdrawn, and its button lets nobody in', async () => {
    ada.types(`/p ${bo.name}`);
    await bo.reads('lädt dich');
    ada.types(`/p revoke ${bo.name}`);
    await ada.reads(`You withdrew the invite to ${bo.name}.`);
    await bo.reads(`Die Einladung von ${ada.name} wurde zurückgezogen.`);
    bo.clicks('[Annehmen]');

    await bo.reads('Du hast keine offene');
  });

  test("a party of one accepts another's invite", async () => {
    bo.types(`/p ${cy.name}`);
    await cy.reads('invites you');
    await adaLeads(bo);

    await cy.reads(`The party that ${bo.name} invited you to has ended.`);
    await adaSees('lobby', 'lobby');
  });

  test('invites that are off, and being ignored, are refused in the same words', async () => {
    bo.types('/p invites off');
    await bo.reads('Niemand kann dich einladen.');
    const refusal = `Party » ${bo.name} does not take invites.`;
    expect(await cy.asks(`/p ${bo.name}`)).toContain(refusal);

    bo.types('/p invites on');
    await bo.reads('Andere können dich einladen.');
    ada.types(`/p ${bo.name}`);
    await bo.reads(`${ada.name} lädt dich`);
    bo.clicks('[Ignorieren]');
    await bo.reads(`Du ignorierst jetzt ${ada.name}`);
    expect(await ada.asks(`/p ${bo.name}`)).toContain(refusal);
    expect(await cy.asks(`/p ${bo.name}`)).toContain(`Party » You invited ${bo.name}.`);
  });

  test("the leader's rank gives a party its seats", async () => {
    const vip = await enter('Vip');
    vip.types(`/p ${ada.name} ${bo.name} ${cy.name}`);
    for (const member of [ada, bo, cy]) {
      await member.reads('/party accept Vip');
      member.types('/p accept');
    }
    await expect.poll(() => vip.whereabouts(), SLOWLY).toHaveLength(4);
    bo.types('/p settings');
    await bo.reads('Deine Party hat 4 Plätze');

    vip.types(`/p transfer ${ada.name}`);
    await ada.reads('You now lead the party.');
    bo.types('/p settings');
    await bo.reads('Deine Party hat 3 Plätze');
  });

  test.each([
    ['the button', () => bo.clicks('[Folgen]')],
    ['/party go', () => bo.types('/party go')],
  ])('a member plays on when the leader leaves the game, and follows by %s', async (_, follow) => {
    await adaLeads(bo);
    await adaTakesBoTo('game');
    ada.types('/server lobby');
    await ada.arrivesOn('lobby');
    await bo.reads(`${ada.name} ist auf lobby. [Folgen]`);
    await adaSees('lobby', 'game');
    follow();

    await bo.arrivesOn('lobby');
  });

  test('nobody follows to a staff server, by a call or by asking', async () => {
    await adaLeads(bo);
    ada.types('/server staff');
    await ada.arrivesOn('staff');
    await adaSees('staff', 'lobby');
    expect(await ada.asks('/party warp')).toContain('Party » Nobody follows you to staff.');
    bo.types('/party go');

    await bo.reads(`Dorthin, wo ${ada.name} gerade ist, kannst du nicht folgen.`);
    await adaSees('staff', 'lobby');
    expect(bo.lines.join()).not.toContain('staff');
  });
});
