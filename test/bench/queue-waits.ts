// What a busy evening is like for players: their waits, the seats that they fill, and how good the estimate is.
import { playEvening } from './busy-evening.ts';
import { withRig } from './rig.ts';
import { median, quantile } from './workload.ts';

const GAMES = { 'Four against four': { seats: 8, teamSize: 4 }, 'Four teams of four': { seats: 16, teamSize: 4 } };
const HOUR_MS = 3_600_000;

const percentOf = (items, counts) => (100 * items.filter(counts).length) / items.length;
const sum = (numbers) => numbers.reduce((all, each) => all + each, 0);
const ofSize = (size, tickets) => tickets.filter(({ members }) => members.length === size);
const waitsOf = (tickets) => tickets.map(({ waitMs }) => waitMs / 1000);

function reportWaits(report, { tickets, startsAt }) {
  for (const size of [1, 2, 3, 4]) {
    const own = ofSize(size, tickets);
    report(`  Wait of ${own.length} parties of ${size}: p50`, median(waitsOf(own)), 's');
    report('    p99', quantile(waitsOf(own), 0.99), 's');
    report(
      '    timed out',
      percentOf(own, ({ hasTimedOut }) => hasTimedOut),
      '%',
    );
  }
  const fourAgainstOne = (some) => quantile(waitsOf(ofSize(4, some)), 0.99) / quantile(waitsOf(ofSize(1, some)), 0.99);
  report('  p99 of four against p99 of one', fourAgainstOne(tickets), '×', 2);
  // The timeout caps the waits of all sizes alike, which flatters the figure above.
  const early = tickets.filter(({ since }) => since < startsAt + HOUR_MS);
  report('  The same in the first hour, while the queue grows', fourAgainstOne(early), '×', 2);
}

function reportSeats(report, { matches, startsAt, endsAt, seats }, shape) {
  const playedMs = (match) => Math.max(Math.min(match.endsAt, endsAt) - match.startsAt, 0);
  const filled = sum(matches.map(({ players }) => players)) / (matches.length * shape.seats);
  const used = sum(matches.map((match) => match.players * playedMs(match))) / (seats * (endsAt - startsAt));
  report(`  Seats filled at the start of ${matches.length} matches`, 100 * filled, '%');
  report('  Seats in a running match, over the whole evening', 100 * used, '%');
}

function reportEstimates(report, { tickets }) {
  const queued = tickets.filter(({ waitMs }) => waitMs >= 1000);
  const placed = queued.filter(({ estimateMs, hasTimedOut }) => estimateMs && !hasTimedOut);
  const errorsMs = placed.map(({ estimateMs, waitMs }) => estimateMs - waitMs);
  const shares = placed.map(({ waitMs }, i) => (100 * Math.abs(errorsMs[i])) / waitMs);
  report(
    '  Waiting tickets that got an estimate as they joined',
    percentOf(queued, ({ estimateMs }) => estimateMs),
    '%',
  );
  report('  Its error, for those that were placed: p50', median(errorsMs.map(Math.abs)) / 1000, 's');
  report('    p90', quantile(errorsMs.map(Math.abs), 0.9) / 1000, 's');
  report('    as a share of the real wait: p50', median(shares), '%');
  report('    as a share of the real wait: p90', quantile(shares, 0.9), '%');
  report('    estimate less real wait: p50', median(errorsMs) / 1000, 's');
}

export const queueWaits = (report, { seed }) =>
  withRig(async ({ storeUri }) => {
    for (const [name, shape] of Object.entries(GAMES)) {
      const evening = await playEvening(storeUri, shape, seed);
      report(`${name}: tickets`, evening.tickets.length);
      reportWaits(report, evening);
      reportSeats(report, evening, shape);
      reportEstimates(report, evening);
    }
  });
