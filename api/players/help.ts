import { type Action, hasPermission, may } from '../../machines/party/roles.ts';
import { type Party, unformed } from '../../machines/party/schema.ts';
import { isStaff } from '../../machines/player/moderation.ts';
import type { Presence } from '../../machines/player/schema.ts';
import { clickable, joined, type Markup } from './markup/markup.ts';
import { spellingOf } from './parse-line.ts';
import type { Slip } from './slips.ts';
import type { Subcommand } from './topic.ts';
import { SUBCOMMANDS } from './topics.ts';
import type { Translator } from './translator.ts';

const ROWS_PER_PAGE = 8;

const NO_PARTY = unformed('');

/** What a player can use as things stand. */
export function usableBy(
  {
    id: playerId,
    presence,
    ticketId,
    lastGame,
  }: { id: string; presence?: Presence; ticketId?: string; lastGame?: string },
  party: Party | undefined,
  games: readonly string[],
): Subcommand[] {
  const isQueued = (party ? party.ticketId : ticketId) !== undefined;
  const isUsable = (action: Action) => {
    if (!hasPermission(presence?.permissions, action) || (action === 'makePrivate' && !party?.public)) return false;
    if (((action === 'play' || action === 'rejoin') && games.length === 0) || (action === 'cancel' && !isQueued))
      return false;
    // A player who is alone in a party may do all that an outsider may, except create a party.
    const mayAsOutsider = party?.members.length === 1 && action !== 'create' && may(NO_PARTY, playerId, action);
    return mayAsOutsider || may(party ?? NO_PARTY, playerId, action);
  };
  const isAmong = {
    anyone: true,
    members: party !== undefined,
    staff: isStaff(presence),
    'anyone in a queue': isQueued,
  };
  const usable = SUBCOMMANDS.filter(({ isFor, actions }) => (isFor ? isAmong[isFor] : actions.some(isUsable)));
  return usable.filter(({ name }) => name !== 'again' || lastGame !== undefined);
}

/** Who asks for help. `chatCommand` is how party chat is typed on their proxy, whose owner chooses the aliases. */
export interface Reader {
  readonly say: Translator;
  readonly chatCommand?: string;
}

/** A click puts the command into the chat box. */
function row({ say, chatCommand }: Reader, subcommand: Subcommand): Markup {
  const { name, argument } = subcommand;
  const command = spellingOf(subcommand, chatCommand);
  const [label, tooltip] = [say.text(`command.help.${name}`, { command }), say.text(`command.help.${name}.hover`)];
  return clickable('suggest_command', command + (argument ? ' ' : ''), label, tooltip);
}

/** A page number that is out of range gives the nearest page. */
export function help(reader: Reader, subcommands: readonly Subcommand[], wanted: number): Markup[] {
  const { say } = reader;
  const listed = subcommands.filter(({ name }) => !say.isOff(`command.help.${name}`));
  const count = Math.ceil(listed.length / ROWS_PER_PAGE);
  const page = Math.min(Math.max(Math.floor(wanted) || 1, 1), count);
  const rows = listed.slice((page - 1) * ROWS_PER_PAGE, page * ROWS_PER_PAGE).map((each) => row(reader, each));
  const [previous, next] = [`/party help ${page - 1}`, `/party help ${page + 1}`];
  const footer = joined([
    say.text('help.page', { page, count }),
    page > 1 && say.button('help.previous', previous, { command: previous }),
    page < count && say.button('help.next', next, { command: next }),
    page < count && say.text('help.next.hint', { command: next }),
  ]);
  return [say.line('command.help.title'), say.text('command.help.separator'), ...rows, ...(count > 1 ? [footer] : [])];
}

export function usage(reader: Reader, subcommand: Subcommand): Markup {
  const its = row(reader, subcommand);
  return its.length > 0 ? joined([reader.say.line('command.usage'), its]) : reader.say.line('command.see-help');
}

export const answerToSlip = (reader: Reader, { unknown: name, meant }: Slip): Markup[] => [
  name === undefined ? reader.say.line('command.invite.slip') : reader.say.line('command.unknown', { name }),
  meant ? usage(reader, meant) : reader.say.line('command.see-help'),
];
