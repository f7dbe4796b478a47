// Gives free seats to waiting tickets. Nothing polls: the replica whose commit frees a seat or readies a ticket starts a
// pass. If it dies first, the game's next report starts one. Passes on several replicas need not know of each other,
// since each placement checks under its server's lock that no earlier ticket could use the seats.
import { isDeepStrictEqual } from 'node:util';
import pRetry from 'p-retry';
import { Outage, UnreadableRecord } from '../../infra/errors.ts';
import type { Logger } from '../../infra/logger.ts';
import { gamesWithNewRoom } from '../../machines/game-server/placement.ts';
import { nextInLine } from '../../machines/queue/matcher.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { TICKET } from '../kinds/ticket.ts';
import type { Search } from '../plans/candidates.ts';
import { readRoomiestOfEach } from '../records/arena-index.ts';
import { readShapes } from '../records/known-games.ts';
import { classEntries, readHasTickets, readWaiting, type TicketClass } from '../records/queue-index.ts';
import { readFrom } from '../records/reads.ts';
import { callBatch } from './batches.ts';
import { takeTurn } from './turns.ts';

/** Each try waits for a busy lock, so together they outlast the lock of a replica that has died. */
const RETRIES = { retries: 8, minTimeout: 50, maxTimeout: 1000 };

/** A ticket that stops waiting counts too, since seats may have been saved up for it. */
const gamesToServe = (tx: Transaction): Set<string> =>
  new Set([
    ...tx.changesOf(GAME_SERVER).flatMap(({ before, after }) => gamesWithNewRoom(before, after)),
    ...tx
      .changesOf(TICKET)
      .filter(({ before, after }) => [before.state, after.state].includes('waiting'))
      .filter(
        ({ before, after }) =>
          !isDeepStrictEqual(classEntries(before, tx.store.keys), classEntries(after, tx.store.keys)),
      )
      .map(({ after }) => after.game),
  ]);

interface Pass {
  /** Something has changed since the pass last read the queue. */
  isDue: boolean;
  /** As they were last read, which spares each call a round trip. */
  shapes: Search['shapes'];
  done?: Promise<void>;
}

export class Passes {
  /** One pass for each game at most. */
  readonly #running = new Map<string, Pass>();
  readonly #starting = new Set<Promise<unknown>>();
  #isClosed = false;

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly logger: Logger,
  ) {
    dispatcher.on('committed', (tx) => this.#serveThoseWithTickets([...gamesToServe(tx)]));
  }

  /** Settles once no waiting ticket of the game can get seats, or the pass has given up. */
  async serve(game: string): Promise<void> {
    const pass = this.#running.get(game) ?? { isDue: true, shapes: [] };
    this.#running.set(game, pass);
    pass.isDue = true;
    pass.done ??= pRetry(
      async () => {
        do pass.isDue = false;
        while (!this.#isClosed && ((await this.#callNext(game, pass)) || pass.isDue));
        this.#running.delete(game);
      },
      { ...RETRIES, shouldRetry: ({ error }) => error instanceof Outage && !this.#isClosed },
    ).catch((err) => {
      this.#running.delete(game);
      this.#log(err);
    });
    return pass.done;
  }

  async idle(): Promise<void> {
    while (this.#starting.size + this.#running.size > 0)
      await Promise.all([...this.#starting, ...[...this.#running.values()].map(({ done }) => done)]);
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await this.idle();
  }

  /** One read for all games, since most reports concern no queue. */
  #serveThoseWithTickets(games: readonly string[]): void {
    for (const game of games) if (this.#running.has(game)) this.serve(game);
    const others = games.filter((game) => !this.#running.has(game));
    if (others.length === 0 || this.#isClosed) return;
    const started = readFrom(this.dispatcher.store, others.map(readHasTickets))
      .then((hasTickets) => others.filter((_, i) => hasTickets[i]).map((game) => this.serve(game)))
      .catch((err) => this.#log(err))
      .finally(() => this.#starting.delete(started));
    this.#starting.add(started);
  }

  /** Says whether there may be more to do. */
  async #callNext(game: string, pass: Pass): Promise<boolean> {
    const reads = [readWaiting(game), readShapes(game), readRoomiestOfEach(game, pass.shapes)] as const;
    const [waiting, shapes, roomiest] = await readFrom(this.dispatcher.store, reads);
    if (waiting.length > 0 && !isDeepStrictEqual(shapes, pass.shapes)) {
      pass.shapes = shapes;
      return true;
    }
    const classes = nextInLine(waiting, roomiest);
    const hasSeveral = classes.length > 1 || (classes[0]?.count ?? 0) > 1;
    if (hasSeveral && (await this.#callBatch(game, classes, shapes))) return true;
    for (const next of classes) if (await this.#takeTurn(next, shapes)) return true;
    return false;
  }

  /** A busy lock or a broken record of one ticket must not keep seats from the tickets before it. */
  #callBatch(game: string, classes: readonly TicketClass[], shapes: Search['shapes']): Promise<boolean> {
    return this.dispatcher
      .run((tx) => callBatch(tx, game, classes, shapes))
      .catch((error) => {
        if (error instanceof Outage || error instanceof UnreadableRecord) return false;
        throw error;
      });
  }

  async #takeTurn(next: TicketClass, shapes: Search['shapes']): Promise<boolean> {
    const { store } = this.dispatcher;
    try {
      return await this.dispatcher.run((tx) => takeTurn(tx, next, shapes));
    } catch (error) {
      if (!(error instanceof UnreadableRecord) || store.keys.kindOf(error.key)?.record === 'gameServer') throw error;
      // This ticket cannot be called, and must not keep seats from the others. A repair puts it back.
      store.emit('skipped', error);
      await store.commit({ writes: [['ZREM', store.keys.queue, next.entry]] });
      return true;
    }
  }

  #log(err: unknown): void {
    this.logger[err instanceof Outage ? 'debug' : 'error'](
      { err },
      "A queue was not served, and waits for its game's next report",
    );
  }
}
