// When many seats are free at once, the next tickets are called in one commit. This says which tickets, and which arenas
// must be locked for them. Each ticket then gets its arena by the ordinary rule, one after the other.
import { fits, fullestFirst, type Room } from '../game-server/shapes.ts';
import type { Contender } from './matcher.ts';

/** A batch holds the locks of all its parties and servers at once, so a larger one would hold up their other commands. */
export const MOST_SEATS_IN_A_BATCH = 32;

/** How many of the first amounts add up to `total` or more. All of them, if that is not enough. */
function countFor(total: number, amounts: readonly number[]): number {
  let [count, sum] = [0, 0];
  while (sum < total && count < amounts.length) sum += amounts[count++] as number;
  return count;
}

const sumOf = (amounts: readonly number[]) => amounts.reduce((sum, amount) => sum + amount, 0);

/**
 * The oldest tickets that could use one of the rooms, and the fullest rooms that have seats for them all. Since no fuller
 * room is left out, a ticket that gets one of these rooms gets the room that it would get if it were called alone.
 */
export function batchOf<Ticket extends Contender, Some extends Room & { server: string }>(
  waiting: readonly Ticket[],
  open: readonly Some[],
) {
  const rooms = fullestFirst(open);
  const firstRoomFor = (ticket: Ticket) =>
    rooms.findIndex((room) => fits(room, ticket) && !ticket.avoided.includes(room.server));
  const hopeful = waiting.filter((ticket) => firstRoomFor(ticket) >= 0).sort((a, b) => a.rank - b.rank);
  const [sizes, free] = [hopeful.map(({ size }) => size), rooms.map((room) => room.free)];
  const tickets = hopeful.slice(0, countFor(Math.min(sumOf(free), MOST_SEATS_IN_A_BATCH), sizes));
  const forAllSeats = countFor(sumOf(sizes.slice(0, tickets.length)), free);
  return {
    tickets,
    rooms: rooms.slice(0, Math.max(forAllSeats, ...tickets.map((ticket) => firstRoomFor(ticket) + 1))),
  };
}
