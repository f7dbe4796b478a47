// `/party Bo` invites Bo, so a mistyped or unknown command looks like an invite: `/party kik Bo` must not invite Bo.
import { distance } from 'fastest-levenshtein';
import { fold } from '../../machines/player/names.ts';
import { WORDS } from './parse-line.ts';
import type { Invitee, Subcommand } from './topic.ts';
import { SUBCOMMANDS } from './topics.ts';

/** Every word that players may type for a subcommand, whether or not it runs that subcommand. */
const MEANINGS: ReadonlyMap<string, Subcommand> = new Map([
  ...[...WORDS].map(([word, { subcommand }]) => [word, subcommand] as const),
  ...SUBCOMMANDS.flatMap((subcommand) => (subcommand.suggestedFor ?? []).map((word) => [word, subcommand] as const)),
]);

const NEGATION = /^(un|dis)/;

const sortedLetters = (word: string) => [...word].sort().join('');

/** Swapped letters, as in "lsit", are one slip. */
const slipsBetween = (typed: string, word: string) =>
  sortedLetters(typed) === sortedLetters(word) ? 1 : distance(typed, word);

/** The subcommand that a word stands for, is the start of, or is a typo of. Short words are more likely names. */
function probablyMeant(word: string): Subcommand | undefined {
  if (word.length < 3 && !MEANINGS.has(word)) return undefined;
  // "unwarp" is close to "warp" in its letters only.
  const words = [...MEANINGS]
    .filter(([each, { isFor }]) => isFor !== 'staff' && word.replace(NEGATION, '') !== each)
    .map(([each]) => each);
  const [nearest = ''] = words.toSorted((a, b) => slipsBetween(word, a) - slipsBetween(word, b));
  const isNear = slipsBetween(word, nearest) <= (word.length > 4 ? 2 : 1);
  return MEANINGS.get(word) ?? MEANINGS.get(words.find((each) => each.startsWith(word)) ?? (isNear ? nearest : ''));
}

export interface Slip {
  /** The word that is neither a command nor an online player, if that is the fault. */
  readonly unknown?: string;
  readonly meant?: Subcommand;
}

/** Why a typed invite invites nobody. `isBare` says that the line has names alone, and no `invite`. */
export function slipAmong(invitees: readonly Invitee[], isBare: boolean): Slip | undefined {
  const [first] = invitees;
  if (isBare && first && !first.target) return { unknown: first.name, meant: probablyMeant(fold(first.name)) };
  if (invitees.length === 1) return undefined;
  // As in `/party Bo kick`. A player called "unban" must not turn `/party unban Bo` into two invites either.
  const [meant] = invitees.flatMap(
    ({ name, target }, i) => ((!target || (isBare && i === 0)) && MEANINGS.get(fold(name))) || [],
  );
  return meant && { meant };
}

/** Whether `/party` and this name would not be read as an invite. */
export const startsWithCommand = (name: string): boolean => {
  const [word = ''] = fold(name).trim().split(' ');
  return word === 'help' || WORDS.has(word);
};
