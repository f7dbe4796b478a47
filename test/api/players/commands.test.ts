import { expect, test } from 'vitest';
import { FLOOD_LIMITS } from '../../../actors/plans/flood.ts';
import { inviteFrom, requestFrom, stage } from './stage.ts';

const MAY_OPEN = { permissions: ['quelea.party.public'] };
const NO_PARTY = 'You are not in a party. Start one with /party invite and a name.';

test('an invite reaches its target, and accepting it is news to the members only', async () => {
  const { enter, heard } = await stage();
  const [ada, bo, cy] = [await enter('Ada'), await enter('Bo'), await enter('Cy'), await enter('Di')];

  expect(await ada.types('/party invite bo')).toEqual(['You invited Bo.']);
  expect(await heard()).toEqual({ Bo: [inviteFrom('Ada')] });
  expect(await bo.types('/p accept')).toEqual(['You joined the party of Ada.']);
  expect(await bo.types('/p accept Ada')).toEqual(['You are already in a party.']);
  expect(await heard()).toEqual({ Ada: ['Bo joined the party.'] });

  await ada.types('/P  INVITE   cy ');
  expect(await cy.types('/party deny')).toEqual(['You declined the invite from Ada.']);
  expect(await heard()).toEqual({ Ada: ['Cy declined the invite.'], Cy: [inviteFrom('Ada')] });
});

test('a prompt has buttons that run the commands', async () => {
  const { enter, directives } = await stage();
  const [ada] = [await enter('Ada'), await enter('Bo')];
  await ada.types('/party invite Bo');

  const [{ text }] = (await directives()).Bo;
  expect(text).toContain(
    "<click:run_command:'/party accept Ada'><hover:show_text:'Join the party of Ada'><green><bold>[Accept]</bold></green></hover></click>",
  );
  expect(text).toContain("<click:run_command:'/party deny Ada'>");
});

test('with several invites a player must name one, and with none is told so', async () => {
  const { enter, membersWith } = await stage();
  const [ada, bo, cy] = [await enter('Ada'), await enter('Bo'), await enter('Cy')];
  expect(await cy.types('/party accept')).toEqual(['You have no open invites.']);
  await ada.types('/party invite Cy');
  await bo.types('/party invite Cy');

  expect(await cy.types('/party deny')).toEqual(['You have several invites. Add one of these names: Ada, Bo']);
  expect(await cy.types('/party accept Di')).toEqual(['You have no open invite from Di.']);
  await cy.types('/party accept BO');
  expect(await membersWith(cy)).toEqual(['Bo', 'Cy']);
});

test('a request goes to the leader alone, and its answer to the requester once', async () => {
  const { partyOf, enter, heard } = await stage();
  const [ada] = await partyOf('Ada', 'Bo');
  const [cy, di] = [await enter('Cy'), await enter('Di')];

  expect(await cy.types('/party request bo')).toEqual(['You asked to join the party of Bo. It has 60 s to answer.']);
  expect(await heard()).toEqual({
    Ada: [requestFrom('Cy')],
  });
  expect(await ada.types('/party approve cy')).toEqual(['You let Cy in.']);
  expect(await heard()).toEqual({ Bo: ['Ada let Cy into the party.'], Cy: ['Ada let you into the party. Welcome!'] });

  await di.types('/party request Ada');
  await heard();
  expect(await ada.types('/party reject di')).toEqual(['You turned Di down.']);
  expect(await heard()).toEqual({ Di: ['Ada turned down your request to join their party.'] });
  expect(await di.types('/party request Ada')).toEqual([
    expect.stringMatching(/^You asked the party of Ada only a moment ago. Try again in (60|5\d) s.$/),
  ]);
});

test('opening needs the permission, and closing does not', async () => {
  const { partyOf, enter, heard } = await stage();
  const [ada] = await partyOf('Ada', 'Bo');
  const [cy, di] = [await enter('Cy'), await enter('Di')];

  expect(await ada.types('/party public on')).toEqual(['You do not have permission to make a party public.']);
  expect(await cy.types('/party join Ada')).toEqual([
    'The party of Ada is private. Ask to join it with /party request Ada.',
  ]);
  expect(await ada.types('/party public ON', MAY_OPEN)).toEqual([
    'Your party is now public. Anyone can come in with /party join and your name.',
  ]);
  expect(await heard()).toEqual({ Bo: ['The party is now public.'] });
  expect(await cy.types('/party join ada')).toEqual(['You joined the party of Ada.']);
  expect(await di.types('/party request bo')).toEqual(['The party of Bo is public, so you are in.']);
  expect(await ada.types('/party public off', { permissions: [] })).toEqual(['Your party is now private.']);
  expect(await ada.types('/party public on')).toEqual(['You do not have permission to make a party public.']);
});

