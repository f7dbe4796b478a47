import assert from 'node:assert';
import { EventEmitter } from 'node:events';
import { Dice, seeded } from './dice.ts';
import { MISHAPS } from './mishaps.ts';
import { Story } from './story.ts';

/**
 * What all parts of the pretend network share. They wait only through `clock` and `service`, so that the simulation can
 * run them in an order that follows from the seed. The checks listen to the events.
 */
export class World extends EventEmitter {
  mishaps = Object.fromEntries(MISHAPS.map((name) => [name, 0]));
  /** While this is set, nothing new begins, and what has begun comes to its end. */
  isClosing = false;
  /** While this is set, nothing stalls. */
  isCalm = false;
  #stallsTried = new Set();

  /**
   * `pace` shortens all that takes as long as people like, such as a match. A stall is measured against the service's
   * own deadlines and cannot be shortened, so `stallShare` makes stalls rarer instead.
   */
  constructor({ seed, clock, service, reportEveryMs, leaseMs, pace = 1, stallShare = 1 }) {
    super();
    Object.assign(this, { clock, service, reportEveryMs, leaseMs, pace, stallShare });
    this.dice = new Dice(seeded(seed));
    this.story = new Story(clock);
  }

  get now() {
    return this.clock.now();
  }

  /** Runs `task` beside the caller. */
  spawn(task) {
    task().catch((error) => this.emit('failed', error));
  }

  pause(leastMs, mostMs) {
    return this.clock.sleep(Math.ceil(this.dice.between(leastMs, mostMs) * this.pace));
  }

  stall(leastMs, mostMs) {
    return this.clock.sleep(this.dice.between(leastMs, mostMs));
  }

  /** The first chance for each kind of stall is taken, so that a short run has them all. */
  stalls(kind, probability) {
    if (this.isCalm || this.isClosing) return false;
    const isFirst = !this.#stallsTried.has(kind);
    this.#stallsTried.add(kind);
    return isFirst || this.dice.chance(probability * this.stallShare);
  }

  /** Gives whether the condition came true in time. */
  async until(condition, withinMs = Number.POSITIVE_INFINITY) {
    for (const deadline = this.now + withinMs; !condition(); await this.pause(400, 600))
      if (this.now >= deadline) return false;
    return true;
  }

  /** Counts a mishap, and puts it into the story if there is a text. */
  mishap(name, subjects?, text?) {
    assert(name in this.mishaps, `"${name}" is not in the list of mishaps`);
    this.mishaps[name]++;
    if (text) this.story.note(subjects, text);
  }

  /** For a request that the service must not refuse. */
  async demand(method, path, body?, options?) {
    const answer = await this.service.send(method, path, body, options);
    assert(!answer || answer.ok, `${method} ${path} was refused: ${JSON.stringify(answer?.body)}`);
    return answer;
  }
}

/** Runs tasks one after the other, as a connection delivers its messages. */
export class InOrder {
  #last = Promise.resolve();

  constructor(private world) {}

  add(task) {
    this.#last = this.#last.then(task).catch((error) => this.world.emit('failed', error));
    return this.#last;
  }
}
