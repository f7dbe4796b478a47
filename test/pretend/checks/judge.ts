/** Longer than a move that hangs, a late report and the service's own waits, one after the other. */
const VERDICT_WITHIN_MS = 130_000;
const STORY_LEAD_MS = 5000;

export const [OVERBOOKED, SPLIT, UNKEPT] = ['overbooked arena', 'split party', 'promise left unkept'];
export const [LOST, PLACED_TWICE, PLACED_AFTER_CANCEL] = [
  'ticket lost',
  'ticket placed twice',
  'ticket placed after it was cancelled',
];
export const [PASSED_OVER, SPLIT_OVER_TEAMS] = ['ticket passed over', 'party split over teams'];

/**
 * Keeps the cases that the checks open. A case is a violation unless it is closed in time. Nothing is decided on the
 * spot, since the line that explains a case may have been sent already, and still be on its way to the player's proxy.
 */
export class Judge {
  violations = [];
  /** How often each kind of case was closed for each reason, the exemptions included. */
  closed = {};
  promisesMade = {};
  /** A run with faults of its own says here which of them excuses a case, if any. */
  excuseFor = (_case) => undefined;
  #open = 0;

  constructor(private world) {
    world.on('failed', (error) => this.#record('error', error.stack));
  }

  get isIdle() {
    return this.#open === 0;
  }

  /**
   * `reasonToClose` gives the reason why the case is no violation, as soon as there is one. The case is about `players`
   * and `places` from the time `since` on. The players' teams wait for its end, unless `isOver` says that it lies in the past.
   */
  open(theCase) {
    const { world } = this;
    const { kind, players, reasonToClose, isOver } = theCase;
    const [openedAt, waiting] = [world.now, isOver ? [] : players.map(({ team }) => team)];
    const count = (by) => {
      this.#open += by;
      for (const team of waiting) team.openPromises += by;
    };
    count(1);
    world.spawn(async () => {
      let reason;
      const isClosed = () => {
        reason = reasonToClose();
        return reason;
      };
      if (!(await world.until(isClosed, VERDICT_WITHIN_MS))) reason = this.excuseFor({ ...theCase, openedAt });
      if (reason) this.closed[`${kind}: ${reason}`] = (this.closed[`${kind}: ${reason}`] ?? 0) + 1;
      else this.convict(theCase, isOver ? openedAt : world.now);
      count(-1);
    });
  }

  convict({ kind, players, places = [], since, summary }, until = this.world.now) {
    const { story } = this.world;
    const subjects = [...players.map(({ team }) => team), ...places];
    const text = `${kind}: ${summary}\n${story.about(subjects, since - Math.max(STORY_LEAD_MS * this.world.pace, 1000), until)}`;
    this.#record(kind, text);
  }

  #record(kind, text) {
    this.violations.push({ kind, text });
    this.world.emit('violation', text);
  }
}
