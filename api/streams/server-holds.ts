// The held seats that one stream has told its game server about.
import { isDeepStrictEqual } from 'node:util';
import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import { holdsOn } from '../../actors/queries/games.ts';
import { holdView, type Schemas } from '../../actors/records/views.ts';

export class ServerHolds {
  readonly #byPlayer = new Map<string, Schemas['Hold']>();

  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly server: string,
  ) {}

  get all(): Schemas['Hold'][] {
    return [...this.#byPlayer.values()];
  }

  /** Reads the holds of these arenas again, or of all. Gives what has changed, if anything has. */
  async read(arenaIds?: readonly string[]): Promise<Schemas['HoldChanges'] | undefined> {
    const current = (await this.dispatcher.run((tx) => holdsOn(tx, this.server, arenaIds))).map(holdView);
    const [wasRead, stillHeld] = [new Set(arenaIds), new Set(current.map(({ playerId }) => playerId))];
    const holds = current.filter((hold) => !isDeepStrictEqual(hold, this.#byPlayer.get(hold.playerId)));
    const released = this.all.filter(({ arena, playerId }) => wasRead.has(arena) && !stillHeld.has(playerId));
    const releasedPlayerIds = released.map(({ playerId }) => playerId);
    for (const id of releasedPlayerIds) this.#byPlayer.delete(id);
    for (const hold of holds) this.#byPlayer.set(hold.playerId, hold);
    return holds.length + released.length > 0 ? { holds, releasedPlayerIds } : undefined;
  }
}
