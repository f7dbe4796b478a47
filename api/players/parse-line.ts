import { oneLine } from './markup/markup.ts';
import type { Subcommand } from './topic.ts';
import { SUBCOMMANDS } from './topics.ts';

export const spellingOf = ({ name }: Subcommand): string => (name === 'chat' ? '/pc' : `/party ${name}`);

export interface ParsedLine {
  /** As typed, in lower case; empty if there is none. */
  readonly word: string;
  readonly subcommand: Subcommand | undefined;
  /** `undefined` until a space follows the word. Chat keeps its inner spaces, and names do not. */
  readonly argument: string | undefined;
}

export function parseLine(typed: string): ParsedLine {
  const line = oneLine(typed).replace(/^\s*\/?pc(?=\s|$)/i, 'party chat');
  const [, typedWord = '', rest] = /^\s*\/?(?:party|p)\s+(\S*)(?:\s+(.*))?$/is.exec(line) ?? [];
  const word = typedWord.toLowerCase();
  const subcommand = SUBCOMMANDS.find(({ name }) => name === word);
  return { word, subcommand, argument: word === 'chat' ? rest : rest?.replaceAll(/ +/g, ' ') };
}
