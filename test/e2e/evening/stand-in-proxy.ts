// Stands in for a proxy with our plugin, where no proxy's jar is given. Its players connect straight to the game
// servers, and it moves them by reconnecting them. Towards the service it behaves as clients/plugin-core does.
import delay from 'delay';
import offline from 'minecraft-protocol/src/datatypes/uuid.js';
import type { Bot } from 'mineflayer';
import { plainText } from '../../../api/players/markup/markup.ts';
import { parse } from '../../../api/players/markup/parse.ts';
import { type Client, createClient, type Schemas } from '../../../clients/typescript/index.ts';
import type { Player } from './player.ts';

const HEARTBEAT_MS = 15_000;
const ROSTER_MS = 60_000;

type Failure = Schemas['FailedMove']['reason'];

interface Session {
  player: Player;
  id: string;
  connectionId: string;
  /** The player's connection to a game server, and that server's name. */
  current?: { server: string; bot: Bot };
  /** Rosters list this, and not the current server, so that they do not overtake the report of a move. */
  reportedServer?: string;
  /** The server that the service last asked for, until the player has been sent there. */
  calledTo?: string;
  /** The move that is under way. */
  move?: Promise<unknown>;
  /** What the player's next command waits for: their earlier commands and reports. */
  turn: Promise<unknown>;
}

/** Each step takes a time of its own, so that commands, reports, directives and moves overtake each other. */
const lateBy = (longestMs: number) => delay(Math.random() * longestMs);

/** The server that a game server asks for with a message of two Java strings: `Connect`, and its name. */
function connectRequestIn({ channel, data }): string | undefined {
  if (channel !== 'bungeecord:main') return;
  const end = 2 + data.readUInt16BE();
  return data.toString('utf8', 2, end) === 'Connect' ? data.toString('utf8', end + 2) : undefined;
}

export class StandInProxy {
  /** The errors of the requests that failed. */
  log = '';
  readonly #sessions = new Map<string, Session>();
  readonly #client: Client;
  readonly #api: ReturnType<Client['proxy']>;
  readonly #stopping = new AbortController();
  #outbox: Promise<unknown> = Promise.resolve();

  /** `servers` has the port of each. Players start on `lobby`, and fall back to it. */
  constructor(
    name: string,
    serviceUrl: string,
    private readonly servers: Record<string, number>,
    private readonly grants: Record<string, string[]>,
  ) {
    this.#client = createClient({ url: serviceUrl });
    this.#api = this.#client.proxy(name);
  }

