// What players type by habit, and what they then read.
import { expect, test } from 'vitest';
import { inviteFrom, requestFrom, stage } from './stage.ts';

const commandsIn = (help) => help.flatMap((row) => /^\| (\/\S+(?: [a-z]+)?) .*- /.exec(row)?.[1] ?? []);

test('names alone invite, with one line of result for each', async () => {
  const { enter, partyOf, heard } = await stage();
  const [ada] = [await enter('Ada'), await enter('Bo'), await enter('Cy')];
  await partyOf('Di', 'Ed');

  expect(await ada.types('/p bo')).toEqual(['You invited Bo.']);
  expect(await ada.types('/p  Cy Di Nobody Ada cy bo ')).toEqual([
    'You invited Cy.',
    'Di is already in a party.',
    'Nobody is not online.',
    'That is you. Name another player.',
    'You renewed the invite to Bo.',
  ]);
  expect(await heard()).toEqual({ Bo: [inviteFrom('Ada')], Cy: [inviteFrom('Ada')] });
});

test('several names start one party', async () => {
  const { enter, membersWith, violations } = await stage();
  const [ada, bo, cy] = [await enter('Ada'), await enter('Bo'), await enter('Cy')];
  expect(await ada.types('/p add Bo, Cy')).toEqual(['You invited Bo.', 'You invited Cy.']);
  await bo.types('/p accept');
  await cy.types('/p join ada');
  expect([await membersWith(ada), await violations()]).toEqual([['Ada', 'Bo', 'Cy'], []]);
});

test('eleven names invite nobody', async () => {
  const { enter, heard } = await stage();
  const [ada] = [await enter('Ada'), await enter('Bo')];
  expect(await ada.types('/p Bo a b c d e f g h i j')).toEqual([
    'You can invite 10 players at once at most. Nobody was invited.',
  ]);
  expect(await heard()).toEqual({});
});

test('the whole text is tried as one name first, a subcommand wins over a player, and a slip invites nobody', async () => {
  const { enter, heard } = await stage();
  const ada = await enter('Ada');
  for (const name of ['Bo', 'Cy', 'Bo Cy', 'List', ' Two  Spaces ']) await enter(name);

  expect(await ada.types('/p bo cy')).toEqual(['You invited Bo Cy.']);
  expect(await ada.types('/p two spaces')).toEqual(['You invited  Two  Spaces .']);
  expect((await ada.types('/p list'))[0]).toBe('Members of your party: 1');
  expect(await ada.types('/p kik Bo')).toEqual([
    'kik is neither a party command nor online.',
    'Try: /party kick <player> - Remove a member',
  ]);
  expect(await ada.types('/p invite list')).toEqual(['You invited List.']);
  expect(Object.keys(await heard()).sort()).toEqual([' Two  Spaces ', 'Bo Cy', 'List']);
});

test.each([
  ['remove Bo', 'You removed Bo from the party.'],
  ['decline', 'You have no open invites.'],
  ['info', 'Members of your party: 2'],
  ['members', 'Members of your party: 2'],
  ['private', 'Your party is private already.'],
  ['transfer Bo', 'You handed the lead to Bo.'],
  ['leader Bo', 'You handed the lead to Bo.'],
  ['toggle', 'Nobody can invite you. Allow it again with /party invites on.'],
])('/p %s is understood', async (line, answer) => {
  const [ada] = await (await stage()).partyOf('Ada', 'Bo');
  expect((await ada.types(`/p ${line}`))[0]).toBe(answer);
});

test('joining any member of a party that has invited one accepts the invite', async () => {
  const { partyOf, enter } = await stage();
  const [[ada], cy] = [await partyOf('Ada', 'Bo'), await enter('Cy')];
  await ada.types('/p Cy');
  expect(await cy.types('/p join Bo')).toEqual(['You joined the party of Ada.']);
});

test.each(['revoke', 'kick'])('/p %s withdraws an invite, tells its target, and bans nobody', async (word) => {
  const { enter, heard } = await stage();
  const [ada, bo] = [await enter('Ada'), await enter('Bo')];
  await ada.types('/p Bo');
  await heard();

  expect(await ada.types(`/p ${word} bo`)).toEqual(['You withdrew the invite to Bo.']);
  expect(await heard()).toEqual({ Bo: ['Ada withdrew their invite.'] });
  expect(await bo.types('/p accept')).toEqual(['You have no open invites.']);
  expect(await ada.types('/p revoke Bo')).toEqual(['Bo has no open invite to your party.']);
  expect((await bo.types('/p request Ada'))[0]).toMatch(/^You asked to join/);
});

