// The built-in languages. Only English and German must have every key: a key that another lacks is shown in English.
// The tests of plurals and of lists fail if a key whose wording they check is missing.
import { readdirSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import { BUILT_IN, PLACEHOLDERS } from '../../../api/players/bundles.ts';
import { inWords } from '../../../api/players/durations.ts';
import { Languages } from '../../../api/players/languages.ts';
import { BUILT_IN_LOCALES, builtInFor } from '../../../api/players/locales.ts';
import { fill, plainText, serialize } from '../../../api/players/markup/markup.ts';
import { parse, placeholdersIn } from '../../../api/players/markup/parse.ts';
import { listOf } from '../../../api/players/names.ts';
import { assetPath } from '../../../infra/assets.ts';
import { overridden } from './overrides.ts';

const languages = new Languages();
const ours = (locale, key) => serialize(languages.translator(locale).text(key));
const missingIn = (tag, keys) => keys.filter((key) => !BUILT_IN.get(tag).has(key));
const COUNTS = [1, 2, 5, 11, 21, 22];

/** What is typed as it stands: commands, the words among their arguments, and how many arguments are needed or not. */
function typedIn(template) {
  const commands = [...template.matchAll(/<yellow>(.*?)(?=<\/yellow>| <aqua>| <dark_gray>|$)/g)];
  const [, args = ''] = /<aqua>(.*) <dark_gray>/.exec(template) ?? [];
  return {
    commands: commands.map(([, command]) => command).sort(),
    inRunningText: template.match(/\/p\b|(?<=["„])all(?=["“])/g),
    args: args.replaceAll(/\p{L}+/gu, (word) => (/^(on|off|ask|all)$/.test(word) ? word : '…')),
  };
}

const shapeOf = (template) => ({ placeholders: [...placeholdersIn(template)].sort(), ...typedIn(template) });

test('every file of ours is a built-in language', () => {
  expect(readdirSync(assetPath('api/players/lang')).sort()).toEqual(
    BUILT_IN_LOCALES.map((locale) => `messages_${locale}.properties`).sort(),
  );
});

describe.each([...BUILT_IN])('%s', (_, templates) => {
  const byKey = (describe) => Object.fromEntries([...templates].map(([key, text]) => [key, describe(text, key)]));

  test("each key that is there has English's placeholders and commands", () => {
    const english = BUILT_IN.get('en');
    expect(byKey(shapeOf)).toEqual(byKey((_, key) => (english.has(key) ? shapeOf(english.get(key)) : 'no such key')));
  });

  test('each template parses, and leaves no tag for players to read', () => {
    for (const [key, template] of templates) {
      const values = Object.fromEntries([...(PLACEHOLDERS.get(key) ?? [])].map((name) => [name, 2]));
      const markup = fill(parse(template.replaceAll(/\\<.*?>/g, ''), PLACEHOLDERS.get(key)), values);
      expect(plainText(markup), key).toMatch(/^[^<>\\]+$/);
    }
  });
});

test.each([
  ['es', 'es_es es_mx es-AR es_419'],
  ['fr', 'fr_fr fr_ca'],
  ['it', 'it_it IT_IT'],
  ['pl', 'pl_pl'],
  ['pt_br', 'pt_br pt-PT pt'],
  ['ru', 'ru_ru'],
  ['tr', 'tr_tr'],
  ['zh_cn', 'zh_cn zh-CN zh zh_sg zh-Hans-HK'],
  ['en', 'zh_tw zh_hk zh-Hant zh-Hant-CN lzh fra_de esan uk_ua'],
])('%s is what these clients read: %s', (tag, locales) => {
  const [key, template] = [...BUILT_IN.get(tag)].findLast(([, text]) => placeholdersIn(text).size === 0);
  for (const locale of locales.split(' '))
    expect(languages.translator(locale).text(key), locale).toEqual(parse(template));
});

test('a key that a language lacks is shown in English, without a warning', async () => {
  const russian = BUILT_IN.get('ru');
  BUILT_IN.set('ru', new Map([...russian].filter(([key]) => key !== 'command.invite.too-many')));
  onTestFinished(() => void BUILT_IN.set('ru', russian));
  const { say, warnings } = await overridden({ 'messages_ru.properties': 'party.opened=x' });
  expect(say('ru_ru', 'command.invite.too-many', { count: 21 })).toContain('You can invite 21 players at once');
  expect(warnings).toEqual([]);
});

test("an operator's file for a whole language comes before ours for one country", async () => {
  const { say, warnings } = await overridden({
    'messages_pt.properties': 'party.opened=pt',
    'messages_zh.properties': 'party.opened=zh',
  });
  expect(['pt_br', 'zh_cn', 'zh_tw'].map((locale) => say(locale, 'party.opened'))).toEqual(['pt', 'zh', 'zh']);
  expect([say('pt_br', 'party.closed'), warnings]).toEqual([ours('pt_br', 'party.closed'), []]);
});

test("a network's English prefix and chat line hold in every language for which it has no others", async () => {
  const { say } = await overridden({
    'messages_en.properties': 'prefix=[Crew]\nparty.chat=<sender> - <message>\nparty.opened=Open!',
    'messages_fr.properties': 'prefix=[Équipage]',
  });
  expect(['es_mx', 'de_de', 'fr_ca'].map((locale) => say(locale, 'prefix'))).toEqual([
    '[Crew]',
    '[Crew]',
    '[Équipage]',
  ]);
  expect(say('es_mx', 'party.chat', { sender: 'Bo', message: 'hola' })).toBe('Bo - hola');
  expect(say('es_mx', 'party.opened')).toBe(
    BUILT_IN.get('es').has('party.opened') ? ours('es', 'party.opened') : 'Open!',
  );
});

test.each([
  ['en', 'command.settings.header', 'member members members members members members'],
  ['de', 'command.settings.header', 'Platz Plätze Plätze Plätze Plätze Plätze'],
  ['pl', 'command.settings.header', 'miejsce miejsca miejsc miejsc miejsc miejsca'],
  ['pl', 'time.m', 'minutę minuty minut minut minut minuty'],
  ['pl', 'party.join-request.more', 'prośba prośby próśb próśb próśb prośby'],
  ['ru', 'command.settings.header', 'место места мест мест место места'],
  ['ru', 'time.d', 'день дня дней дней день дня'],
  ['ru', 'command.ignore.full', 'игрока игроков игроков игроков игрока игроков'],
])('in %s, %s is right for 1, 2, 5, 11, 21 and 22', (tag, key, words) => {
  expect(missingIn(tag, [key])).toEqual([]);
  const wordAfter = (count) => /\d (\p{L}+)/u.exec(plainText(languages.translator(tag).text(key, { count })))?.[1];
  expect(COUNTS.map(wordAfter).join(' ')).toBe(words);
});

test.each([
  ['zh_cn', 'Ada、Bo 和 Cy', '1小时30分钟'],
  ['zh_tw', 'Ada, Bo and Cy', '1 h 30 min'],
  ['ru_ru', 'Ada, Bo и Cy', '1 час 30 минут'],
])('lists and lengths of time are joined as %s does it', (locale, names, time) => {
  expect(missingIn(builtInFor(locale) ?? 'en', ['list.and', 'time.h', 'time.m'])).toEqual([]);
  const say = languages.translator(locale);
  expect([listOf(say, ['Ada', 'Bo', 'Cy']), inWords(say, 90 * 60_000)].map(serialize)).toEqual([names, time]);
});
