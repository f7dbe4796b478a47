// `<plural:count:one=seat:other=seats>` is our own tag. It is resolved before a message leaves the service.
import { BrokenMarkup } from './broken-markup.ts';

/** The placeholders that hold a number. */
const NUMBERS: readonly string[] = ['count', 'minutes', 'page', 'seconds'];

const FORM = /^\s*(zero|one|two|few|many|other|0|[1-9]\d*)\s*=(.*)$/is;
const SECOND_FORM = /\b(zero|one|two|few|many|other|\d+)\s*=/i;

/** `args` are the tag's arguments without their quotes. */
export function pluralIn<Form>(
  [number = '', ...args]: readonly string[],
  placeholders: ReadonlySet<string>,
  parseForm: (text: string) => Form,
): { placeholder: string; forms: ReadonlyMap<string, Form> } {
  const placeholder = number.trim().toLowerCase();
  const numbers = NUMBERS.filter((name) => placeholders.has(name));
  if (!numbers.includes(placeholder))
    throw new BrokenMarkup(
      `<plural> must first name a number of its message, which has ${numbers.join(', ') || 'none'}`,
    );

  const forms = new Map<string, Form>();
  for (const arg of args) {
    const [, name, text = ''] = FORM.exec(arg) ?? [];
    if (!name)
      throw new BrokenMarkup(
        `"${arg}" in <plural> must start with zero, one, two, few, many, other or a number, and =`,
      );
    if (SECOND_FORM.test(text)) throw new BrokenMarkup(`"${arg}" in <plural> needs a colon between its forms`);
    if (forms.has(name.toLowerCase())) throw new BrokenMarkup(`<plural> has ${name}= twice`);
    forms.set(name.toLowerCase(), parseForm(text.trim()));
  }
  if (!forms.has('other')) throw new BrokenMarkup('<plural> lacks other=');
  return { placeholder, forms };
}

/** Falls back to English. Otherwise a language that Node does not know would get the host locale's plural rules. */
export const pluralRulesOf = (tag: string): Intl.PluralRules => new Intl.PluralRules([tag.replace(/_.*/, ''), 'en']);

export const formFor = <Form>(forms: ReadonlyMap<string, Form>, number: number, rules: Intl.PluralRules) =>
  forms.get(String(number)) ?? forms.get(rules.select(number)) ?? forms.get('other');
