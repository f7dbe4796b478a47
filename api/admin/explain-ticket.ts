// Tickets in words.
import type { Progress } from '../../machines/queue/news.ts';
import { countedIn, playerIdsOf, type Standing, type Ticket, wantOf } from '../../machines/queue/schema.ts';
import { joinedBy, searchLink, type Table } from './tables.ts';
import { roughly } from './time-spans.ts';

const MOST_NAMED = 12;

export const STANDINGS: Record<Standing, string> = {
  ready: 'is ready',
  'in-match': 'is waited for until their match ends',
  'match-over': 'is waited for while their game sends them to a lobby',
  asked: 'has been asked to come along',
  barred: 'has let a seat run out, and is waited for until they may have another',
  unanswered: 'did not answer, and gets no seat',
  'left-out': 'does not come along, and gets no seat',
  absent: 'is away, logging in or hidden, and gets no seat',
};

/** One line on a player's place in a queue. */
export function explainTicket(ticket: Ticket, { position }: Progress, playerId: string, now: number): string {
  const game = ticket.isPrivate ? `a private game of ${ticket.game}` : ticket.game;
  const awaited = countedIn(ticket.lineup).flatMap(({ name, standing }) => (standing === 'ready' ? [] : name));
  return [
    ticket.state === 'called'
      ? `Has a ticket that is called to ${game}.`
      : `Joined the queue for ${game} ${roughly(now - ticket.since)} ago, and is at place ${position}.`,
    ticket.state === 'gathering' && awaited.length > 0 && `The ticket waits for ${awaited.join(', ')}.`,
    !playerIdsOf(ticket).includes(playerId) && 'It asks for no seat for this player.',
  ]
    .filter(Boolean)
    .join(' ');
}

function notesOn({ state, isPrivate, avoided, lineup }: Ticket): string {
  const unready = lineup.filter(({ standing }) => standing !== 'ready').slice(0, MOST_NAMED);
  return [
    state === 'waiting' && `Waits for ${isPrivate ? 'an empty arena, to play privately' : 'seats'}.`,
    ...unready.map(({ name, standing }) => `${name || 'The player'} ${STANDINGS[standing]}.`),
    avoided && `Was turned away by ${avoided.servers.join(', ')}, and is not sent there for now.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export const queueTable = (tickets: readonly { ticket: Ticket; position: number }[], now: number): Table => [
  ['Place', 'Players', 'Seats', 'Has waited', 'Why it waits'],
  ...tickets.map(({ ticket, position }) => {
    const named = ticket.lineup.slice(0, MOST_NAMED).map(({ id, name }) => [searchLink(name || id, id)]);
    const others = ticket.lineup.length > MOST_NAMED ? [[`and ${ticket.lineup.length - MOST_NAMED} more`]] : [];
    const players = joinedBy<string | ReturnType<typeof searchLink>>(', ', [...named, ...others]);
    return [position, players, wantOf(ticket).size, roughly(now - ticket.since), notesOn(ticket)];
  }),
];