test('everybody hears that a new leader closed the party, and the leader how to open it only if they may', async () => {
  const { partyOf, heard } = await stage();
  const [ada, bo, cy] = await partyOf(['Ada', MAY_OPEN], 'Bo', 'Cy');
  const [leads, closed] = ['You now lead the party.', 'With the change of leader, the party has become private.'];
  await ada.types('/party public on');
  await heard();

  expect(await ada.types('/party promote bo')).toEqual(['You handed the lead to Bo.', closed]);
  expect(await heard()).toEqual({ Bo: [leads, closed], Cy: ['Bo now leads the party.', closed] });

  await bo.types('/party public on', MAY_OPEN);
  await heard();
  expect(await bo.types('/party leave')).toEqual(['You left the party.']);
  expect(await heard()).toEqual({
    Ada: ['Bo left the party.', leads, closed, 'Open it again with /party public on.'],
    Cy: ['Bo left the party.', 'Ada now leads the party.', closed],
  });
  await cy.types('/party leave');
  expect(await heard()).toEqual({ Ada: ['Cy left the party, so now it is just you.'] });
  expect(await ada.types('/party leave')).toEqual(['You left the party.']);
  expect(await heard()).toEqual({});
});

test('a kick and a disband tell each player their own part', async () => {
  const { partyOf, heard } = await stage();
  const [ada, bo] = await partyOf('Ada', 'Bo', 'Cy');

  expect(await bo.types('/party kick Cy')).toEqual(["Only the party's leader and moderators can do that."]);
  expect(await ada.types('/party kick Di')).toEqual(['Di is not in your party.']);
  expect(await ada.types('/party kick ada')).toEqual(['That is you. Name another player.']);
  expect(await ada.types('/party kick cy')).toEqual(['You removed Cy from the party.']);
  expect(await heard()).toEqual({ Bo: ['Ada removed Cy from the party.'], Cy: ['Ada removed you from the party.'] });
  expect(await ada.types('/party disband')).toEqual(['You ended the party.']);
  expect(await heard()).toEqual({ Bo: ['Ada ended the party.'] });
});

test('chat reaches every member once, its sender too, without the prefix', async () => {
  const { partyOf, enter, heard } = await stage();
  const [ada] = await partyOf('Ada', 'Bo');
  await enter('Cy');

  expect(await ada.types('/pc  good   game ')).toEqual([]);
  expect(await ada.types(`/pc ${'😀'.repeat(257)}`)).toEqual(['A party message can have 256 characters at most.']);
  expect(await heard()).toEqual({ Ada: ['| Party Ada: good   game'], Bo: ['| Party Ada: good   game'] });
});

test('the list shows who leads, where each member is, and who is away', async () => {
  const { partyOf, heard } = await stage({ QUELEA_RECONNECT_GRACE: '30s' });
  const [ada, , cy] = await partyOf('Ada', ['Bo', { server: 'game-2' }], 'Cy', [
    'Di',
    { server: undefined, connectionId: undefined },
  ]);
  await cy.disconnects();
  const away = ['Cy lost their connection. Their place in the party is kept for a while.'];
  expect(await heard()).toEqual({ Ada: away, Bo: away, Di: away });

  expect(await ada.types('/party list')).toEqual([
    'Members of your party: 4',
    '| ★ Ada on lobby-1',
    '| • Bo on game-2',
    expect.stringMatching(/^\| • Cy away, place kept for (30|2\d) s$/),
    '| • Di',
  ]);

  await cy.logsIn({ name: 'Cyra' });
  const back = ['Cy is now called Cyra.', 'Cyra is back.'];
  expect(await heard()).toEqual({ Ada: back, Bo: back, Di: back, Cy: ['Welcome back! You are still in your party.'] });
});

