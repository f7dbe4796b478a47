// Commands that take a name and then free text.
const MOST_WORDS_IN_A_NAME = 4;
const LONGEST_REASON = 256;

/** Names may hold spaces, so each number of leading words may be the name. The longest comes first. */
export function namesAtStartOf(words: readonly string[]): { name: string; rest: string[] }[] {
  const most = Math.min(words.length, MOST_WORDS_IN_A_NAME);
  return Array.from({ length: most }, (_, i) => ({
    name: words.slice(0, most - i).join(' '),
    rest: words.slice(most - i),
  }));
}

export const reasonIn = (words: readonly string[]): string | undefined =>
  [...words.join(' ')].slice(0, LONGEST_REASON).join('') || undefined;
