// Players' names in messages and commands.
import { asText, joined, type Markup } from './markup/markup.ts';
import type { Translator } from './translator.ts';

const MOST_NAMES_IN_A_LINE = 10;

/** For a command that is shown or that a button runs. */
export const typeable = (name: string): string => (name === name.trim() ? name : `"${name}"`);

export const withCommas = (say: Translator, names: readonly string[]): Markup =>
  joined(
    names.map((name) => [asText(name)]),
    say.separators.names,
  );

export function listOf(say: Translator, names: readonly string[]): Markup {
  const upTo = (end: number) => withCommas(say, names.slice(0, end));
  const count = names.length - MOST_NAMES_IN_A_LINE;
  if (count > 0) return say.text('list.and-more', { names: upTo(MOST_NAMES_IN_A_LINE), count });
  if (names.length < 2) return withCommas(say, names);
  return say.text('list.and', { names: upTo(-1), name: names.at(-1) as string });
}
