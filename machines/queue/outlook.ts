// What a party of some size would get if it asked to play now, by the rules that placing and the matcher go by.
import { admits, fits, type Room, type Shape } from '../game-server/shapes.ts';
import { type Contender, isClaimedEverywhere } from './matcher.ts';

export type Outlook = 'seats' | 'others-are-first' | 'no-room' | 'party-too-large';

export function outlookFor(
  size: number,
  shapes: readonly Shape[],
  rooms: readonly Room[],
  waiting: readonly Contender[],
): Outlook {
  const roomy = rooms.filter((room) => fits(room, { size }));
  if (roomy.length > 0) return roomy.every((room) => isClaimedEverywhere(room, waiting)) ? 'others-are-first' : 'seats';
  return shapes.some((shape) => admits(shape, { size })) ? 'no-room' : 'party-too-large';
}

/** All sizes from 1 up, in ranges that fare alike. The last range has no end. */
export function outlooksBySize(shapes: readonly Shape[], rooms: readonly Room[], waiting: readonly Contender[]) {
  const ranges: { from: number; to: number; outlook: Outlook }[] = [];
  const beyondAll = Math.max(0, ...shapes.map(({ seats }) => seats)) + 1;
  for (let size = 1; size <= beyondAll; size++) {
    const [outlook, last] = [outlookFor(size, shapes, rooms, waiting), ranges.at(-1)];
    const to = size === beyondAll ? Number.POSITIVE_INFINITY : size;
    if (last?.outlook === outlook) last.to = to;
    else ranges.push({ from: size, to, outlook });
  }
  return ranges;
}
