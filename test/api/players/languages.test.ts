import { expect, test } from 'vitest';
import { BUILT_IN } from '../../../api/players/bundles.ts';
import { Languages } from '../../../api/players/languages.ts';
import { placeholdersIn } from '../../../api/players/markup/parse.ts';
import { PROBLEMS } from '../../../api/problems.ts';
import { folderOf, overridden } from './overrides.ts';
import { stage } from './stage.ts';

const shapeOf = (tag) =>
  Object.fromEntries([...BUILT_IN.get(tag)].map(([key, template]) => [key, [...placeholdersIn(template)].sort()]));

test('English and German have the same keys, each with the same placeholders', () => {
  expect(shapeOf('de')).toEqual(shapeOf('en'));
});

test("the keys in operators' files for the original plugin keep their names and placeholders", () => {
  const keys = (placeholders, prefix, names) =>
    Object.fromEntries(names.split(' ').map((name) => [prefix + name, placeholders]));
  expect(shapeOf('en')).toMatchObject({
    ...keys([], '', 'prefix command.help.title command.help.separator command.help.chat.hover'),
    'command.help.chat': ['command'],
    ...keys([], 'command.', 'created no-party accept.already-member leave.done disband.done invites.none'),
    ...keys([], 'command.', 'warp.no-server public.opened public.closed public.no-permission'),
    ...keys(
      ['name'],
      'command.',
      'invite.sent invites.unknown no-member kick.done promote.done join.done approve.done',
    ),
    ...keys(['name'], 'command.', 'reject.done request.joined list.leader list.member'),
    ...keys(['player'], 'party.', 'joined denied left left.alone kicked leader-changed'),
    ...keys(['inviter'], 'party.', 'invited invite.accept.hover invite.deny.hover'),
    ...keys([], 'party.', 'invite.accept invite.deny kicked.self leader-changed.self disbanded.expired-alone'),
    ...keys(['leader'], '', 'command.accept.done party.disbanded'),
    'command.deny.done': ['inviter'],
    'command.warp.done': expect.arrayContaining(['server']),
    'problem.join-request-cooldown.wait': expect.arrayContaining(['seconds']),
    ...keys(['server'], '', 'party.warp.unknown-server party.warp.refused'),
    ...keys(['requester'], 'party.', 'join-request join-request.accept.hover join-request.deny.hover'),
    ...keys([], 'party.', 'join-request.accept join-request.deny public-closed public-closed.reopen'),
    'problem.unknown': ['code'],
    'command.request.sent': ['name', 'seconds'],
    'command.invites.ambiguous': ['names'],
    'command.list.header': ['count'],
    'party.expiring': ['minutes'],
    'party.chat': ['message', 'sender'],
  });
});

test('each player reads their own language, and a fresh locale counts from then on', async () => {
  const { partyOf, heard } = await stage();
  const [ada, bo] = await partyOf(['Ada', { locale: 'de-at' }], ['Bo', { locale: 'nl_NL' }], 'Cy');

  expect(await ada.types('/party kick Cy')).toEqual(['Du hast Cy aus der Party entfernt.']);
  expect((await heard()).Bo).toEqual(['Ada removed Cy from the party.']);
  await bo.types('/party list', { locale: 'de_DE' });
  await ada.logsIn({ locale: 'en_GB', server: undefined });
  expect(await ada.types('/party disband')).toEqual(['You ended the party.']);
  expect(await heard()).toEqual({ Bo: ['Ada hat die Party aufgelöst.'] });
});

test('QUELEA_LANG_DIR changes what players read', async () => {
  const QUELEA_LANG_DIR = await folderOf({
    'messages_en.properties': 'prefix=<red>[P]\ncommand.created=Hooray',
  });
  const ada = await (await stage({ QUELEA_LANG_DIR })).enter('Ada');
  expect(await ada.command('/party create')).toEqual(['<red>[P]</red> Hooray']);
});

test('a file for the original plugin shows each help row once, and its keys cause no warning', async () => {
  const unused = ['party.created', 'command.players-only', ...Object.keys(PROBLEMS).map((code) => `problem.${code}`)];
  const QUELEA_LANG_DIR = await folderOf({
    'messages_en.properties': [
      'prefix=<gold>[Crew]',
      'command.help.title=Crew commands',
      'command.help.separator=<gray>=====',
      'command.help.invite=<yellow>/party invite <player></yellow> to invite',
      'party.join-request=<requester> knocks.',
      'party.join-request.accept=[Yes]',
      'party.join-request.denied=No luck.',
      'problem.join-request-cooldown.wait=Wait <seconds> more.',
      ...unused.map((key) => `${key}=x`),
    ].join('\n'),
  });
  const { partyOf, enter, heard, logs } = await stage({ QUELEA_LANG_DIR });
  const [[ada], bo] = [await partyOf('Ada'), await enter('Bo')];

  expect((await ada.types('/p')).slice(0, 3)).toEqual([
    '| [Crew] Crew commands',
    '| =====',
    '| /party invite <player> to invite',
  ]);
  await bo.types('/p request Ada');
  await ada.types('/p reject Bo');
  expect(await heard()).toEqual({
    Ada: [expect.stringContaining('| [Crew] Bo knocks. [Yes] ')],
    Bo: ['| [Crew] No luck.'],
  });
  expect((await bo.types('/p request Ada'))[0]).toMatch(/^\| \[Crew\] Wait \d+ more.$/);
  expect(logs.filter(({ level, key }) => level === 'warn' && key)).toEqual([]);
});

