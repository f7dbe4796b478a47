// A simulated proxy: it reports logins, moves and disconnects, and carries out directives. It knows no party rule.
import type { Client, Schemas } from '../../../clients/typescript/index.ts';

/** Far more often than the protocol requires, so that the page soon notices a service that hangs. */
const HEARTBEAT_MS = 2000;

export type Connection = Schemas['SnapshotEntry'] & { connectionId: string; server: string };

/** What a proxy needs of the game. */
export interface Game {
  show(playerId: string, text: string): void;
  /** Why the server refuses another player, or `undefined` if it accepts one. */
  refusalBy(server: string): Pick<Schemas['FailedMove'], 'reason' | 'detail'> | undefined;
  /** Called on `stream.reset`: the service may have lost its data. */
  wasReset(): void;
  changed(): void;
  failed(error: unknown): void;
}

export class PretendProxy {
  readonly connections = new Map<string, Connection>();
  /** Has a random suffix, so that it does not clash with the proxies of another browser's playground. */
  readonly id: string;
  readonly #api: ReturnType<Client['proxy']>;
  #lastReport: Promise<void> = Promise.resolve();

  constructor(
    client: Client,
    readonly name: string,
    private readonly game: Game,
  ) {
    this.id = `playground-${name}-${crypto.randomUUID().slice(0, 4)}`;
    this.#api = client.proxy(this.id);
  }

  /** Resolves once the directive stream is open, so that no directive is missed. */
  start(): Promise<void> {
    const beat = () => this.#report(() => this.#api.heartbeat()).then(() => setTimeout(beat, HEARTBEAT_MS));
    setTimeout(beat, HEARTBEAT_MS);
    return new Promise((started) => this.#listen(started).catch(this.game.failed));
  }

  /** Also reports a change of language or permissions. */
  login(connection: Connection): Promise<void> {
    this.connections.set(connection.id, connection);
    const asItIsNow = { ...connection };
    return this.#report(() => this.#api.login(connection.id, asItIsNow));
  }

  disconnect({ id, connectionId }: Connection): Promise<void> {
    this.connections.delete(id);
    return this.#report(() => this.#api.disconnect(id, connectionId));
  }

  move(connection: Connection, server: string): Promise<void> {
    connection.server = server;
    return this.#report(() => this.#api.moved(connection.id, { server, connectionId: connection.connectionId }));
  }

  async #listen(started: () => void): Promise<void> {
    const onOpen = () => {
      const roster = structuredClone([...this.connections.values()]);
      return this.#report(() => this.#api.snapshot(roster)).then(started);
    };
    for await (const directive of this.#api.directives({ onOpen })) {
      if (directive.type === 'message') this.game.show(directive.playerId, directive.text);
      if (directive.type === 'stream.reset') this.game.wasReset();
      if (directive.type === 'connect') this.#connect(directive);
    }
  }

  #connect({ playerId, server }: Schemas['ConnectDirective']): void {
    const connection = this.connections.get(playerId);
    const refusal = this.game.refusalBy(server);
    if (refusal) this.#report(() => this.#api.moveFailed(playerId, { server, ...refusal }));
    else if (connection) this.move(connection, server);
  }

  /** One report at a time, so that none overtakes another. */
  #report(send: () => Promise<void>): Promise<void> {
    this.#lastReport = this.#lastReport.then(send).then(this.game.changed, this.game.failed);
    return this.#lastReport;
  }
}
