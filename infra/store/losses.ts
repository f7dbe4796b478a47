import { type EventLog, RESET } from '../event-log.ts';
import type { Logger } from '../logger.ts';
import type { Op } from './ops.ts';
import { identityOf } from './server-info.ts';
import type { Store } from './store.ts';

/** How long a data loss is remembered: as long as a client may plausibly keep an ETag. */
const REMEMBERED_MS = 24 * 3_600_000;
/** Replicas that notice within this time have noticed the same loss. */
const SAME_LOSS_MS = 5000;
/** The log tells of a loss at once. This is for a read of it that has failed, and for its expiry. */
const REFRESH_MS = 5000;
/** The version floor counts seconds from this date, which keeps versions within 32 bits. */
const EPOCH_MS = Date.UTC(2025, 0);
const SMALLEST_JUMP = 100_000;

interface Loss {
  readonly versionFloor: number;
  readonly at: number;
}

/**
 * Detects that the store may have lost writes in a restore or a failover. Clients may then hold version numbers that
 * parties would reach a second time, so every party jumps to a version that no party has had.
 */
export class Losses {
  readonly #refresher = setInterval(() => this.#latest().catch(() => {}), REFRESH_MS);

  constructor(
    private readonly store: Store,
    private readonly log: EventLog,
    private readonly logger: Logger,
  ) {
    log.on('entries', (page) => page.some(({ reset }) => reset !== undefined) && this.#latest().catch(() => {}));
  }

  /** Runs after each connect and each gap in the log, before any command does. */
  async check(): Promise<void> {
    const { connection, keys } = this.store;
    const { redis, uptime } = connection;
    const [server, knownId, place] = await Promise.all([identityOf(redis), redis.get(keys.server), this.log.place()]);
    const id = server?.id ?? knownId ?? '';
    // A restarted store has loaded a consistent snapshot, and if our log position is still there, a recent one. A store
    // promoted by a failover may lack any of the last writes, and a new Quelea replica has no position to check.
    const isCleanRestart = place === 'there' && (server?.uptimeMs ?? 0) < uptime.sincePulseMs + 1000;
    const isAnotherServer = Boolean(knownId) && id !== knownId;
    const wasEmptied = knownId === null && place === 'trimmed';

    const noteServer: Op[] = id === knownId ? [] : [['SET', keys.server, id]];
    if (place === 'missing' || wasEmptied || (isAnotherServer && !isCleanRestart)) await this.#declare(noteServer);
    else if (noteServer.length > 0) await this.store.commit({ writes: noteServer });
    await this.#latest();
    await this.log.findPlace();
  }

  close(): void {
    clearInterval(this.#refresher);
  }

  async #declare(writes: Op[]): Promise<void> {
    const { connection, keys } = this.store;
    const floorBefore = this.store.versionFloor;
    const [stored, [seconds]] = await Promise.all([this.#latest(), connection.redis.time()]);
    const at = Number(seconds) * 1000;
    const latest: Loss | undefined = stored ? JSON.parse(stored) : undefined;
    if (latest && Math.abs(at - latest.at) < SAME_LOSS_MS && latest.versionFloor >= floorBefore) {
      await this.store.commit({ writes });
      return;
    }

    // Derive the floor from the clock, since a restore would roll back a stored counter of losses too.
    const versionFloor = Math.max(
      (at - EPOCH_MS) / 1000,
      Math.max(floorBefore, this.store.versionFloor) + SMALLEST_JUMP,
    );
    const loss = JSON.stringify({ versionFloor, at } satisfies Loss);
    const { status } = await this.store.commit({
      expects: [[['GET', keys.loss], stored ?? '']],
      writes: [['SET', keys.loss, loss, 'PX', String(REMEMBERED_MS)], ...writes],
      entries: [RESET],
    });
    if (status === 'committed')
      this.logger.warn({ versionFloor }, 'The store may have lost writes: resetting streams, and raising versions');
  }

  async #latest(): Promise<string | null> {
    const stored = await this.store.connection.redis.get(this.store.keys.loss);
    this.store.versionFloor = stored ? (JSON.parse(stored) as Loss).versionFloor : 0;
    return stored;
  }
}
