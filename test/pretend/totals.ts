import { OVERBOOKED, SPLIT, UNKEPT } from './checks/judge.ts';

function addCounts(sums, counts) {
  for (const [name, count] of Object.entries(counts)) sums[name] = (sums[name] ?? 0) + count;
}

const listOf = (counts) =>
  Object.entries(counts)
    .sort(([name], [other]) => name.localeCompare(other))
    .map(([name, count]) => `${String(count).padStart(8)}  ${name}`);

/** What has happened in one or more runs of the pretend network. */
export class Totals {
  placements = 0;
  mishaps = {};
  promises = {};
  closedCases = {};
  violations = {};

  add({ placements, mishaps, judge }) {
    this.placements += placements;
    addCounts(this.mishaps, mishaps);
    addCounts(this.promises, judge.promisesMade);
    addCounts(this.closedCases, judge.closed);
    for (const { kind } of judge.violations) addCounts(this.violations, { [kind]: 1 });
    return this;
  }

  /** The kinds of mishap and of promise that never came up, and about which the runs therefore prove nothing. */
  get missing() {
    return Object.entries({ ...this.mishaps, ...this.promises }).flatMap(([name, count]) => (count === 0 ? name : []));
  }

  describe() {
    const count = (kind) => this.violations[kind] ?? 0;
    return [
      ...['Mishaps', ...listOf(this.mishaps), 'Promises', ...listOf(this.promises)],
      ...['Cases that were closed', ...listOf(this.closedCases)],
      `${this.placements} placements: ${count(OVERBOOKED)} overbooked arenas, ${count(SPLIT)} split parties, ` +
        `${count(UNKEPT)} promises left unkept`,
    ].join('\n');
  }
}
