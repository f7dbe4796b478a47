// Overrides as owners write them: emptied, with other plugins' placeholders, or with addresses.
import { expect, test } from 'vitest';
import { folderOf, overridden } from './overrides.ts';
import { stage } from './stage.ts';

const stageWith = async (...lines) =>
  stage({ QUELEA_LANG_DIR: await folderOf({ 'messages_en.properties': lines.join('\r\n') }) });

test('an emptied message is not sent, in any language, and takes its buttons along', async () => {
  const { partyOf, enter, heard } = await stageWith(
    'party.invited=',
    'party.kicked= ""  ',
    'command.kick.done=<gray>',
    'party.join-request.hint',
    'party.ignore=',
  );
  const [[ada], di] = [await partyOf('Ada', ['Bo', { locale: 'de_DE' }], 'Cy'), await enter('Di'), await enter('Ed')];

  expect(await ada.types('/p kick Cy')).toEqual([]);
  await ada.types('/p Ed');
  await di.types('/p request Ada');
  expect(await heard()).toEqual({
    Ada: ['Di would like to join your party. [Accept] [Deny]'],
    Cy: ['Ada removed you from the party.'],
  });
});

test('an emptied prefix leaves no space, and an emptied row of the help no gap', async () => {
  const ada = await (await stageWith('prefix=', 'command.help.separator=', 'command.help.invite=')).enter('Ada');
  const help = await ada.types('/p');

  expect(help.slice(0, 2)).toEqual([
    '| These are the commands that you can use now:',
    '| /party accept [inviter] - Accept an invite',
  ]);
  expect(help).toHaveLength(10);
  expect(await ada.types('/p invite')).toEqual(['| Type /party help to see the commands.']);
});

test('an override of a message stands in for our line that names who did it, unless that is overridden too', async () => {
  const { partyOf, heard } = await stageWith(
    'prefix=[P]  ',
    'party.kicked=Bye, <player>!',
    'party.kicked.self=Out.',
    'party.kicked.self.by=<actor> says: out.',
  );
  const [ada] = await partyOf('Ada', 'Bo', 'Cy');
  await ada.types('/p kick Cy');
  expect(await heard()).toEqual({ Bo: ['| [P] Bye, Cy!'], Cy: ['| [P] Ada says: out.'] });
});

test.each(['{player}', '{0}', '%player%', '%luckperms_prefix%', '%s', '[PLAYER]'])(
  'the placeholder %j gets a warning that names ours',
  async (foreign) => {
    const { warnings } = await overridden({ 'messages_en.properties': `party.joined=Hi ${foreign}!` });
    expect(warnings).toMatchObject([
      { key: 'party.joined', foreign: [foreign], msg: expect.stringContaining('This message has: <player>') },
    ]);
  },
);

test.each([
  ['&aSee https://example.com/?a=1&b=2&lang=de&r!', '<green>See https://example.com/?a=1&b=2&lang=de</green>!'],
  ['example.com/p?who=<player>&c=%C3%A4', 'example.com/p?who=Bo&c=%C3%A4'],
  ['https://example.com/x?debug&all=%C3%A4%20b', 'https://example.com/x?debug&all=%C3%A4%20b'],
  ['https://example.com&7 Ready?&aYes', 'https://example.com<gray> Ready?</gray><green>Yes</green>'],
  ['{#3FA7D6}PARTY&F Q&A 100% [ACCEPT]', '<#3fa7d6>PARTY</#3fa7d6><white> Q&A 100% [ACCEPT]</white>'],
  ['<b>a&r b</b> c', '<b>a</b> b c'],
  ['<click:run_command:go><b>a&r b</click>', '<click:run_command:go><b>a</b> b</click>'],
])('%j is shown as %j', async (template, shown) => {
  const { say, warnings } = await overridden({ 'messages_en.properties': `party.joined=${template}` });
  expect([say('en', 'party.joined', { player: 'Bo' }), warnings]).toEqual([shown, []]);
});
