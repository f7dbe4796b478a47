// Names as players type them. The game drops doubled and outer spaces from a command, and quotes save the outer ones.
import type { Person } from './schema.ts';

/** Two names are the same if they fold to the same text. */
export const fold = (name: string): string => name.toLowerCase();

/** A name as the game sends it when a player types it. */
export const withSingleSpaces = (name: string): string => name.trim().replaceAll(/\s+/g, ' ');

/** The names that a typed text may stand for, best first. */
export function spellingsOf(typed: string): string[] {
  const quoted = /^\s*"(.+)"\s*$/.exec(typed)?.[1];
  return [...new Set([...(quoted ? [quoted] : []), typed, withSingleSpaces(typed)])];
}

/** The last of these people who has that name, or else the last who has it with other spaces. */
export function named<Somebody extends Person>(people: readonly Somebody[], typed: string): Somebody | undefined {
  const spellings = spellingsOf(typed).map(fold);
  const exact = spellings.map((spelling) => people.findLast(({ name }) => fold(name) === spelling)).find(Boolean);
  return exact ?? people.findLast(({ name }) => fold(withSingleSpaces(name)) === withSingleSpaces(spellings[0] ?? ''));
}

/** Floodgate puts one of these before a Bedrock player's name: the dot by default, and the star in its first version. */
const BEDROCK_PREFIXES = ['.', '*'];

const hasBedrockPrefix = (name: string) => BEDROCK_PREFIXES.some((prefix) => name.startsWith(prefix));

/** The names that a typed text may stand for if no player has that very name. */
export function bedrockNamesFor(typed: string): string[] {
  const name = withSingleSpaces(typed);
  return name && !hasBedrockPrefix(name) ? BEDROCK_PREFIXES.map((prefix) => prefix + name) : [];
}
