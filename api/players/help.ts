import { distance } from 'fastest-levenshtein';
import type { Voice } from './languages.ts';
import { element, type Markup } from './markup/markup.ts';
import { SUBCOMMANDS, type Subcommand, spellingOf } from './subcommands.ts';

/** The command and what it does. A click puts it into the chat box. */
function row(voice: Voice, subcommand: Subcommand): Markup {
  const { name, argument } = subcommand;
  const spelling = spellingOf(subcommand);
  const parts = [
    ...voice.text('command.help.command', { command: spelling }),
    ...(argument ? [' ', ...voice.text('command.help.argument', { name: argument })] : []),
    ...voice.text('command.help.separator'),
    ...voice.text(`command.help.${name}`),
  ];
  const withTooltip = element('hover', ['show_text', voice.text(`command.help.${name}.hover`)], parts);
  return [element('click', ['suggest_command', argument ? `${spelling} ` : spelling], [withTooltip])];
}

export const help = (voice: Voice): Markup[] => [
  voice.line('command.help.title'),
  ...SUBCOMMANDS.map((subcommand) => row(voice, subcommand)),
];

export const usage = (voice: Voice, subcommand: Subcommand): Markup =>
  voice.line('command.usage', {}, row(voice, subcommand));

/** The subcommand that a word is the start of, or two slips of the finger away from. */
export function probablyMeant(word: string): Subcommand | undefined {
  const [nearest] = SUBCOMMANDS.toSorted((a, b) => distance(word, a.name) - distance(word, b.name));
  return (
    SUBCOMMANDS.find(({ name }) => name.startsWith(word)) ??
    (nearest && distance(word, nearest.name) <= 2 ? nearest : undefined)
  );
}