test('a lonely leader is warned in whole minutes, even in the middle of a command, and told of the end', async () => {
  const { partyOf, heard, advance } = await stage({}, { runsTimers: false });
  const [ada] = await partyOf('Ada');

  advance(25.5 * 60_000);
  await ada.types('/party public off');
  expect(await heard()).toEqual({ Ada: ['Unless somebody joins, your party ends in 5 min.'] });
  advance(5 * 60_000);
  expect(await ada.types('/party list')).toEqual([NO_PARTY]);
  expect(await heard()).toEqual({ Ada: ['Your party ended, because you were alone in it for too long.'] });
});

test('what another plugin does over REST is told to everyone concerned, the actor too', async () => {
  const { enter, heard, api } = await stage();
  const [ada, bo] = [await enter('Ada'), await enter('Bo')];

  const { body } = await api.invite(ada, bo);
  await api.accept(bo, { id: body.partyId });
  await api.leave(bo);
  await api.leave(ada);

  expect(await heard()).toEqual({
    Ada: [
      'You started a party.',
      'You invited Bo.',
      'Bo joined the party.',
      'Bo left the party, so now it is just you.',
      'You left the party.',
    ],
    Bo: [inviteFrom('Ada'), 'You joined the party of Ada.', 'You left the party.'],
  });
});

test('commands that need a party say so', async () => {
  const ada = await (await stage()).enter('Ada', MAY_OPEN);
  for (const line of [
    'list',
    'warp',
    'disband',
    'kick Bo',
    'promote Bo',
    'approve Bo',
    'reject Bo',
    'mod Bo',
    'revoke Bo',
    'kickoffline',
    'mute',
    'settings',
    'go',
    'public on',
    'public off',
  ]) {
    expect(await ada.types(`/party ${line}`)).toEqual([NO_PARTY]);
  }
  expect(await ada.types('/pc hi')).toEqual([NO_PARTY]);
  expect(await ada.types('/party leave')).toEqual(['You are not in a party.']);
  expect(await ada.types('/party create')).toEqual(['You started a party.']);
  expect(await ada.types('/party create')).toEqual(['You are already in a party.']);
});

test('a player whom no proxy has reported is asked to wait', async () => {
  const ada = await (await stage()).enter('Ada');
  await ada.disconnects();
  expect(await ada.types('/party create', { locale: 'de' })).toEqual([
    'Partys sind für dich noch nicht bereit. Versuche es gleich noch einmal.',
  ]);
});

test('a slip gets the usage of what was probably meant', async () => {
  const { partyOf, membersWith } = await stage();
  const [ada] = await partyOf('Ada', 'Bo');
  const help = await ada.types('/party');

  for (const line of ['/p', '/p help', '']) expect(await ada.types(line)).toEqual(help);
  for (const line of ['/p invite', '/p invtie Bo', '/p inv'])
    expect((await ada.types(line)).at(-1)).toBe('Try: /party invite <players> - Invite players');
  expect(await ada.types('/p public maybe')).toEqual(['Try: /party public <on|off> - Open or close your party']);
  expect(await ada.types('/pc  ')).toEqual(['Try: /pc <message> - Talk to your party']);
  expect(await ada.types('/p disband Bo')).toEqual(['Try: /party disband - End your party']);
  expect(await membersWith(ada)).toEqual(['Ada', 'Bo']);
});

test('a line repeated with its Idempotency-Key gets the same answer, and runs once', async () => {
  const { enter, heard } = await stage();
  const [ada, bo] = [await enter('Ada'), await enter('Bo')];
  await ada.types('/party invite Bo');
  await heard();

  for (const _ of [1, 2]) {
    expect(await bo.types('/party accept', {}, { 'idempotency-key': 'a' })).toEqual(['You joined the party of Ada.']);
    await bo.types('/pc hi', {}, { 'idempotency-key': 'b' });
  }
  expect(await heard()).toEqual({ Ada: ['Bo joined the party.', '| Party Bo: hi'], Bo: ['| Party Bo: hi'] });
});

test.each([
  ['chat', '/pc spam', 'Bo', FLOOD_LIMITS.chat],
  ['invite', '/party invite Cy', 'Cy', 1],
])(
  'a flood of %s is stopped across replicas, for that player and that kind only',
  async (kind, line, reader, lines) => {
    const { partyOf, enter, heard, redis, keys } = await stage();
    const [ada, bo] = await partyOf('Ada', 'Bo');
    await enter('Cy');
    await redis.del(keys.flood(ada.id, kind));

    const answers = await Promise.all(Array.from({ length: FLOOD_LIMITS[kind] + 5 }, () => ada.types(line)));

    expect(
      answers.flat().filter((text) => /^Easy there, that was a lot at once. Try again in \d+ s.$/.test(text)),
    ).toHaveLength(5);
    expect((await heard())[reader]).toHaveLength(lines);
    expect(await bo.types('/pc hi')).toEqual([]);
    expect(await ada.types('/party leave')).toEqual(['You left the party.']);
    expect(await redis.pttl(keys.flood(ada.id, kind))).toBeGreaterThan(0);
  },
);

