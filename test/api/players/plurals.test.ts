import { expect, test } from 'vitest';
import { overridden } from './overrides.ts';

const COUNTS = [1, 2, 5, 11, 21, 22];
const KEY = 'command.settings.header';

async function shown(tag, template, locale = tag) {
  const { say, warnings } = await overridden({ [`messages_${tag}.properties`]: `${KEY}=${template}` });
  return {
    texts: COUNTS.map((count) => say(locale, KEY, { count })),
    warnings: warnings.filter(({ key }) => key),
  };
}

test.each([
  ['pl', 'A B C C C B'],
  ['ru_RU', 'A B C C A B'],
  ['de', 'A D D D D D'],
  ['ja', 'D D D D D D'],
  ['qqq', 'A D D D D D'],
])('an override in %s picks its forms by the rules of that language', async (tag, forms) => {
  expect(await shown(tag, '<plural:count:one=A:few=B:many=C:other=D>')).toEqual({
    texts: forms.split(' '),
    warnings: [],
  });
});

test('a number comes before its category, and a form that is left out is `other`', async () => {
  expect((await shown('ru', '<plural:count:one=A:1=only:other=D>')).texts.join(' ')).toBe('only D D D A D');
});

test('a message that a Russian reads in English counts as English does', async () => {
  const { say } = await overridden({
    'messages_ru.properties': `${KEY}=<red`,
    'messages_en.properties': `${KEY}=<count> seat<plural:count:one=:other=s>`,
  });
  expect([1, 21].map((count) => say('ru_RU', KEY, { count }))).toEqual(['1 seat', '21 seats']);
});

test('an override without forms is shown for every number', async () => {
  expect((await shown('ru', 'Мест: <count>')).texts).toEqual(COUNTS.map((count) => `Мест: ${count}`));
});

test.each([
  ['<Plural: Count : ONE = a seat : Other = seats >', 'a seat', 'seats'],
  [`<plural:count:"one=l'une":'other=<b><count></b>: all'>`, "l'une", '<b>2</b>: all'],
  ['<plural:count:one=&aa:other=b>!</plural>', '<green>a</green>!', 'b!'],
  ["<hover:show_text:'<plural:count:one=a:other=b>'>x", '<hover:show_text:a>x</hover>', '<hover:show_text:b>x</hover>'],
])('%s has its two forms', async (template, one, two) => {
  const { texts, warnings } = await shown('en', template);
  expect([texts[0], texts[1], warnings]).toEqual([one, two, []]);
});

test.each([
  ['<plural:count:one=a>', 'lacks other='],
  ['<plural:count:a:b>', '"a" in <plural> must start with'],
  ['<plural:count:onne=a:other=b>', '"onne=a"'],
  ['<plural:count:one=a,few=b:other=c>', 'needs a colon'],
  ['<plural:count:1=a|2=b:other=c>', 'needs a colon'],
  ['<plural:count:one=a:one=b:other=c>', 'one= twice'],
  ['<plural:one=a:other=b>', 'which has count'],
  ['<plural:seats:other=b>', 'which has count'],
  ['<plural:count:one=a:other=b', 'must read like'],
  ['<plural count one=a other=b>', 'must read like'],
  ["<plural:count:one=l'une:other=b>", 'with quotes around'],
  ['<plural:count:one=a:other=<count> b>', 'with quotes around'],
])('the fault in %s is named, and the message is shown in English', async (template, reason) => {
  const { texts, warnings } = await shown('pl', template);
  expect(texts[1]).toContain('members, and has these settings');
  expect(warnings).toMatchObject([{ key: KEY, reason: expect.stringContaining(reason) }]);
});

test('a plural that a player types stays text', async () => {
  const { say } = await overridden({ 'messages_en.properties': 'party.joined=<player>' });
  expect(say('en', 'party.joined', { player: '<plural:count:other=x>' })).toBe('\\<plural:count:other=x>');
});
