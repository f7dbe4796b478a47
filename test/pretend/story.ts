/** Longer than any check waits for its verdict. */
const KEPT_MS = 10 * 60_000;

/** The subject of what belongs in every story. */
export const EVERYBODY = {};

/** What has happened lately, so that a violation can be told as the story of its players. */
export class Story {
  #entries = [];
  #beganAt;

  constructor(private clock) {
    this.#beganAt = clock.now();
  }

  /** `subjects` are the teams, servers and arenas in whose story this belongs. */
  note(subjects, text) {
    const at = this.clock.now();
    this.#entries.push({ at, subjects, text });
    if (this.#entries[0].at < at - 2 * KEPT_MS) this.#entries = this.#entries.filter((old) => old.at > at - KEPT_MS);
  }

  timeOf = (at) => `${((at - this.#beganAt) / 1000).toFixed(3)} s`;

  about(subjects, from, to) {
    return this.#entries
      .filter(
        (entry) =>
          from <= entry.at &&
          entry.at <= to &&
          entry.subjects.some((each) => each === EVERYBODY || subjects.includes(each)),
      )
      .map(({ at, text }) => `${this.timeOf(at).padStart(12)}  ${text}`)
      .join('\n');
  }
}
