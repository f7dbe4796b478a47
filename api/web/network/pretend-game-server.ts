// A simulated game server: it reports its arena, and admits the players for whom a seat is held, each to their team.
import type { Client, Schemas } from '../../../clients/typescript/index.ts';
import type { Game } from './pretend-proxy.ts';
import type { ArenaView } from './view.ts';

const HEARTBEAT_MS = 2000;
const COUNTDOWN_MS = 1500;
/** So arenas of different sizes come free at different times. */
const MATCH_MS_PER_SEAT = 2000;

/** What a game server needs of the network. */
export interface Host extends Pick<Game, 'changed' | 'failed'> {
  isStranger(playerId: string): boolean;
  serverOf(playerId: string): string | undefined;
  sendToLobby(playerIds: readonly string[]): Promise<void>;
  matchEnded(playerIds: readonly string[]): Promise<void>;
}

export class PretendGameServer {
  readonly #api: ReturnType<Client['server']>;
  /** The teams of the players who have a seat here, taken or only held. */
  #teamOf: Map<string, number>;
  #nextStep: { after: string; timer?: ReturnType<typeof setTimeout> } | undefined;

  constructor(
    client: Client,
    readonly name: string,
    readonly arena: Schemas['Arena'] & { teamSize: number },
    private readonly host: Host,
  ) {
    this.#api = client.server(name);
    this.#teamOf = new Map(arena.teams?.flatMap((ids, team) => ids.map((id) => [id, team] as const)));
  }

  async start(): Promise<void> {
    await this.report();
    const beat = () => this.report().then(() => setTimeout(beat, HEARTBEAT_MS));
    setTimeout(beat, HEARTBEAT_MS);
  }

  get view(): ArenaView {
    return { server: this.name, reported: this.arena, teams: this.#inTeams([...this.#teamOf.keys()]) };
  }

  hasSeated(playerId: string): boolean {
    return this.arena.playerIds.includes(playerId);
  }

  report(): Promise<void> {
    return this.#api.report([this.arena]).then(this.host.changed, this.host.failed);
  }

  /** Seats the players who have arrived, and frees the seats of those who have left. The service may have forgotten both. */
  update(players: readonly Schemas['FoundPlayer'][]): void {
    const { arena, name } = this;
    const [before, isHere] = [arena.playerIds.join(), (id: string) => this.host.serverOf(id) === name];
    this.#teamOf = new Map([...this.#teamOf].filter(([id]) => isHere(id)));
    for (const { id, server, arenaServer, team = 0 } of players) {
      // The service's answer may be older than a player's move, or be about a seat that they have just left.
      if (arenaServer === name && server === this.host.serverOf(id)) this.#teamOf.set(id, team);
    }
    arena.playerIds = [...this.#teamOf.keys()].filter(isHere);
    arena.teams = this.#inTeams(arena.playerIds);
    if (arena.playerIds.length === 0) arena.state = 'open';
    if (arena.playerIds.join() !== before) this.report();
    this.#planNextStep();
  }

  async startOrEndMatch(): Promise<void> {
    const { state, playerIds } = this.arena;
    if (state === 'open') {
      Object.assign(this.arena, { state: 'playing', match: crypto.randomUUID() });
      return this.report();
    }
    // The arena opens once they are gone, so that nobody is placed beside players who are about to leave.
    await this.host.sendToLobby(playerIds);
    Object.assign(this.arena, { state: 'open', playerIds: [], teams: [] });
    await this.report();
    await this.host.matchEnded(playerIds);
  }

  #inTeams(playerIds: readonly string[]): string[][] {
    const { seats, teamSize } = this.arena;
    return Array.from({ length: seats / teamSize }, (_, team) =>
      playerIds.filter((id) => this.#teamOf.get(id) === team),
    );
  }

  /** Strangers start and end their matches by themselves. A match with one of the user's players waits for a click. */
  #planNextStep(): void {
    const { state, playerIds, seats } = this.arena;
    const isUnattended = playerIds.length > 0 && [...this.#teamOf.keys()].every(this.host.isStranger);
    const after = JSON.stringify([state, isUnattended, state === 'open' && playerIds]);
    if (after === this.#nextStep?.after) return;
    clearTimeout(this.#nextStep?.timer);
    const delayMs = state === 'open' ? COUNTDOWN_MS : seats * MATCH_MS_PER_SEAT;
    this.#nextStep = { after, timer: isUnattended ? setTimeout(() => this.startOrEndMatch(), delayMs) : undefined };
  }
}
