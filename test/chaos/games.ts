// The pretend network's part in the chaos run.
import { OVERBOOKED } from '../pretend/checks/judge.ts';
import { PretendNetwork } from '../pretend/network.ts';
import { Totals } from '../pretend/totals.ts';
import { until } from './audit.ts';
import { realClock } from './live-service.ts';

/** Matches take a second or two, and only a few delays are as long as the service's own deadlines. */
const TEMPO = { pace: 0.08, stallShare: 0.15, reportEveryMs: 1200 };
/** Longer than a seat can stay taken for a player who has left. */
const SEATS_FREE_WITHIN_MS = 75_000;

export class Games {
  /** The spans of time in which a fault was free to break a promise, as docs/guarantees.md allows. */
  excuses = [];

  constructor({ signal, ...options }) {
    this.network = new PretendNetwork({ ...options, ...TEMPO, clock: realClock(signal) });
    this.network.judge.excuseFor = ({ kind, since, openedAt }) =>
      kind === OVERBOOKED && this.excuses.find(({ from, to }) => from <= openedAt && since <= to)?.reason;
  }

  /** Until the caller sets its `to`. */
  excuseOverbooking(reason) {
    this.excuses.push({ reason: `exempt, ${reason}`, from: Date.now(), to: Number.POSITIVE_INFINITY });
    return this.excuses.at(-1);
  }

  get totals() {
    return new Totals().add(this.network);
  }

  get violations() {
    const { missing } = this.totals;
    return [...this.network.judge.violations.map(({ text }) => text), ...missing.map((name) => `never seen: ${name}`)];
  }

  /** For when the last match has ended. `otherSeats` are those of servers outside the pretend network. */
  async heldForGood(send, otherSeats) {
    const arenas = this.network.gameServers.flatMap((server) => server.arenas);
    const offered = arenas.reduce((sum, { seats }) => sum + seats, otherSeats);
    let held;
    const areAllFree = async () => {
      const { body: listed } = await send('GET', '/v1/games');
      held = offered - listed.reduce((sum, { freeSeats }) => sum + freeSeats, 0);
      return held === 0;
    };
    return (await until(areAllFree, SEATS_FREE_WITHIN_MS)) ? [] : [`${held} seats are held for good`];
  }
}
