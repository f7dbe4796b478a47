// A line never does the opposite of what its player meant.
import { expect, test } from 'vitest';
import { inviteFrom, STAFF, stage } from './stage.ts';

const SEE_HELP = 'Type /party help to see the commands.';
const SLIP = 'Nobody was invited, since one of those words looks like a command.';
const unknown = (word) => `${word} is neither a party command nor online.`;
const usageOf = (command) => expect.stringMatching(`^Try: ${command} `);

test('ban kicks and never invites, block ignores, and their opposites undo that', async () => {
  const { partyOf, heard } = await stage();
  const [ada, bo] = await partyOf('Ada', 'Bo', 'Ed');

  expect(await ada.types('/party ban Ed')).toEqual(['You removed Ed from the party.']);
  await heard();
  expect(await ada.types('/party ban Ed')).toEqual(['Ed is not in your party.']);
  expect((await ada.types('/party BLOCK Ed'))[0]).toMatch(/^You now ignore Ed/);
  expect(await ada.types('/party unblock Ed')).toEqual(['You no longer ignore Ed.']);
  expect(await heard()).toEqual({});
  expect(await bo.types('/party quit')).toEqual(['You left the party.']);
  expect(await ada.types('/party exit')).toEqual(['You left the party.']);
});

test('a line whose first word is neither a command nor an online player does nothing, and suggests a command', async () => {
  const { enter, heard, api } = await stage();
  for (const name of ['Bo', 'Cy']) await enter(name);
  const hints = {
    lsit: usageOf('/party list'),
    'kcik Bo': usageOf('/party kick'),
    'igonre Bo': usageOf('/party ignore'),
    'uninvte Bo': usageOf('/party revoke'),
    'unban Bo': usageOf('/party invite'),
    'withdraw Bo': usageOf('/party revoke'),
    'tp Bo': usageOf('/party warp'),
    delete: usageOf('/party disband'),
    'unpromote Bo': SEE_HELP,
    'foo Bo': SEE_HELP,
    'Nobody Bo Cy': SEE_HELP,
    'hello Bo and Cy, how are you on this very fine day today': expect.any(String),
  };
  for (const [line, hint] of Object.entries(hints)) {
    const ada = await enter('Ada');
    expect(await ada.types(`/p ${line}`), line).toEqual([unknown(line.split(' ')[0]), hint]);
    expect((await api.partyOf(ada)).status).toBe(404);
  }
  expect(await heard()).toEqual({});
});

test('a command among the names invites nobody, and neither does a player who is called like one', async () => {
  const { enter, heard } = await stage();
  const [ada] = [await enter('Ada'), await enter('Bo'), await enter('unban')];

  expect(await ada.types('/p Bo kick')).toEqual([SLIP, usageOf('/party kick')]);
  expect(await ada.types('/p invite withdraw Bo')).toEqual([SLIP, usageOf('/party revoke')]);
  expect(await ada.types('/p unban Bo')).toEqual([SLIP, usageOf('/party invite')]);
  expect(await heard()).toEqual({});
  expect(await ada.types('/p invite unban Bo')).toEqual(['You invited unban.', 'You invited Bo.']);
});

test('a second mute does not unmute', async () => {
  const [ada, bo] = await (await stage()).partyOf('Ada', 'Bo');
  await ada.types('/p mute');
  expect(await ada.types('/p mute')).toEqual(['The party is muted already. End that with /party unmute.']);
  expect(await bo.types('/pc hi')).toEqual(['Your message was not sent, since the party is muted.']);
  expect(await ada.types('/p unmute')).toEqual(['All members can chat.']);
});

