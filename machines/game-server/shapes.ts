// Which parties an arena takes. The game's index has enough of each arena to answer this without loading the arena.
import type { Arena } from './schema.ts';

/** What stays the same about an arena from match to match. */
export type Shape = Pick<Arena, 'seats' | 'teamSize' | 'maxPartySize' | 'dropIn'>;

export interface Room extends Shape {
  readonly free: number;
  /** The most players who could be seated on as few teams as their number needs. Without teams, the free seats. */
  readonly gap: number;
}

/** What a party asks for. */
export interface Want {
  readonly size: number;
  readonly isPrivate?: boolean;
}

export const roomOf = ({ seats, teamSize, maxPartySize, dropIn }: Shape, free: number, gap: number): Room => ({
  seats,
  teamSize,
  maxPartySize,
  dropIn,
  free,
  gap,
});

/** A party that is larger than a team could gang up on the other players, so it must have the arena to itself. */
export const needsWholeArena = ({ seats, teamSize, maxPartySize }: Shape, { size, isPrivate }: Want): boolean =>
  isPrivate === true || size > (maxPartySize ?? teamSize ?? seats);

/** Whether an empty arena of this shape would take the party. */
export function admits(shape: Shape, want: Want): boolean {
  if (want.size < 1 || want.size > shape.seats) return false;
  if (want.isPrivate) return !shape.dropIn;
  return !needsWholeArena(shape, want) || (want.size === shape.seats && shape.maxPartySize === undefined);
}

export const gapNeeded = (shape: Shape, want: Want): number => (needsWholeArena(shape, want) ? shape.seats : want.size);

export const fits = (room: Room, want: Want): boolean => admits(room, want) && room.gap >= gapNeeded(room, want);

/** The smallest share of free seats, and then the fewest. */
export const byFullness = (a: Room, b: Room): number => a.free / a.seats - b.free / b.seats || a.free - b.free;

/** Equally full rooms keep their order. */
export const fullestFirst = <Some extends Room>(rooms: readonly Some[]): Some[] => rooms.toSorted(byFullness);

export const fullest = <Some extends Room>(rooms: readonly Some[]): Some | undefined => fullestFirst(rooms)[0];