  /** Resolves once the stream of directives is open. */
  start(): Promise<this> {
    const timers = [
      setInterval(() => this.#api.heartbeat().catch(this.#logError), HEARTBEAT_MS),
      setInterval(() => this.#sendRoster(), ROSTER_MS),
    ];
    this.#stopping.signal.addEventListener('abort', () => timers.forEach(clearInterval));
    return new Promise((started, failed) =>
      this.#followDirectives(() => this.#sendRoster().then(() => started(this))).catch(failed),
    );
  }

  async stop(): Promise<void> {
    this.#stopping.abort();
    await this.#outbox;
  }

  async admit(player: Player): Promise<void> {
    const [id, connectionId] = [offline.nameToMcOfflineUUID(player.name), crypto.randomUUID()];
    const session: Session = { player, id, connectionId, turn: Promise.resolve() };
    this.#sessions.set(id, session);
    player.send = (line) => (/^\/party\b/.test(line) ? this.#run(session, line) : session.current?.bot.chat(line));
    this.#reportOn(session, () => this.#api.login(id, { name: player.name, connectionId }));
    await this.#move(session, 'lobby');
  }

  async dismiss(player: Player): Promise<void> {
    const session = this.#sessions.get(offline.nameToMcOfflineUUID(player.name));
    if (!session) return;
    this.#sessions.delete(session.id);
    await session.move;
    await this.#report(() => this.#api.disconnect(session.id, session.connectionId));
  }

  async #followDirectives(onOpen: () => unknown): Promise<void> {
    for await (const directive of this.#api.directives({ onOpen, signal: this.#stopping.signal })) {
      await lateBy(20);
      const session = 'playerId' in directive ? this.#sessions.get(directive.playerId) : undefined;
      if (session && directive.type === 'message') this.#show(session, directive.text);
      if (session && directive.type === 'connect') void this.#call(session, directive.server);
    }
  }

  #run(session: Session, line: string): void {
    const permissions = this.grants[session.player.name];
    session.turn = session.turn
      .then(() => lateBy(40))
      .then(() => this.#client.runCommand(session.id, { line: line.slice(1), permissions }))
      .then((replies) => replies.map((reply) => this.#show(session, reply)), this.#logError);
  }

  #show({ player }: Session, miniMessage: string): void {
    player.show(plainText(parse(miniMessage)));
  }

  /** A call waits for the move that is under way. A newer call replaces it, and then its failure is not reported. */
  async #call(session: Session, server: string): Promise<void> {
    session.calledTo = server;
    while (session.move) await session.move;
    if (session.calledTo !== server) return;
    session.calledTo = undefined;
    const reason = await this.#move(session, server);
    if (reason && !session.calledTo) this.#report(() => this.#api.moveFailed(session.id, { server, reason }));
    this.#fallBack(session);
  }

  /** Does nothing for a player who is on a server, or on the way to one. */
  #fallBack(session: Session): void {
    if (!session.current && !session.move) void this.#move(session, 'lobby', true);
  }

  #move(session: Session, server: string, afterKick = false): Promise<Failure | undefined> {
    const move = this.#reconnect(session, server, afterKick).finally(() => {
      session.move = undefined;
    });
    session.move = move;
    return move;
  }

  async #reconnect(session: Session, server: string, afterKick: boolean): Promise<Failure | undefined> {
    if (this.#sessions.get(session.id) !== session || session.current?.server === server) return;
    if (!(server in this.servers)) return 'unknown-server';
    await lateBy(300);
    try {
      const bot = await session.player.connect(this.servers[server], (bot) => this.#watch(session, bot));
      session.current = { server, bot };
    } catch (error) {
      return error.code === 'ECONNREFUSED' ? 'unreachable' : 'refused';
    }
    this.#reportOn(session, () => {
      session.reportedServer = server;
      return this.#api.moved(session.id, { server, connectionId: session.connectionId, afterKick });
    });
  }

  #watch(session: Session, bot: Bot): void {
    bot._client.on('custom_payload', async (packet) => {
      const server = connectRequestIn(packet);
      await lateBy(20);
      // A proxy ignores a server's request while the player is connecting elsewhere.
      if (server && !session.move) void this.#move(session, server);
    });
    bot.on('end', () => {
      if (session.current?.bot !== bot) return;
      session.current = undefined;
      this.#fallBack(session);
    });
  }

  #sendRoster(): Promise<unknown> {
    const entryOf = ({ id, player, connectionId, reportedServer }: Session) => ({
      id,
      name: player.name,
      connectionId,
      server: reportedServer,
    });
    return this.#report(() => this.#api.snapshot([...this.#sessions.values()].map(entryOf)));
  }

  #reportOn(session: Session, send: () => Promise<void>): void {
    session.turn = Promise.all([session.turn, this.#report(send)]);
  }

  /** Reports go one at a time, in order. One in ten goes twice, as after an answer that was lost. */
  #report(send: () => Promise<void>): Promise<unknown> {
    this.#outbox = this.#outbox
      .then(() => lateBy(60))
      .then(send)
      .then(() => (Math.random() < 0.1 ? send() : undefined))
      .catch(this.#logError);
    return this.#outbox;
  }

  readonly #logError = (error: Error): void => {
    this.log += `${error.constructor.name}: ${error.message}\n`;
  };
}