test("every command takes a Bedrock player's name without its prefix", async () => {
  const { enter } = await stage();
  const [ada, bob, mia] = [await enter('.Ada'), await enter('.BedrockBob'), await enter('Mia', STAFF)];
  const first = async (player, line) => (await player.types(`/p ${line}`))[0];

  expect(await first(ada, 'bedrockbob')).toBe('You invited .BedrockBob.');
  expect(await first(ada, 'revoke BedrockBob')).toBe('You withdrew the invite to .BedrockBob.');
  expect(await first(bob, 'request Ada')).toMatch(/^You asked to join the party of .Ada/);
  expect(await first(ada, 'approve BedrockBob')).toBe('You let .BedrockBob in.');
  expect(await first(ada, 'mod BedrockBob')).toBe('.BedrockBob is now a moderator.');
  expect(await first(ada, 'report BedrockBob rude')).toMatch(/^Your report on .BedrockBob/);
  expect(await first(ada, 'kick BedrockBob')).toBe('You removed .BedrockBob from the party.');
  await ada.types('/p invite BedrockBob');
  expect(await first(bob, 'accept Ada')).toBe('You joined the party of .Ada.');
  await bob.disconnects();
  expect(await first(ada, 'ignore BedrockBob')).toMatch(/^You now ignore .BedrockBob/);
  expect(await first(ada, 'unignore BedrockBob')).toBe('You no longer ignore .BedrockBob.');
  expect(await first(mia, 'admin mute BedrockBob 1h')).toMatch(/^You muted .BedrockBob/);
});

test('the exact name wins, also when its player has just been kicked or has logged off', async () => {
  const { partyOf, enter, membersWith } = await stage();
  const [[ada, bo], cy] = [await partyOf('Ada', 'Bo', '.Bo'), await enter('Cy'), await enter('.Cy')];

  expect(await ada.types('/p kick Bo')).toEqual(['You removed Bo from the party.']);
  expect(await ada.types('/p kick Bo')).toEqual(['Bo is not in your party.']);
  await bo.disconnects();
  await cy.disconnects();
  expect(await ada.types('/p kick Bo')).toEqual(['Bo is not in your party.']);
  expect(await ada.types('/p invite Cy')).toEqual(['Cy is not online.']);
  expect(await membersWith(ada)).toEqual(['Ada', '.Bo']);
});

test('a hidden player neither stands in the way of a Bedrock name, nor is found without their prefix', async () => {
  const { enter } = await stage();
  const [ada] = [await enter('Ada'), await enter('Vic', { hidden: true }), await enter('.Vic')];
  await enter('.Sly', { hidden: true });

  expect(await ada.types('/p invite Vic Sly')).toEqual(['You invited .Vic.', 'Sly is not online.']);
  expect(await ada.types('/p Sly Vic')).toEqual([unknown('Sly'), expect.any(String)]);
  expect(await ada.completes('/p invite Sl')).toEqual([]);
});

test('whatever Tab completes works', async () => {
  const { enter, heard } = await stage();
  const ada = await enter('Ada');
  for (const name of ['Cy', '.Some Name', '*Old', '.a b c d e f', 'Lister', 'List']) await enter(name);

  expect(await ada.completes('/p Cy som')).toEqual(['.Some Name']);
  expect(await ada.completes('/p Cy .Some N')).toEqual(['Name']);
  expect(await ada.completes('/p invite ol')).toEqual(['*Old']);
  expect(await ada.completes('/p Cy .Some Name ')).toEqual(['*Old', '.a b c d e f', 'List', 'Lister']);
  expect(await ada.completes('/p lis')).toEqual(['Lister']);
  expect(await ada.types('/p Cy .Some Name .a b c d e f, old')).toEqual(
    ['Cy', '.Some Name', '.a b c d e f', '*Old'].map((name) => `You invited ${name}.`),
  );
  expect((await heard())['.Some Name']).toEqual([inviteFrom('Ada')]);
});

test("the help names the chat command that the player's proxy has", async () => {
  const [ada] = await (await stage()).partyOf('Ada', 'Bo');
  const chatCommand = '/party chat';

  expect(await ada.types('/p', { chatCommand })).toContain('| /party chat <message> - Talk to your party');
  expect((await ada.command('/p', { chatCommand })).join()).not.toMatch(/\/pc?\b/);
  expect(await ada.types('/party chat', { chatCommand: '/<b>' })).toEqual(['Try: /<b> <message> - Talk to your party']);
});
