// When many seats are free at once, the next tickets are called in one commit. This says which tickets, and which arenas
// must be locked for them. Each ticket then gets its arena by the ordinary rule, one after the other.
import { fits, fullestFirst, type Room } from '../game-server/shapes.ts';
import type { Contender } from './matcher.ts';

/** A batch ends with the ticket that reaches this many seats. It holds the locks of all its parties and servers at once. */
export const BATCH_SEATS = 32;

/** How many of the first amounts add up to `total` or more. All of them, if that is not enough. */
function countFor(total: number, amounts: readonly number[]): number {
  let [count, sum] = [0, 0];
  while (sum < total && count < amounts.length) sum += amounts[count++] as number;
  return count;
}

const freeIn = (rooms: readonly Room[]) => rooms.map(({ free }) => free);

const sumOf = (amounts: readonly number[]) => amounts.reduce((sum, amount) => sum + amount, 0);

/** The fullest rooms first. After the end of a full page, fuller rooms of that page's shape may be missing, so the list ends there. */
function knownFullest<Some extends Room>(pages: readonly (readonly Some[])[]): Some[] {
  const ends = pages.flatMap((page) => page[BATCH_SEATS - 1] ?? []);
  const rooms = fullestFirst(pages.flat());
  const end = rooms.findIndex((room) => ends.includes(room));
  return end < 0 ? rooms : rooms.slice(0, end + 1);
}

/**
 * The oldest tickets that could use one of the rooms, and the fullest rooms that have seats for them all. `pages` has the
 * `BATCH_SEATS` fullest rooms of each shape. Since no fuller room that a ticket could use is left out, the ticket gets the
 * room that it would get if it were called alone.
 */
export function batchOf<Ticket extends Contender, Some extends Room & { server: string }>(
  waiting: readonly Ticket[],
  pages: readonly (readonly Some[])[],
) {
  const couldUse = (ticket: Ticket, room: Some) => fits(room, ticket) && !ticket.avoided.includes(room.server);
  const known = knownFullest(pages);
  const hopeful = waiting
    .filter((ticket) => known.some((room) => couldUse(ticket, room)))
    .sort((a, b) => a.rank - b.rank);
  const sizes = hopeful.map(({ size }) => size);
  const tickets = hopeful.slice(0, countFor(Math.min(sumOf(freeIn(known)), BATCH_SEATS), sizes));

  const usable = known.filter((room) => tickets.some((ticket) => couldUse(ticket, room)));
  const forAllSeats = countFor(sumOf(sizes.slice(0, tickets.length)), freeIn(usable));
  const forEachTicket = tickets.map((ticket) => usable.findIndex((room) => couldUse(ticket, room)) + 1);
  return { tickets, rooms: usable.slice(0, Math.max(forAllSeats, ...forEachTicket)) };
}
