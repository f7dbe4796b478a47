// How many empty arenas would seat all who wait. The cost goes by the sizes of the parties, and not by their number.
import { admits, needsWholeArena, type Shape, type Want } from '../game-server/shapes.ts';

/** So many tickets that want the same. */
export type Demand = Want & { readonly count: number };

/** Packs the largest parties first, each into the fullest team that takes it. */
function teamsNeeded(demands: readonly Demand[], teamSize: number): number {
  /** For each number of free seats, how many teams have that many. */
  const teamsByGap = Array<number>(teamSize + 1).fill(0);
  const add = (gap: number, count: number) => teamsByGap.splice(gap, 1, (teamsByGap[gap] as number) + count);
  const parts = demands.map(({ size, count }) => ({ size: size % teamSize, count }));
  for (const { size, count } of demands) add(0, Math.floor(size / teamSize) * count);
  for (const { size, count } of parts.filter((part) => part.size > 0).sort((a, b) => b.size - a.size)) {
    for (let left = count; left > 0; ) {
      const begun = teamsByGap.findIndex((teams, gap) => gap >= size && teams > 0);
      const gap = begun < 0 ? teamSize : begun;
      const each = Math.min(Math.floor(gap / size), left);
      const teams = Math.min(Math.floor(left / each), teamsByGap[begun] ?? left);
      if (begun >= 0) add(begun, -teams);
      add(gap - each * size, teams);
      left -= teams * each;
    }
  }
  return teamsByGap.reduce((sum, teams) => sum + teams);
}

/** Each party is counted for the largest shape of arena that takes it. */
export function arenasWanted(demands: readonly Demand[], shapes: readonly Shape[]): number {
  const largestFirst = shapes.toSorted((a, b) => b.seats - a.seats);
  let arenas = 0;
  for (const shape of largestFirst) {
    const own = demands.filter((demand) => largestFirst.find((each) => admits(each, demand)) === shape);
    if (own.length === 0) continue;
    const [sharing, teamSize] = [own.filter((each) => !needsWholeArena(shape, each)), shape.teamSize ?? shape.seats];
    for (const demand of own) if (!sharing.includes(demand)) arenas += demand.count;
    // A party may be spread over teams, but not over arenas.
    const teams = shape.seats / teamSize;
    const large = sharing.filter(({ size }) => size > teamSize);
    const forLarge = large.reduce(
      (sum, { size, count }) => sum + count / Math.floor(teams / Math.floor(size / teamSize)),
      0,
    );
    arenas += Math.ceil(Math.max(teamsNeeded(sharing, teamSize) / teams, forLarge));
  }
  return arenas;
}
