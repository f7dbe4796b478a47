import { distance } from 'fastest-levenshtein';
import { element, joined, type Markup } from './markup/markup.ts';
import { spellingOf } from './parse-line.ts';
import type { Subcommand } from './topic.ts';
import { SUBCOMMANDS } from './topics.ts';
import type { Translator } from './translator.ts';

/** The command and what it does. A click puts it into the chat box. */
function row(say: Translator, subcommand: Subcommand): Markup {
  const { name, argument } = subcommand;
  const spelling = spellingOf(subcommand);
  const parts = [
    ...say.text('command.help.command', { command: spelling }),
    ...(argument ? [' ', ...say.text('command.help.argument', { name: argument })] : []),
    ...say.text('command.help.separator'),
    ...say.text(`command.help.${name}`),
  ];
  const withTooltip = element('hover', ['show_text', say.text(`command.help.${name}.hover`)], parts);
  return [element('click', ['suggest_command', argument ? `${spelling} ` : spelling], [withTooltip])];
}

export const help = (say: Translator): Markup[] => [
  say.line('command.help.title'),
  ...SUBCOMMANDS.map((subcommand) => row(say, subcommand)),
];

export const usage = (say: Translator, subcommand: Subcommand): Markup =>
  joined([say.line('command.usage'), row(say, subcommand)]);

/** The subcommand that a word is the start of, or two slips of the finger away from. */
export function probablyMeant(word: string): Subcommand | undefined {
  const [nearest] = SUBCOMMANDS.toSorted((a, b) => distance(word, a.name) - distance(word, b.name));
  return (
    SUBCOMMANDS.find(({ name }) => name.startsWith(word)) ??
    (nearest && distance(word, nearest.name) <= 2 ? nearest : undefined)
  );
}
