// What the passing of time does to a ticket.
import { LONGEST_WAIT_MS } from '../move/chart.ts';
import { nextTicket } from './chart.ts';
import { type Entry, isQueued, type Ticket } from './schema.ts';

const FIRST_CHECK_MS = 30_000;
const LONGEST_CHECK_MS = 2 * 60_000;

/** Members hear how far they have come after 30 s, 1 min and 2 min, and then every 2 min. */
export const nextCheckAt = (since: number, now: number): number =>
  now + Math.min(Math.max(now - since, FIRST_CHECK_MS), LONGEST_CHECK_MS);

const timeoutOf = ({ endsAt, pausedAt }: Ticket) => (pausedAt === undefined ? endsAt : pausedAt + LONGEST_WAIT_MS);

/** When the ticket must be looked at. A called ticket has no deadline of its own: those of its holds bring it on. */
export function deadlinesOf(ticket: Ticket): number[] {
  if (!isQueued(ticket)) return [];
  const waits = [ticket.absentUntil, ticket.avoided?.until, ...ticket.lineup.map(({ until }) => until)];
  return [...new Set([Math.min(ticket.checkAt, timeoutOf(ticket)), ...waits.filter((at) => at !== undefined)])];
}

const afterWait = (entry: Entry): Entry => ({
  ...entry,
  standing: entry.standing === 'asked' ? 'unanswered' : 'ready',
  until: undefined,
});

/** Applies the deadlines that have passed. Gives the same object if none has. */
export function catchUpTicket(stored: Ticket, now: number): Ticket {
  const isDue = (at: number | undefined) => at !== undefined && at <= now;
  if (!isQueued(stored)) return stored;
  if (isDue(stored.absentUntil)) return nextTicket(stored, { type: 'graceExpired' }, now);
  if (isDue(timeoutOf(stored))) return nextTicket(stored, { type: 'timedOut' }, now);
  const ticket = isDue(stored.avoided?.until) ? nextTicket(stored, { type: 'avoidanceEnded' }, now) : stored;
  if (!ticket.lineup.some(({ until }) => isDue(until))) return ticket;
  const lineup = ticket.lineup.map((entry) => (isDue(entry.until) ? afterWait(entry) : entry));
  return nextTicket(
    ticket,
    { type: 'reviewed', lineup, leaderId: ticket.leaderId, isTooLarge: false, graceMs: 0 },
    now,
  );
}