test('kickoffline removes those who are away', async () => {
  const { partyOf, heard } = await stage();
  const [ada, bo, cy] = await partyOf('Ada', 'Bo', 'Cy', 'Di');
  expect(await ada.types('/p kickoffline')).toEqual(['No member is away.']);
  await bo.disconnects();
  await cy.disconnects();
  await heard();

  expect(await ada.types('/p promote Bo')).toEqual(['Bo is away, and cannot take the lead.']);
  expect(await ada.types('/p kickoffline')).toEqual(['You removed Bo and Cy from the party.']);
  expect(await heard()).toEqual({ Di: ['Ada removed Bo from the party.', 'Ada removed Cy from the party.'] });
});

test('the help has eight rows a page, and only what the player can use', async () => {
  const { partyOf, enter } = await stage();
  const [[ada, bo], cy] = [await partyOf('Ada', 'Bo'), await enter('Cy')];
  const allPages = async (player) => {
    const rows = [];
    for (let page = 1, more = true; more; page++) {
      const help = await player.types(`/p help ${page}`);
      expect(commandsIn(help).length).toBeLessThanOrEqual(8);
      rows.push(...commandsIn(help).map((command) => command.replace('/party ', '')));
      more = help.at(-1).includes('[More]');
    }
    return rows.join(' ');
  };

  expect(await allPages(cy)).toBe('invite accept deny join request create follow invites ignore unignore report');
  expect(await allPages(bo)).toBe('/pc list go leave settings follow invites ignore unignore report');
  expect(await allPages(ada)).toBe(
    'invite /pc list warp leave kick approve reject promote mod demote revoke kickoffline mute settings disband follow invites ignore unignore report',
  );
  expect((await ada.command('/p')).at(-1)).toContain("<click:run_command:'/party help 2'>");
  expect((await ada.types('/p help 99')).at(-1)).toBe('| Page 3 of 3 [Back]');
});

test('a moderator is told what they can do, hears requests, and is refused the rest in words that fit', async () => {
  const { partyOf, enter, heard } = await stage();
  const [[ada, bo, cy], di] = [await partyOf('Ada', 'Bo', 'Cy'), await enter('Di'), await enter('Ed')];

  expect(await ada.types('/p mod bo')).toEqual(['Bo is now a moderator.']);
  await di.types('/p request Cy');
  expect(await heard()).toEqual({
    Ada: [requestFrom('Di')],
    Bo: [
      'You are now a moderator. You can invite, answer requests, kick members and mute the party.',
      requestFrom('Di'),
    ],
    Cy: ['Bo is now a moderator.'],
  });
  expect(await cy.types('/p Di Ed')).toEqual(["Only the party's leader and moderators can do that."]);
  expect(await bo.types('/p disband')).toEqual(["Only the party's leader can do that."]);
  expect(await bo.types('/p kick Ada')).toEqual(['Moderators can only remove plain members, and Ada is not one.']);
  expect(await bo.completes('/p kick ')).toEqual(['Cy']);
  expect(await bo.types('/p approve Di')).toEqual(['You let Di in.']);
  expect(await ada.types('/p demote Cy')).toEqual(['Cy is not a moderator.']);
  expect((await cy.types('/p list')).slice(1, 3)).toEqual(['| ★ Ada on lobby-1', '| ☆ Bo on lobby-1']);
});

test('the settings have buttons for those who may change them, and mute silences plain members', async () => {
  const { partyOf, heard } = await stage();
  const [ada, bo] = await partyOf('Ada', 'Bo');
  const muted = 'The party is muted: only the leader and moderators can chat.';

  expect(await ada.types('/p mute')).toEqual([muted]);
  expect(await ada.types('/p settings ALLINVITE on')).toEqual(['All members can invite.']);
  expect(await bo.types('/pc hi')).toEqual(['Your message was not sent, since the party is muted.']);
  await ada.types('/pc quiet');
  expect((await heard()).Bo).toEqual([
    'Ada muted the party: only the leader and moderators can chat.',
    'All members can invite.',
    '| Party Ada: quiet',
  ]);
  expect(await ada.types('/p settings')).toEqual([
    'Your party can have 8 members, and has these settings:',
    '| Anyone can join: off',
    '| All members can invite: on [Turn off] /party settings allinvite off',
    '| Only the leader and moderators can chat: on [Turn off] /party settings mute off',
  ]);
  expect((await bo.types('/p settings')).join()).not.toContain('[Turn');
  expect(await ada.types('/party settings mute off')).toEqual(['All members can chat.']);
});

