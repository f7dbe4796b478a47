// A ticket's beginning, and what its held seats say about its end.
import { isAwaited } from '../game-server/holds.ts';
import type { Hold, HoldLink } from '../game-server/schema.ts';
import { PRIORITY_PERMISSION } from '../party/roles.ts';
import type { Rules } from '../party/rules.ts';
import type { TicketEvent } from './chart.ts';
import { nextCheckAt } from './deadlines.ts';
import { noTicket, type Ticket } from './schema.ts';

interface Request extends Pick<Ticket, 'id' | 'game' | 'partyId' | 'playerId'> {
  readonly permissions: readonly string[] | undefined;
  /** Of the last ticket in the game's queue. A new ticket comes after it, even if the clock has gone back. */
  readonly lastRank: number;
}

export function newTicket({ permissions, lastRank, ...fields }: Request, rules: Rules, nowUs: number): Ticket {
  const now = Math.floor(nowUs / 1000);
  const headStartMs = permissions?.includes(PRIORITY_PERMISSION) ? rules.queueHeadStartMs : 0;
  return {
    ...noTicket(fields.id),
    ...fields,
    state: 'gathering',
    since: now,
    rank: Math.max(nowUs, lastRank + 1) - headStartMs * 1000,
    endsAt: now + rules.queueTimeoutMs,
    checkAt: nextCheckAt(now, now),
  };
}

/** The player is still to take the seat, or their party is still to hear that the seat is lost. */
const isOpen = (hold: Omit<Hold, 'playerId'>) => isAwaited(hold) || hold.state === 'lost';

/** A called ticket has such a hold, whose end brings the ticket on. */
export const isOpenFor = ({ id, calls }: Ticket, hold: HoldLink | undefined): boolean =>
  hold?.placement?.ticket?.id === id && hold.placement.ticket.call === calls && isOpen(hold);

/** Of a player whose proxy reports no moves, we cannot say that they did not come. */
const hasCome = ({ state, isUntracked }: Hold) => state !== 'lost' && (state !== 'travelling' || isUntracked === true);

export interface CallNews {
  readonly ticketId: string;
  readonly call: number;
  readonly events: TicketEvent[];
}

/** What a change of these holds means for the tickets that they were held for. A call's holds are all in one arena. */
export function newsOfCalls(before: readonly Hold[], after: readonly Hold[]): CallNews[] {
  const callOf = ({ placement }: Hold) => placement?.ticket && `${placement.ticket.id} ${placement.ticket.call}`;
  const seatOf = (hold: Hold) => `${callOf(hold)} ${hold.playerId}`;
  const [earlier, later] = [before.filter(callOf), after.filter(callOf)];
  const [known, open] = [new Set(earlier.map(seatOf)), later.filter(isOpen)];
  const [openSeats, openCalls] = [new Set(open.map(seatOf)), new Set(open.map(callOf))];
  // A player who is in the arena already gets a hold that is never open.
  const closed = [...earlier.filter(isOpen), ...later.filter((hold) => !known.has(seatOf(hold)))].filter(
    (hold) => !openSeats.has(seatOf(hold)),
  );
  const arrivedCalls = new Set(closed.filter(hasCome).map(callOf));
  return [...new Map(closed.map((hold) => [callOf(hold), hold.placement?.ticket]))].map(([key, ticket]) => ({
    ticketId: ticket?.id as string,
    call: ticket?.call as number,
    events: [
      ...(arrivedCalls.has(key) ? [{ type: 'playerArrived' } as const] : []),
      ...(openCalls.has(key) ? [] : [{ type: 'holdsEnded' } as const]),
    ],
  }));
}
