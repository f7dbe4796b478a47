import * as kinds from './checks/judge.ts';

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
  tickets = 0;
  waits = 0;
  matchesInTeams = 0;
  mishaps = {};
  promises = {};
  closedCases = {};
  violations = {};

  add({ placements, tickets, waits, matchesInTeams, mishaps, judge }) {
    addCounts(this, { placements, tickets, waits, matchesInTeams });
    addCounts(this.mishaps, mishaps);
    addCounts(this.promises, judge.promisesMade);
    addCounts(this.closedCases, judge.closed);
    for (const { kind } of judge.violations) addCounts(this.violations, { [kind]: 1 });
    return this;
  }

  /** The kinds of mishap and of promise that never came up, and about which the runs therefore prove nothing. */
  get missing() {
    const { waits, matchesInTeams } = this;
    return Object.entries({ ...this.mishaps, ...this.promises, waits, matchesInTeams }).flatMap(([name, count]) =>
      count === 0 ? name : [],
    );
  }

  describe() {
    const count = (kind) => this.violations[kind] ?? 0;
    return [
      ...['Mishaps', ...listOf(this.mishaps), 'Promises', ...listOf(this.promises)],
      ...['Cases that were closed', ...listOf(this.closedCases)],
      `${this.placements} placements: ${count(kinds.OVERBOOKED)} overbooked arenas, ${count(kinds.SPLIT)} split parties, ` +
        `${count(kinds.UNKEPT)} promises left unkept`,
      `${this.tickets} tickets, of which ${this.waits} had to wait: ${count(kinds.LOST)} lost, ${count(kinds.PLACED_TWICE)} placed twice, ` +
        `${count(kinds.PLACED_AFTER_CANCEL)} placed after they were cancelled, ${count(kinds.PASSED_OVER)} passed over`,
      `${this.matchesInTeams} matches in teams: ${count(kinds.SPLIT_OVER_TEAMS)} parties split over teams, or teams too large`,
    ].join('\n');
  }
}
