// A simulated game server: it reports its arena, and admits the players for whom a seat is held.
import type { Client, Schemas } from '../../../clients/typescript/index.ts';
import type { Game } from './pretend-proxy.ts';
import type { ArenaView } from './view.ts';

const HEARTBEAT_MS = 2000;

export class PretendGameServer {
  readonly #api: ReturnType<Client['server']>;
  #heldFor: string[] = [];

  constructor(
    client: Client,
    readonly name: string,
    readonly arena: Schemas['Arena'],
    private readonly game: Pick<Game, 'changed' | 'failed'>,
  ) {
    this.#api = client.server(name);
  }

  async start(): Promise<void> {
    await this.report();
    const beat = () => this.report().then(() => setTimeout(beat, HEARTBEAT_MS));
    setTimeout(beat, HEARTBEAT_MS);
  }

  get view(): ArenaView {
    return {
      ...this.arena,
      server: this.name,
      heldFor: this.#heldFor.filter((id) => !this.arena.playerIds.includes(id)),
    };
  }

  report(): Promise<void> {
    return this.#api.report([this.arena]).then(this.game.changed, this.game.failed);
  }

  /** Seats the players who have arrived, and frees the seats of players who have left. */
  update(players: readonly Schemas['FoundPlayer'][]): void {
    const { arena } = this;
    const before = arena.playerIds.join();
    this.#heldFor = players.filter(({ arenaServer }) => arenaServer === this.name).map(({ id }) => id);
    const here = players.filter(({ server }) => server === this.name).map(({ id }) => id);
    arena.playerIds = here.filter((id) => arena.playerIds.includes(id) || this.#heldFor.includes(id));
    if (arena.playerIds.length === 0) arena.state = 'open';
    if (arena.playerIds.join() !== before) this.report();
  }
}
