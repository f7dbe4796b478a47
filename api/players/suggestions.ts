import type { Queries } from '../../actors/queries/queries.ts';
import { fold } from '../../actors/records/name-index.ts';
import { may } from '../../machines/party/roles.ts';
import type { Person } from '../../machines/player/schema.ts';
import { parseLine } from './parse-line.ts';
import type { Subcommand } from './topic.ts';
import { SUBCOMMANDS } from './topics.ts';

const MAX_SUGGESTIONS = 20;

const WORDS = [...SUBCOMMANDS.map(({ name }) => name).filter((name) => name !== 'chat'), 'help'];

async function candidates(
  queries: Queries,
  { completes: source, actions }: Subcommand,
  playerId: string,
  typed: string,
): Promise<readonly Person[]> {
  if (source === 'online') return queries.onlineWithPrefix(typed, MAX_SUGGESTIONS + 1);
  if (source === 'inviters') return (await queries.invitesOf(playerId)).map(({ invite }) => invite.inviter);
  const { party } = (await queries.partyOf(playerId)) ?? {};
  if (!party || !actions.some((action) => may(party, playerId, action))) return [];
  return source === 'members' ? party.members : party.requests.map(({ requester }) => requester);
}

/** The game replaces only the last word, so of a name with a space in it, the part already typed is left off. */
export async function suggestionsFor(queries: Queries, playerId: string, line: string): Promise<string[]> {
  const { word, subcommand, argument: typed } = parseLine(line);
  if (typed === undefined) return word === 'chat' ? [] : WORDS.filter((each) => each.startsWith(word));

  if (!subcommand) return [];
  const { completes = [] } = subcommand;
  const options =
    typeof completes === 'string'
      ? (await candidates(queries, subcommand, playerId, typed))
          .filter(({ id }) => id !== playerId)
          .map(({ name }) => name)
      : completes;
  const wordsTyped = typed.split(' ').length - 1;
  const fitting = options
    .filter((option) => fold(option).startsWith(fold(typed)))
    .map((option) => option.split(' ').slice(wordsTyped).join(' '));
  return [...new Set(fitting)].slice(0, MAX_SUGGESTIONS);
}