test.each([
  ['&aGo &l<player>&r!', '<green>Go <bold>&cBo</bold></green>!'],
  ['§C&lred &6gold', '<red><bold>red </bold></red><gold>gold</gold>'],
  ['&#FF8800hex', '<#ff8800>hex</#ff8800>'],
  [String.raw`Q&A, R\\&b & <player>`, 'Q&A, R&b & &cBo'],
])('the colour codes in %s work, and those in a name stay text', async (template, shown) => {
  const { say, warnings } = await overridden({ 'messages_en.properties': `party.joined=${template}` });
  expect([say('en', 'party.joined', { player: '&cBo' }), warnings]).toEqual([shown, []]);
});

test('a word that we add to a translated line is named in a warning while it stays English', async () => {
  const all = [...BUILT_IN.get('en').keys()].filter((key) => key !== 'party.ignore').map((key) => `${key}=x`);
  const { warnings } = await overridden({ 'messages_nl.properties': all.join('\n'), 'messages_nl_BE.properties': '' });
  expect(warnings).toMatchObject([
    { language: 'nl', keys: ['party.ignore'], msg: expect.stringContaining('stay English') },
  ]);
});

test('a key is looked up by region, then language, then English, and in an override first', async () => {
  const { say, warnings } = await overridden({
    'messages_de_AT.properties': 'party.opened=at',
    'messages_de.properties': 'party.opened=de\nparty.closed=de\nproblem.lock-timeout=kept from before',
    'messages_nl.properties': 'party.opened=nl',
    'messages_en.properties': 'party.kicked.self=en',
  });
  const sayAll = (locale) => ['party.opened', 'party.closed', 'party.kicked.self'].map((key) => say(locale, key));

  expect(sayAll('de-at')).toEqual(['at', 'de', '<red>Du wurdest aus der Party entfernt.</red>']);
  expect(sayAll('de_CH').slice(0, 2)).toEqual(['de', 'de']);
  expect(sayAll('nl_NL')).toEqual(['nl', '<gray>The party is now private.</gray>', 'en']);
  for (const locale of [undefined, '', '../x', '__proto__']) expect(sayAll(locale)[2]).toBe('en');
  expect(warnings).toMatchObject([{ language: 'nl' }]);
});

test.each(['<red', "<click:run_command:'/x>go", '<hover>x', 'x</bold>', '§zed', '<player'])(
  'the broken template %s is named in a warning, and its message is shown in English',
  async (template) => {
    const { say, warnings } = await overridden({ 'messages_de.properties': `party.joined=${template}` });
    expect(say('de_AT', 'party.joined', { player: 'Bo' })).toBe('<green><white>Bo</white> joined the party.</green>');
    expect(warnings).toMatchObject([
      { key: 'party.joined', language: 'de', msg: expect.stringContaining('does not parse') },
    ]);
  },
);

test.each([
  ['messages_de.properties', '\ufeffparty.opened=Grüß <b>dich\r\nparty.closed=x\r\n'],
  ['Messages_DE.PROPERTIES', '# note\r\r  Party.Opened : Gr\\u00fc\\u00df \\\r\n    <B>dich'],
])('%s, as an editor saved it, reads like a clean file', async (name, content) => {
  const { say, warnings } = await overridden({ [name]: content });
  expect([say('de', 'party.opened'), warnings]).toEqual(['Grüß <b>dich</b>', []]);
});

test.each(['latin1', 'utf16le'])('a file in %s stops start-up, and is named', async (encoding) => {
  const file = Buffer.from('\ufeffparty.opened=Grüß dich', encoding);
  await expect(overridden({ 'messages_de.properties': file })).rejects.toThrow(
    /^QUELEA_LANG_DIR .*messages_de.properties is not UTF-8/,
  );
});

test('a missing folder stops start-up', () => {
  expect(() => new Languages('/no/such/folder')).toThrow(
    /^QUELEA_LANG_DIR .*\/no\/such\/folder cannot be read \(ENOENT\)/,
  );
});

test('a misnamed file, key or placeholder, or a value in quotes, is pointed out', async () => {
  const { warnings } = await overridden({
    'messages_de.properties.txt': '',
    'messages_nl.properties': 'party.joind=x\nparty.joined=<name>\nprefix="P "',
  });
  expect(warnings).toMatchObject([
    { file: 'messages_de.properties.txt' },
    { key: 'party.joind' },
    { key: 'party.joined', strays: ['name'] },
    { key: 'prefix' },
    { language: 'nl' },
  ]);
});
