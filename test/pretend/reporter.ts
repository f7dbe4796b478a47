import { ReportsHeard } from './reports-heard.ts';

/** The service's promise holds for reports that take less than 30 s. */
const LATEST_REPORT_MS = 29_800;
/** A server numbers its reports by its own clock, which may be wrong. One that has no error here just counts. */
const CLOCK_ERRORS_MS = [0, 0, 0, 2000, 20_000, -2000, -20_000, 7_200_000, undefined, undefined];

/**
 * Reports a game server's arenas: at each change and at regular times, one report at a time, with a rising sequence.
 * The network delays reports. The game gives up waiting for some, which then arrive after newer ones, and retries others.
 */
export class Reporter {
  #sequence = 0;
  #last;
  #isDue = false;
  #sending;
  #silence;
  #heldUp;

  constructor(
    private world,
    private server,
  ) {
    this.clockErrorMs = world.dice.pick(CLOCK_ERRORS_MS);
    this.heard = new ReportsHeard(world, server);
    this.path = `/v1/servers/${server.name}`;
  }

  async keepReporting() {
    for (const { world } = this; !this.isStopped; await world.clock.sleep(world.reportEveryMs)) this.reportSoon();
  }

  /** Settles when the game has stopped waiting for a report of how things stand now. */
  reportSoon() {
    this.#isDue = true;
    this.#sending ??= this.#sendAllDue().catch((error) => this.world.emit('failed', error));
    return this.#sending;
  }

  /** The server's next report is 31 s or more away, as after a long pause of its garbage collector. */
  fallSilent() {
    const { world, server } = this;
    world.mishap('no report comes for 31 s after an arrival', [server], `${server.name} falls silent`);
    this.#silence = world.stall(31_000, 40_000);
  }

  /** Makes a report of how things stand now, which the network holds up until `task` is done. */
  async lateUntilAfter(task) {
    this.#heldUp = this.world.pause(100, 100).then(task);
    this.reportSoon();
    await this.#heldUp;
    this.#heldUp = undefined;
  }

  /** For a server that is down already. A retry of an earlier report may still be on its way. */
  async withdraw() {
    const { world, server } = this;
    await this.#sending;
    // Without a sequence, a withdrawal cannot be put in order with a report that the service has not seen yet.
    if (server.isOld) await world.until(() => this.heard.newest.sequence >= this.#last.sequence, LATEST_REPORT_MS);
    const retried = this.#last;
    const sequence = this.#nextSequence();
    const { sentAt } = await world.demand('DELETE', server.isOld ? this.path : `${this.path}?sequence=${sequence}`);
    this.heard.noteWithdrawal(sequence, sentAt);
    world.mishap('a server withdraws', [server], `${server.name} has withdrawn its arenas`);
    world.spawn(() => this.#deliver(retried, world.dice.between(100, 5000) * world.pace));
  }

  #nextSequence() {
    const { clockErrorMs } = this;
    this.#sequence = Math.max(this.#sequence + 1, clockErrorMs === undefined ? 0 : this.world.now + clockErrorMs);
    return this.#sequence;
  }

  async #sendAllDue() {
    const { world, server } = this;
    await world.pause(0, 50);
    while (this.#isDue && server.isUp && !this.isStopped) {
      const silence = this.#silence;
      this.#silence = undefined;
      await silence;
      this.#isDue = false;
      if (server.isUp) await this.#send(this.#make());
    }
    this.#sending = undefined;
  }

  #make() {
    const arenas = this.server.arenas.map((arena) => ({ arena, state: arena.state, stays: [...arena.stays.values()] }));
    this.#last = { arenas, sequence: this.#nextSequence(), madeAt: this.world.now, runId: this.server.runId };
    return this.#last;
  }

  async #send(report) {
    const { world } = this;
    const { dice, pace } = world;
    await this.#heldUp;
    const isVeryLate = world.stalls('report', 0.01);
    const isLate = isVeryLate || dice.chance(0.08);
    if (isLate) world.mishap(isVeryLate ? 'a report is nearly 30 s late' : 'a report is late');
    const usualMs = (isLate ? dice.between(1000, 8000) : dice.between(5, 100)) * pace;
    const delivery = this.#deliver(report, isVeryLate ? dice.between(20_000, LATEST_REPORT_MS - 100) : usualMs);

    if (dice.chance(0.05)) world.spawn(() => this.#deliver(report, dice.between(100, 25_000) * pace));
    if (isLate && dice.chance(0.3)) world.spawn(() => delivery);
    else await delivery;
  }

  async #deliver(report, delayMs) {
    const { world } = this;
    await world.clock.sleep(Math.ceil(delayMs));
    const arenas = report.arenas.map(({ arena: { id, game, seats, teamSize }, state, stays }) => {
      return { id, game, seats, teamSize, state, playerIds: stays.map(({ player }) => player.id) };
    });
    const body = { arenas, sequence: report.sequence, runId: report.runId };
    const giveUpAt = report.madeAt + LATEST_REPORT_MS;
    if (this.isStopped || world.now >= giveUpAt) return;
    this.heard.noteSending(report);
    const answer = await world.demand('PUT', this.path, body, { giveUpAt });
    if (answer) this.heard.noteAnswer(report, answer.sentAt);
  }
}
