// Commands that take a name and then more names, or free text.
/** A name's 32 characters, with quotes and a comma. */
const LONGEST_TYPED_NAME = 35;
const LONGEST_REASON = 256;

/** Names may hold spaces, so each number of leading words may be the name. The longest comes first. */
export function namesAtStartOf(words: readonly string[]): { name: string; rest: string[] }[] {
  return words
    .slice(0, Math.ceil(LONGEST_TYPED_NAME / 2))
    .map((_, i) => ({ name: words.slice(0, i + 1).join(' '), rest: words.slice(i + 1) }))
    .filter(({ name }, i) => i === 0 || [...name].length <= LONGEST_TYPED_NAME)
    .reverse();
}

export const reasonIn = (words: readonly string[]): string | undefined =>
  [...words.join(' ')].slice(0, LONGEST_REASON).join('') || undefined;
