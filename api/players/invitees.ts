// The names in a typed invite. A name may hold spaces, so only the players who are online say where one ends.
import { fold, withSingleSpaces } from '../../machines/player/names.ts';
import { namesAtStartOf } from './name-and-reason.ts';
import type { CommandSender, Invitee } from './topic.ts';

export const MOST_INVITES_AT_ONCE = 10;

/** Each try of a name without its Bedrock prefix is a round trip. An Xbox gamertag has 16 characters at most. */
const LONGEST_GAMERTAG = 16;

type Reading = { readonly name: string; readonly rest: readonly string[] };

const withoutComma = (name: string) => name.replace(/(?<=.),$/, '');

/** The names that may come first in these words, each with the words after it. */
function readingsOf(words: readonly string[], ...others: Reading[]): Reading[] {
  const parts = namesAtStartOf(words).flatMap(({ name, rest }) =>
    [name, withoutComma(name)].map((spelling) => ({ name: spelling, rest })),
  );
  return [...new Map([...others, ...parts].map((reading) => [reading.name, reading])).values()];
}

/** The whole text keeps its spaces, which may be all that tells two players apart. */
export const firstReadingsOf = (text: string) =>
  readingsOf(withSingleSpaces(text).split(' '), { name: text, rest: [] });

/** The first of these readings whose name an online player has. Exact names come before those that lack a prefix. */
async function firstOnline({ plans, actorId }: CommandSender, readings: readonly Reading[]) {
  const exact = await plans.findFirstOnline(
    actorId,
    readings.map(({ name }) => name),
  );
  if (exact) return { ...(readings[exact.index] as Reading), target: exact.found };
  for (const reading of readings.filter(({ name }) => name.length <= LONGEST_GAMERTAG)) {
    const name = await plans.fullName(actorId, reading.name);
    const target = name !== reading.name && (await plans.findOnline(actorId, name));
    if (target) return { ...reading, target };
  }
  return undefined;
}

/** In the order in which they were typed. Stops one name after the most that can be invited. */
export async function inviteesIn(sender: CommandSender, text: string): Promise<Invitee[]> {
  const invitees: Invitee[] = [];
  let words: readonly string[] = withSingleSpaces(text).split(' ');
  while (words.length > 0 && invitees.length <= MOST_INVITES_AT_ONCE) {
    const found = await firstOnline(sender, invitees.length === 0 ? firstReadingsOf(text) : readingsOf(words));
    invitees.push(found ?? { name: withoutComma(words[0] as string) });
    words = found?.rest ?? words.slice(1);
  }
  return invitees;
}

export const withoutRepeats = (invitees: readonly Invitee[]): Invitee[] => [
  ...new Map(invitees.map((invitee) => [invitee.target?.id ?? fold(invitee.name), invitee])).values(),
];
