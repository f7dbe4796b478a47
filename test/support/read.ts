import { plainText } from '../../api/players/markup/markup.ts';
import { parse } from '../../api/players/markup/parse.ts';

const PREFIX = 'Party » ';

/** A message as the player reads it. A line without the prefix starts with a bar. */
export function read(text) {
  const plain = plainText(parse(text));
  return plain.startsWith(PREFIX) ? plain.slice(PREFIX.length) : `| ${plain}`;
}
