import type { Store } from '../../infra/store/store.ts';

/** An older warp should move nobody, and the original plugin does not look at an event's age. */
const KEPT_MS = 10_000;

/** The position at which we ended a client's stream, since the original plugin sends no `Last-Event-ID`. */
export class Bookmarks {
  constructor(private readonly store: Store) {}

  /** Never throws: without a bookmark, the client gets live events. */
  async save(clientId: string, position: string): Promise<void> {
    const { connection, keys } = this.store;
    await connection.redis.set(keys.resume(clientId), position, 'PX', KEPT_MS).catch(() => {});
  }

  async take(clientId: string): Promise<string | undefined> {
    const { connection, keys } = this.store;
    return (await connection.call(connection.redis.getdel(keys.resume(clientId)))) ?? undefined;
  }
}
