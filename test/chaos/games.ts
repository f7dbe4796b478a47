// The pretend network's part in the chaos run.
import { takesSeat } from '../../machines/game-server/holds.ts';
import { LONGEST_MOVE_MS } from '../pretend/connection.ts';
import { PretendNetwork } from '../pretend/network.ts';
import { EVERYBODY } from '../pretend/story.ts';
import { Totals } from '../pretend/totals.ts';
import { until } from './audit.ts';
import { realClock } from './live-service.ts';

/** Matches take a second or two, and only a few delays are as long as the service's own deadlines. */
const TEMPO = { pace: 0.08, stallShare: 0.15, reportEveryMs: 1200 };
/** Longer than a seat can stay taken for a player who has left. */
const SEATS_FREE_WITHIN_MS = 75_000;
/** How long a call takes to reach its player, and a hold its game. */
const UNDER_WAY_MS = 2000;
/** docs/guarantees.md says that these may end a held seat early, or lose a message. */
const EXCUSING_FAULTS = ['clock-step', 'torn-commit'];

export class Games {
  #excuses = [];

  constructor({ signal, service, ...options }) {
    this.network = new PretendNetwork({ ...options, ...TEMPO, service, clock: realClock(signal) });
    service.on('reset', (lastSentAt) =>
      Object.assign(this.#excuse('stream.reset'), { from: lastSentAt, to: Date.now() }),
    );
    this.network.judge.excuseFor = ({ players, since, openedAt }) =>
      this.#excuses.find(
        ({ from, to, travellers }) =>
          since <= to + UNDER_WAY_MS &&
          (from <= openedAt + UNDER_WAY_MS ||
            (from <= openedAt + LONGEST_MOVE_MS && players.some((player) => travellers.includes(player)))),
      )?.reason;
  }

  async start() {
    const { network } = this;
    // A first report that is half a minute late would keep the whole run waiting.
    network.isCalm = true;
    await network.open();
    network.isCalm = false;
    network.play();
  }

  /** Runs a fault. Some faults excuse what goes wrong with the calls that are under way meanwhile. */
  async during(kind, fault) {
    this.network.story.note([EVERYBODY], `Fault: ${kind}`);
    const excuse = EXCUSING_FAULTS.includes(kind) ? this.#excuse(kind) : {};
    const result = await fault();
    excuse.to = Date.now();
    return result;
  }

  #excuse(cause) {
    const travellers = this.network.teams
      .flatMap(({ players }) => players)
      .filter(({ connection }) => !connection.isSettled);
    this.#excuses.push({ reason: `exempt, ${cause}`, from: Date.now(), to: Number.POSITIVE_INFINITY, travellers });
    return this.#excuses.at(-1);
  }

  get totals() {
    return new Totals().add(this.network);
  }

  get violations() {
    const { missing } = this.totals;
    return [
      ...this.network.judge.violations.map(({ text }) => text.split('\n')[0]),
      ...missing.map((name) => `never seen: ${name}`),
    ];
  }

  /**
   * For when the last match has ended. `otherSeats` are those of servers outside the pretend network. A skipped server
   * offers no seats for up to five minutes, so its holds are counted in the store.
   */
  async heldForGood(send, otherSeats, { redis, keys }) {
    const seatsOf = ({ arenas }) => arenas.reduce((sum, { seats }) => sum + seats, 0);
    const isSkipped = async ({ name }) => JSON.parse(await redis.get(keys.gameServer(name)))?.refusals?.skippedUntil;
    let held;
    const areAllFree = async () => {
      const { body: listed } = await send('GET', '/v1/games');
      held = listed.reduce((sum, { freeSeats }) => sum - freeSeats, otherSeats);
      for (const server of this.network.gameServers) {
        const arenasWithHolds = await redis.hvals(keys.holds(server.name));
        const holds = arenasWithHolds.flatMap((stored) => JSON.parse(stored).holds);
        held += (await isSkipped(server)) ? holds.filter(takesSeat).length : seatsOf(server);
      }
      return held === 0;
    };
    return (await until(areAllFree, SEATS_FREE_WITHIN_MS)) ? [] : [`${held} seats are held for good`];
  }
}
