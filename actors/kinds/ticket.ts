// A ticket is one record, to which its party or its solo player links. It has no lock, since a game server's report may
// end it after the time for taking locks of its order: the commit checks that it is as read.

import type { Op } from '../../infra/store/ops.ts';
import { merged } from '../../machines/immutable.ts';
import { catchUpTicket, deadlinesOf } from '../../machines/queue/deadlines.ts';
import { type News, newsOf } from '../../machines/queue/news.ts';
import { isQueued, noTicket, type Ticket, ticketSchema } from '../../machines/queue/schema.ts';
import { recordFormat } from '../records/formats.ts';
import { type Index, none, type RecordKind } from '../records/kind.ts';
import { playersEntry } from '../records/log-entries.ts';
import { keepMissed } from '../records/missed.ts';
import { classEntries, lineEntries, serverEntries } from '../records/queue-index.ts';
import { readOf } from '../records/reads.ts';
import { FIELD, PLAYER, unlink } from './player.ts';

/** Far longer than a call's holds last. */
const KEPT_AFTER_CALL_MS = `${5 * 60_000}`;

const ticketFormat = recordFormat<Ticket>(ticketSchema, []);
const storedTexts = new WeakMap<Ticket, string>();

/** With `isAnswered`, the player who has typed the command reads the news in its answer. */
export type TicketNews = News & { readonly isAnswered?: boolean };

const indexOf = (entries: Index<Ticket>['entries']): Index<Ticket> => ({
  entries,
  ownerOf: (entry) => ({ id: entry.slice(entry.lastIndexOf('\t') + 1) }),
  missing: 'is missing from its queue',
});

const soloOf = ({ state, playerId }: Ticket) => (state === 'ended' ? undefined : playerId);

export const TICKET: RecordKind<'ticket', Ticket, TicketNews> = {
  name: 'ticket',
  noun: 'ticket',
  order: 5,
  lockKey: 'none',

  read: ({ id }) =>
    readOf(
      (keys) => ['GET', keys.ticket(id)],
      (stored, key) => {
        const ticket = stored === null ? noTicket(id) : ticketFormat.decode(key, stored);
        storedTexts.set(ticket, (stored as string | null) ?? '');
        return ticket;
      },
    ),

  catchUp(stored, { now }) {
    const record = catchUpTicket(stored, now);
    return { record, events: record === stored ? [] : newsOf(stored, record) };
  },

  timers: (ticket) => deadlinesOf(ticket).map((at) => ({ at, timer: { kind: 'ticket', id: `${ticket.id}_${at}` } })),
  indexes: { line: indexOf(lineEntries), queue: indexOf(classEntries), queuedOn: indexOf(serverEntries) },

  writes({ id, before, after, now }, { store: { keys } }) {
    // A hold that is lost later must find that its ticket was given up, or the party would be placed again.
    const isKept = after.state !== 'ended' || (after.calls > 0 && after.ending !== 'placed');
    const expiry = isQueued(after) ? [] : ['PX', KEPT_AFTER_CALL_MS];
    const writes: Op[] = [
      isKept ? ['SET', keys.ticket(id), ticketFormat.encode(after), ...expiry] : ['DEL', keys.ticket(id)],
    ];
    const [was, is] = [soloOf(before), soloOf(after)];
    if (was && was !== is) writes.push(unlink(keys, was, FIELD.ticket));
    if (was && !after.leaderId && (after.ending === 'absent' || after.ending === 'timed-out'))
      writes.push(...keepMissed(keys, was, { loss: 'ticket' }, now));
    return { writes, links: is && was !== is ? [['HSET', keys.player(is), FIELD.ticket, id]] : [] };
  },

  isAsRead: ({ id, before }, { keys }) => [[['GET', keys.ticket(id)], storedTexts.get(before) ?? '']],
  grows: ({ before, after }) => before.state === 'ended' && after.state !== 'ended',

  async entries(changes, context) {
    const news = changes.flatMap(({ events, now }) => events.map((event) => merged(event, { now })));
    if (news.length === 0) return [];
    const players = await context.peek(PLAYER, [...new Set(news.flatMap(({ playerIds }) => playerIds))], 'after');
    return news.flatMap(({ playerIds, isAnswered, now, ...event }) => {
      const audience = playerIds.flatMap((id) => players.get(id) ?? []);
      return playersEntry(audience, event, now, isAnswered ? context.answeredId : undefined);
    });
  },

  serversToTell: none,
  faults: none,
};
