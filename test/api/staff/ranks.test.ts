import fc from 'fast-check';
import { expect, test } from 'vitest';
import { plainText, serialize } from '../../../api/players/markup/markup.ts';
import { COLOURS } from '../../../api/players/markup/parse.ts';
import { withRank } from '../../../api/players/markup/ranks.ts';
import { stage } from '../players/stage.ts';

test('chat and the list show the prefix, which follows a change of rank', async () => {
  const { partyOf, directives } = await stage();
  const [ada, bo] = await partyOf(['Ada', { prefix: '&c&l[Admin]' }], 'Bo');

  await ada.types('/pc hi');
  expect((await directives()).Bo[0].text).toContain(
    '<red><bold>[Admin]</bold></red> <red>Ada</red></white><dark_gray>:</dark_gray> <gray>hi</gray>',
  );
  expect((await bo.types('/p list'))[1]).toBe('| ★ [Admin] Ada on lobby-1');
  await ada.logsIn({ prefix: '' });
  expect((await bo.types('/p list'))[1]).toBe('| ★ Ada on lobby-1');
});

test.each([
  ["<click:run_command:'/op Troll'><gold>[VIP]", '<gold>[VIP]</gold> <gold>Ada</gold>'],
  ["<hover:show_text:'x'><insert:y>[VIP] ", '[VIP] Ada'],
  ['<gradient:#ff0000:blue>MVP</gradient> ', '<gradient:#ff0000:blue>MVP</gradient> Ada'],
  ['a<newline>Mia: b\nc', 'aMia: b c Ada'],
  ['§6[VIP]§', '<gold>[VIP]</gold> <gold>Ada</gold>'],
  ['&7', '<gray>Ada</gray>'],
  ['&8[&aRanger&8] &9', '<dark_gray>[</dark_gray><green>Ranger</green><dark_gray>] </dark_gray><blue>Ada</blue>'],
  ['{#3FA7D6}Sky {#ffffff}', '<#3fa7d6>Sky </#3fa7d6><#ffffff>Ada</#ffffff>'],
  ['{#FF0000>}Hot{#00FF00<}&r', '<#ff0000>Hot</#ff0000> Ada'],
  ['&c&lMOD&F', '<red><bold>MOD</bold></red> <white>Ada</white>'],
  ['&cM&AO&r', '<red>M</red><green>O</green> Ada'],
  ['<b>MOD&r x', '<b>MOD</b> x Ada'],
  ['&6VIP &e&l&k', '<gold>VIP </gold><yellow><bold>Ada</bold></yellow>'],
  ['{#3FA7D6}Sky</b>', 'Sky Ada'],
  ['x'.repeat(40), `${'x'.repeat(32)} Ada`],
])('the prefix %j is shown as %s', (prefix, shown) => expect(serialize(withRank(prefix, 'Ada'))).toBe(shown));

const PIECES = [
  ...['<', '>', '</', '\\', "'", '"', ':', '/', '&', '§', '&c', '&l', '&#ff0000', '\n', ' ', 'x', '<reset>'],
  ...['click', 'run_command', 'hover', 'show_text', 'color', 'red', 'gradient', 'bold', 'lang', 'selector'],
  ...['<click:run_command:/op>', "<hover:show_text:'<click:open_url:x>y'>", '<red>', '</red>', '<color:', '<br>'],
  ...['<insert:x>', '<key:key.jump>', '<font:x>', '<lang:a.b>', '<CLICK:suggest_command:x>', '<gradient:red:'],
];
const DECORATIONS = '!?(bold|italic|underlined|strikethrough|obfuscated)';
const STYLE = new RegExp(
  `^/?(${DECORATIONS}|${Object.keys(COLOURS).join('|')}|#[\\da-f]{6}|(color|gradient)(:[\\w#.!-]+)*)$`,
);

test('whatever a prefix holds, what reaches the proxy has colours and decorations and no other tag', () => {
  const prefixes = fc.array(fc.constantFrom(...PIECES), { maxLength: 14 }).map((pieces) => pieces.join(''));
  fc.assert(
    fc.property(prefixes, (prefix) => {
      const markup = withRank(prefix, 'Ada');
      const unescaped = serialize(markup).replaceAll(/\\./gs, '');
      const tags = [...unescaped.matchAll(/<([^>]*)>?/g)].map(([, tag]) => tag);
      expect(tags.filter((tag) => !STYLE.test(tag))).toEqual([]);
      expect(plainText(markup)).toMatch(/^[^\n§]{0,33}Ada$/);
    }),
    { numRuns: 5000 },
  );
});