test('.Steve, *Steve, .Some Name and Steve are four players, and every command reaches each in any letter case', async () => {
  const { partyOf, enter, membersWith } = await stage();
  const [ada] = await partyOf('Ada');
  const steves = [];
  for (const name of ['.Steve', '*Steve', '.Some Name', 'Steve']) steves.push(await enter(name));

  for (const steve of steves) {
    const { name } = steve;
    const shouted = name.toUpperCase().replace(' ', '  ');
    await steve.types('/p request ADA');
    expect(await ada.types(`/p approve ${shouted}`)).toEqual([`You let ${name} in.`]);
    expect(await ada.types(`/p kick ${shouted}`)).toEqual([`You removed ${name} from the party.`]);
    expect(await ada.types(`/p invite ${shouted}`)).toEqual([`You invited ${name}.`]);
    await steve.types('/p accept');
    expect(await ada.types(`/p promote ${shouted}`)).toEqual([`You handed the lead to ${name}.`]);
    await ada.types('/p leave');
    await steve.types('/p invite ada');
    expect(await ada.types(`/p accept ${shouted}`)).toEqual([`You joined the party of ${name}.`]);
    await steve.types('/p promote ada');
  }
  expect(await membersWith(ada)).toEqual(['.Steve', '*Steve', '.Some Name', 'Steve', 'Ada']);
});

test('tab completion offers subcommands, and the names that fit', async () => {
  const { partyOf, enter, api } = await stage();
  const [ada, bo] = await partyOf(['Ada', MAY_OPEN], 'Bo');
  const [bob, some] = [await enter('BOB'), await enter('.Some Name')];
  await ada.types('/p invite bob');
  await some.types('/p request Ada');

  expect(await ada.completes('/party ')).toEqual(expect.arrayContaining(['invite', 'kick', 'help']));
  expect(await bo.completes('/party ')).not.toContain('kick');
  expect(await ada.completes('/p RE')).toEqual(['remove', 'reject', 'revoke', 'report']);
  expect(await ada.completes('/p bob .s')).toEqual(['.Some Name']);
  expect(await ada.completes('/p public o')).toEqual(['on', 'off']);
  expect(await ada.completes('/p invite ')).toEqual(['.Some Name', 'Bo', 'BOB']);
  expect(await ada.completes('/p invite b')).toEqual(['Bo', 'BOB']);
  expect(await ada.completes('/p invite .some n')).toEqual(['Name']);
  expect(await ada.completes('/p kick ')).toEqual(['Bo', 'BOB']);
  expect(await ada.completes('/p approve ')).toEqual(['.Some Name']);
  expect(await bob.completes('/p accept ')).toEqual(['Ada']);
  for (const line of ['/p kick ', '/p leave ', '/p nonsense ', '/pc ', '/pc b'])
    expect(await bo.completes(line)).toEqual([]);

  await api.snapshot(
    Array.from({ length: 100 }, (_, i) => ({ id: crypto.randomUUID(), name: `Zed${i}` })),
    'p3',
  );
  expect(await ada.completes('/p invite z')).toHaveLength(30);
});

test("a line that is refused for its key does not change the player's language or permissions", async () => {
  const { enter, api } = await stage();
  const ada = await enter('Ada');
  const key = { 'idempotency-key': 'k' };
  await ada.types('/party create', {}, key);

  const { status } = await api.post(
    `/v1/players/${ada.id}/commands`,
    { line: '/party create', locale: 'de', ...MAY_OPEN },
    key,
  );

  expect([status, await ada.types('/party public on')]).toEqual([
    422,
    ['You do not have permission to make a party public.'],
  ]);
});

test('the button works for an inviter whose name has spaces that typing would lose', async () => {
  const { enter } = await stage();
  const [odd, bo] = [await enter('.Two  Spaces '), await enter('Bo')];
  await odd.types('/party invite Bo');
  expect(await bo.types('/party accept .Two  Spaces ')).toEqual(['You joined the party of .Two  Spaces .']);
});
