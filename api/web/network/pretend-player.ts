// One player: their connection, and what their chat window holds.
import type { Client, Party } from '../../../clients/typescript/index.ts';
import type { Connection, Game, PretendProxy } from './pretend-proxy.ts';
import type { SavedPlayer } from './saved.ts';
import type { Line, PlayerView, Settings } from './view.ts';

const MAX_LINES = 200;

const markUnanswered = (line: Line) => Object.assign(line, { kind: 'note', text: `No answer came to: ${line.text}` });

export const newPlayer = (name: string, proxy: string, permissions: string[]): SavedPlayer => ({
  id: crypto.randomUUID(),
  name,
  proxy,
  settings: { locale: 'en_US', permissions },
  lines: [],
});

export class PretendPlayer {
  readonly id: string;
  readonly name: string;
  party: Party | undefined;
  endedPartyId: string | undefined;
  private settings: Settings;
  readonly #lines: Line[];
  #connection: Connection | undefined;

  /** A player who was saved on a server is in their proxy's first roster. */
  constructor(
    { id, name, settings, lines, server }: SavedPlayer,
    private readonly proxy: PretendProxy,
    private readonly client: Client,
    private readonly game: Game,
  ) {
    [this.id, this.name, this.settings, this.#lines] = [id, name, settings, lines];
    for (const line of lines) if (line.kind === 'unsent') markUnanswered(line);
    this.#connection = server === undefined ? undefined : this.#connectionTo(server);
    if (this.#connection) proxy.connections.set(id, this.#connection);
  }

  get server(): string | undefined {
    return this.#connection?.server;
  }

  get view(): PlayerView {
    const { id, name, settings, party, endedPartyId } = this;
    return {
      id,
      name,
      proxy: this.proxy.name,
      settings,
      party,
      endedPartyId,
      server: this.server,
      lines: this.#lines,
    };
  }

  add(kind: Line['kind'], text: string): Line {
    const line = { number: (this.#lines.at(-1)?.number ?? 0) + 1, kind, text };
    if (this.#lines.push(line) > MAX_LINES) this.#lines.shift();
    return line;
  }

  switchConnection(): Promise<void> {
    const old = this.#connection;
    this.#connection = old ? undefined : this.#connectionTo('lobby-1');
    return old ? this.proxy.disconnect(old) : this.proxy.login(this.#connection as Connection);
  }

  /** A player who only disconnected would keep their party, their ticket and their name for the reconnect grace. */
  async leaveForGood(): Promise<void> {
    if (!this.#connection) await this.switchConnection();
    for (const line of ['/party cancel', '/party disband', '/party leave']) await this.type(line);
    await this.switchConnection();
  }

  async change(settings: Settings): Promise<void> {
    this.settings = settings;
    if (this.#connection) await this.proxy.login(Object.assign(this.#connection, settings));
  }

  async go(server: string): Promise<void> {
    if (!this.#connection || this.#connection.server === server) return;
    const refusal = this.game.refusalBy(server);
    if (refusal) this.add('note', refusal.detail ?? refusal.reason);
    else await this.proxy.move(this.#connection, server);
  }

  async type(typed: string): Promise<void> {
    const line = typed.trim();
    if (!this.#connection || !line) return;
    if (!/^\/(party|p|pc)( |$)/i.test(line))
      return void this.add('note', 'Only /party, /p and /pc go to Quelea. Type /party for help.');

    const echo = this.add('unsent', line);
    try {
      const messages = await this.client.runCommand(this.id, { line, ...this.settings });
      echo.kind = 'note';
      for (const text of messages) this.add('message', text);
      this.game.changed();
    } catch (error) {
      markUnanswered(echo);
      this.game.failed(error);
    }
  }

  #connectionTo(server: string): Connection {
    return { id: this.id, name: this.name, connectionId: crypto.randomUUID(), server, ...this.settings };
  }
}
