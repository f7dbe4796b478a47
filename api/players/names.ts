// Names as players type them. The game drops doubled and outer spaces from a command, and quotes save the outer ones.
import { firstSeenBy } from '../../actors/plans/names.ts';
import { fold, withSingleSpaces } from '../../actors/records/name-index.ts';
import type { Person } from '../../machines/player/schema.ts';
import { asText, joined, type Markup } from './markup/markup.ts';
import type { CommandSender } from './topic.ts';
import type { Translator } from './translator.ts';

const MOST_NAMES_IN_A_LINE = 10;

/** What may have been meant, best first. */
function spellingsOf(typed: string): string[] {
  const quoted = /^\s*"(.+)"\s*$/.exec(typed)?.[1];
  return [...new Set([typed, withSingleSpaces(typed), ...(quoted ? [quoted] : [])])].sort(
    (a, b) => Number(b === quoted) - Number(a === quoted),
  );
}

/** The latest of these people who has that name, or else one who has it with other spaces. */
export function named<Somebody extends Person>(people: readonly Somebody[], typed: string): Somebody | undefined {
  const spellings = spellingsOf(typed).map(fold);
  const exact = spellings.map((spelling) => people.findLast(({ name }) => fold(name) === spelling)).find(Boolean);
  return exact ?? people.findLast(({ name }) => fold(withSingleSpaces(name)) === withSingleSpaces(spellings[0] ?? ''));
}

/** As far as the sender may know. */
export const findOnline = async (
  { tx, actorId }: Pick<CommandSender, 'tx' | 'actorId'>,
  typed: string,
): Promise<Person | undefined> => firstSeenBy(tx, actorId, await tx.findPlayers(spellingsOf(typed)));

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
