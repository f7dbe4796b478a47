import { oneLine } from './markup/markup.ts';
import type { Subcommand } from './topic.ts';
import { SUBCOMMANDS } from './topics.ts';

export const spellingOf = ({ name }: Subcommand, chatCommand = '/pc'): string =>
  name === 'chat' ? chatCommand : `/party ${name}`;

/** Every subcommand name and alias. `start` is the text that an alias puts before the typed argument. */
export const WORDS: ReadonlyMap<string, { subcommand: Subcommand; start: string }> = new Map(
  SUBCOMMANDS.flatMap((subcommand) =>
    Object.entries({ [subcommand.name]: '', ...subcommand.aliases }).map(([word, start]) => [
      word,
      { subcommand, start },
    ]),
  ),
);

export interface ParsedLine {
  /** All that follows the command's own name. */
  readonly text: string;
  /** The first word of `text`, in lower case; empty if there is none. */
  readonly word: string;
  readonly subcommand: Subcommand | undefined;
  /** What follows the word and one space. `undefined` until that space has been typed. */
  readonly argument: string | undefined;
}

export function parseLine(typed: string): ParsedLine {
  const line = oneLine(typed).replace(/^\s*\/?pc(?=\s|$)/i, 'party chat');
  const [, text = ''] = /^\s*\/?(?:party|p)\s(.*)$/is.exec(line) ?? [];
  const [, typedWord = '', rest] = /^\s*(\S*)(?:\s(.*))?$/s.exec(text) ?? [];
  const word = typedWord.toLowerCase();
  const { subcommand, start } = WORDS.get(word) ?? {};
  return { text, word, subcommand, argument: start && rest !== undefined ? `${start} ${rest}` : rest };
}

/** The argument that the subcommand is run with. */
export const argumentIn = ({ word, argument }: ParsedLine): string => argument ?? WORDS.get(word)?.start ?? '';