test('everybody hears who stands in, and that the leader is back', async () => {
  const { partyOf, heard } = await stage();
  const [ada] = await partyOf('Ada', 'Bo', 'Cy');
  await ada.disconnects();
  await ada.logsIn();
  const [gone, back] = [
    'Ada lost their connection. Their place in the party is kept for a while.',
    ['Ada is back.', 'Ada leads the party again.'],
  ];
  expect(await heard()).toEqual({
    Ada: ['Welcome back! You are still in your party.'],
    Bo: [
      gone,
      'You stand in while Ada is away. You can invite and answer requests, and the party follows you.',
      ...back,
    ],
    Cy: [gone, 'Bo stands in while Ada is away.', ...back],
  });
});

test('the permissions that come with a line count for that line', async () => {
  const { partyOf, enter } = await stage({ QUELEA_PARTY_MAX_SIZE: '2' });
  const [[ada]] = [await partyOf('Ada', 'Bo'), await enter('Cy')];
  expect(await ada.types('/p Cy')).toEqual(['Your party is full, so Cy cannot join.']);
  expect(await ada.types('/p Cy', { permissions: ['quelea.party.size.12'] })).toEqual(['You invited Cy.']);
});

test('both sides hear when an invite or a request runs out', async () => {
  const { partyOf, enter, heard, advance } = await stage({}, { runsTimers: false });
  const [[ada], , di] = [await partyOf('Ada', 'Bo'), await enter('Cy'), await enter('Di')];
  await ada.types('/p Cy');
  await di.types('/p request Bo');
  await heard();

  advance(60_000);
  await ada.types('/p private');

  expect(await heard()).toEqual({
    Ada: ['Your invite to Cy has run out.', 'The request from Di has run out.'],
    Cy: ['The invite from Ada has run out.'],
    Di: ['Your request to join the party of Ada has run out.'],
  });
});

test('or when its party ends', async () => {
  const { partyOf, enter, heard } = await stage();
  const [[ada], , di] = [await partyOf('Ada'), await enter('Cy'), await enter('Di')];
  await ada.types('/p Cy');
  await di.types('/p request Ada');
  await heard();

  await ada.types('/p disband');

  expect(await heard()).toEqual({
    Cy: ['The party that Ada invited you to has ended.'],
    Di: ['The party of Ada, which you asked to join, has ended.'],
  });
});

test('a refusal suggests only what would work', async () => {
  const { partyOf } = await stage();
  const [ada, bo] = await partyOf('Ada', 'Bo');
  await ada.types('/p kick Bo');
  expect(await bo.types('/p join Ada')).toEqual([
    'You were removed from the party of Ada, and need an invite to come back.',
  ]);
});

test('in a big party a wave of joins is one line, and the list is grouped by role and server', async () => {
  const { enter, heard, advance } = await stage({}, { runsTimers: false });
  const ada = await enter('Ada', { permissions: ['quelea.party.public'] });
  await ada.types('/p create');
  await ada.types('/p public on');
  for (const name of 'BCDEFGHIJ')
    await (await enter(name, { server: name < 'E' ? 'game-1' : 'lobby-1' })).types('/p join Ada');
  await heard();

  for (const name of 'KLM') await (await enter(name)).types('/p join Ada');
  advance(2000);
  await ada.types('/p mod B');

  expect((await heard()).C).toEqual(['K, L and M joined the party.', 'B is now a moderator.']);
  expect(await ada.types('/p list')).toEqual([
    'Members of your party: 13',
    '| ★ Ada on lobby-1',
    '| ☆ Moderators on game-1 (1): B',
    '| • Members on lobby-1 (9): E, F, G, H, I, J, K, L, M',
    '| • Members on game-1 (2): C, D',
  ]);
});
