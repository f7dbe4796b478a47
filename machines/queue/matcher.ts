// Who gets seats next: the oldest ticket that fits. Tickets that want the same are served in order, so only the oldest
// of each kind is ever looked at, however many wait.
import { admits, fits, type Room, type Want } from '../game-server/shapes.ts';

export interface Contender extends Want {
  /** The lowest is the oldest. */
  readonly rank: number;
  /** The servers that have lately turned this party away, in lower case. */
  readonly avoided: readonly string[];
}

/** A drop-in arena frees its seats one by one, and a large party would never get any unless they were saved up. */
const couldUse = (room: Room, ticket: Contender) => (room.dropIn ? admits(room, ticket) : fits(room, ticket));

/** Whether the seats of this room must be left to one of these earlier tickets. */
export const isClaimed = (room: Room, server: string, ahead: readonly Contender[]): boolean =>
  ahead.some((ticket) => !ticket.avoided.includes(server) && couldUse(room, ticket));

/** Whether the rooms of this shape that have as much room or more are claimed too, on whichever server they are. */
export const isClaimedEverywhere = (room: Room, ahead: readonly Contender[]): boolean =>
  ahead.some((ticket) => ticket.avoided.length === 0 && couldUse(room, ticket));

export const aheadOf = <Some extends Contender>(rank: number, tickets: readonly Some[]): Some[] =>
  tickets.filter((ticket) => ticket.rank < rank);

/**
 * The tickets that are worth a try, in order. `roomiest` has the arena with most room for each of the game's shapes.
 * Usually the first gets seats. The others count if it does not, as when only a server that it avoids has room.
 */
export const nextInLine = <Some extends Contender>(tickets: readonly Some[], roomiest: readonly Room[]): Some[] =>
  tickets
    .filter((ticket) => {
      const isSavedUp = (room: Room) => room.dropIn && isClaimedEverywhere(room, aheadOf(ticket.rank, tickets));
      return roomiest.some((room) => fits(room, ticket) && !isSavedUp(room));
    })
    .sort((a, b) => a.rank - b.rank);
