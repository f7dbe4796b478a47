import { setImmediate as nextTurn } from 'node:timers/promises';

/** A clock that stands still while anything runs, and then jumps to the next thing that is due. */
export class Agenda {
  /** The next one last. */
  #due = [];

  constructor(private nowMs) {}

  now = () => this.nowMs;

  sleep = (ms) => this.after(ms, () => {});

  /** Gives the result of `task`, during which nothing else happens. Tasks that are due at the same time keep their order. */
  after(ms, task) {
    const at = this.nowMs + ms;
    return new Promise((resolve, reject) => {
      const index = this.#due.findLastIndex((other) => other.at > at) + 1;
      this.#due.splice(index, 0, { at, run: () => Promise.resolve().then(task).then(resolve, reject) });
    });
  }

  /** Lets a millisecond pass, so that no two requests have the same time. */
  tick() {
    this.nowMs++;
  }

  /** Runs the agenda until `main` has settled, and gives its result. */
  async run(main) {
    let isOver = false;
    const result = main().finally(() => {
      isOver = true;
    });
    result.catch(() => {});
    for (await nextTurn(); !isOver; await nextTurn()) {
      const { at, run } = this.#due.pop();
      this.nowMs = Math.max(this.nowMs, at);
      await run();
    }
    return result;
  }
}
