import { distance } from 'fastest-levenshtein';
import { type Action, hasPermission, may } from '../../machines/party/roles.ts';
import { type Party, unformed } from '../../machines/party/schema.ts';
import { isStaff } from '../../machines/player/moderation.ts';
import type { Presence } from '../../machines/player/schema.ts';
import { element, joined, type Markup } from './markup/markup.ts';
import { spellingOf, WORDS } from './parse-line.ts';
import type { Subcommand } from './topic.ts';
import { SUBCOMMANDS } from './topics.ts';
import type { Translator } from './translator.ts';

const ROWS_PER_PAGE = 8;

const NO_PARTY = unformed('');

/** What a player can use as things stand. */
export function usableBy(
  playerId: string,
  { presence, party }: { presence?: Presence; party?: Party },
  games: readonly string[],
): Subcommand[] {
  const isUsable = (action: Action) => {
    if (!hasPermission(presence?.permissions, action) || (action === 'makePrivate' && !party?.public)) return false;
    if (action === 'play' && games.length === 0) return false;
    // A player who is alone in a party may do all that an outsider may, except create a party.
    const mayAsOutsider = party?.members.length === 1 && action !== 'create' && may(NO_PARTY, playerId, action);
    return mayAsOutsider || may(party ?? NO_PARTY, playerId, action);
  };
  const isAmong = { anyone: true, members: party !== undefined, staff: isStaff(presence) };
  return SUBCOMMANDS.filter(({ isFor, actions }) => (isFor ? isAmong[isFor] : actions.some(isUsable)));
}

/** A click puts the command into the chat box. */
function row(say: Translator, subcommand: Subcommand): Markup {
  const { name, argument } = subcommand;
  const withTooltip = element(
    'hover',
    ['show_text', say.text(`command.help.${name}.hover`)],
    say.text(`command.help.${name}`),
  );
  return [element('click', ['suggest_command', spellingOf(subcommand) + (argument ? ' ' : '')], [withTooltip])];
}

/** A page number that is out of range gives the nearest page. */
export function help(say: Translator, subcommands: readonly Subcommand[], wanted: number): Markup[] {
  const count = Math.ceil(subcommands.length / ROWS_PER_PAGE);
  const page = Math.min(Math.max(Math.floor(wanted) || 1, 1), count);
  const rows = subcommands.slice((page - 1) * ROWS_PER_PAGE, page * ROWS_PER_PAGE).map((each) => row(say, each));
  const [previous, next] = [`/party help ${page - 1}`, `/party help ${page + 1}`];
  const footer = joined([
    say.text('help.page', { page, count }),
    page > 1 && say.button('help.previous', previous, { command: previous }),
    page < count && say.button('help.next', next, { command: next }),
    page < count && say.text('help.next.hint', { command: next }),
  ]);
  return [say.line('command.help.title'), say.text('command.help.separator'), ...rows, ...(count > 1 ? [footer] : [])];
}

export const usage = (say: Translator, subcommand: Subcommand): Markup =>
  joined([say.line('command.usage'), row(say, subcommand)]);

/** The subcommand that a word is the start of, or a typo of. Short words are more likely names. */
export function probablyMeant(word: string): Subcommand | undefined {
  if (word.length < 3) return undefined;
  const words = [...WORDS].filter(([, { subcommand }]) => subcommand.isFor !== 'staff').map(([each]) => each);
  const [nearest = ''] = words.toSorted((a, b) => distance(word, a) - distance(word, b));
  const isNear = distance(word, nearest) <= (word.length > 4 ? 2 : 1);
  return WORDS.get(words.find((each) => each.startsWith(word)) ?? (isNear ? nearest : ''))?.subcommand;
}
