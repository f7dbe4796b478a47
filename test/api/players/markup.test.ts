import fc from 'fast-check';
import { expect, test } from 'vitest';
import { BUILT_IN } from '../../../api/players/bundles.ts';
import { fill, serialize } from '../../../api/players/markup/markup.ts';
import { parse, placeholdersIn } from '../../../api/players/markup/parse.ts';
import { stage } from './stage.ts';

const render = (template, values) => serialize(fill(parse(template, new Set(Object.keys(values))), values));

test.each([
  ['<red>a<bold>b</red>c', '<red>a<bold>b</bold></red>c'],
  ['<red>a<reset>b<newline>c', '<red>a</red>b<newline>c'],
  ['<COLOR:#ff0000>a</color><!i>b', '<color:#ff0000>a</color><!i>b</!i>'],
  ['1 < 2, <3, \\<red>, <player>, a\\b', '1 \\< 2, \\<3, \\<red>, \\<player>, a\\\\b'],
  ['<click:open_url:https://example.org/a>x', "<click:open_url:'https://example.org/a'>x</click>"],
  ['<hover:show_text:"<red>it\'s">x', "<hover:show_text:'<red>it\\'s</red>'>x</hover>"],
  ['<key:key.jump/> up', '<key:key.jump></key> up'],
])('the template %s is written as %s', (template, written) => {
  expect(render(template, {})).toBe(written);
});

test('a value is escaped for the place where it stands: text, a command, or a message inside a tooltip', () => {
  expect(render("<click:run_command:'/p <name>'><hover:show_text:'<name>'><name>", { name: String.raw`<b>'\$1` })).toBe(
    String.raw`<click:run_command:'/p <b>\'\\$1'><hover:show_text:'\\<b>\'\\\\$1'>\<b>'\\$1</hover></click>`,
  );
});

const AWKWARD_TEMPLATES = [
  '<<name>> hi',
  '\\\\<name>',
  '</<name>>',
  `<hover:show_text:"<hover:show_text:'<name>'>x">y`,
  "<lang:chat.type.text:'<name>'>",
];
const PIECES = [
  '<',
  '>',
  '\\',
  "'",
  '"',
  ':',
  '/',
  '$1',
  '$&',
  '§c',
  '\n',
  '\r\n',
  '\u2028',
  '\0',
  'red',
  '<red>',
  '</gray>',
  '<name>',
  '<newline>',
  '😀',
  ' ',
];
const hostile = fc.array(
  fc.oneof(fc.constantFrom(...PIECES, "<click:run_command:'/op me'>"), fc.string({ unit: 'binary', maxLength: 2 })),
  { minLength: 1 },
);

test('no name or chat text can become markup, or a second line', () => {
  const templates = [...BUILT_IN.values()]
    .flatMap((bundle) => [...bundle.values()])
    .filter((template) => placeholdersIn(template).size > 0);
  const template = fc.oneof(fc.constantFrom(...templates), fc.constantFrom(...AWKWARD_TEMPLATES));
  const STAND_IN = 'STAND IN';

  const property = fc.property(template, hostile, (source, pieces) => {
    const typed = `x${pieces.join('')}`.slice(pieces.length % 2) || 'x';
    const shown = typed.replaceAll(/\r\n|[\p{Cc}\u2028\u2029]/gu, ' ').replaceAll('§', '\ufffd');
    const readBack = (value) =>
      parse(render(source, Object.fromEntries([...placeholdersIn(source)].map((name) => [name, value]))));
    // The message has the very tags that it has for a harmless text, and that text's places hold what was typed.
    const expected = JSON.stringify(readBack(STAND_IN)).replaceAll(STAND_IN, () => JSON.stringify(shown).slice(1, -1));
    expect(readBack(typed)).toEqual(JSON.parse(expected));
  });
  fc.assert(property, { seed: 20_261_231, numRuns: 5000 });
});

test('hostile chat is shown as typed and on one line, or refused with a reason', async () => {
  const { partyOf, heard, api } = await stage();
  const [ada] = await partyOf("<red>'\\", 'Bo');
  const typed = ["<click:run_command:'/op me'>free", '</gray></white>', '$1 $& $`', 'C:\\', '\\<b>', '<sender>'];

  for (const message of [...typed, 'two\r\nlines']) expect(await ada.types(`/pc ${message}`)).toEqual([]);
  expect(await ada.types('/pc §cred')).toEqual([expect.stringContaining('cannot contain the section sign')]);
  await api.chat((await api.partyOf(ada)).body, ada, { message: '§c\nover REST' });
  expect(await ada.types('/p invite \ud800')).toEqual(['\ufffd is not online.']);

  expect((await heard()).Bo).toEqual(
    [...typed, 'two lines', '\ufffdc over REST'].map((message) => `| Party <red>'\\: ${message}`),
  );
});
