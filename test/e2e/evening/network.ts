// One evening's network, all on loopback: the service, two proxies, the game servers and the players.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';
import { type Client, createClient } from '../../../clients/typescript/index.ts';
import { cableTo } from '../../support/cable.ts';
import { spawnQuelea } from '../../support/process.ts';
import { type Rules, startGameServer } from './game-server.ts';
import { Player } from './player.ts';
import type { EveningProxy, RunningProxy } from './proxies.ts';

/** How late each request of a game server reaches the service. Players can do much in that time. */
const GAME_SERVER_DELAY_MS = 100;

/** Proxies grant permissions by name, so these players' names get no number. */
const GRANTS: Record<string, string[]> = { Host: ['quelea.party.private-game'] };

type GameServer = Awaited<ReturnType<typeof startGameServer>>;

export class Network {
  /** For what an operator does. */
  client!: Client;
  /** The game servers that are running. */
  readonly servers = new Map<string, GameServer>();
  readonly proxies: RunningProxy[] = [];
  /** All that players have typed and read, with the time. */
  readonly transcript: string[] = [];
  readonly #everyServer: GameServer[] = [];
  readonly #players = new Map<Player, RunningProxy>();
  readonly #forwardingSecret = crypto.randomUUID();
  readonly #cleanUps: (() => unknown)[] = [];
  #service!: ReturnType<typeof spawnQuelea>;
  #folder!: string;
  #delayedUrl!: string;
  #logins = 0;

  constructor(private readonly kind: EveningProxy) {}

  /** The proxies know these servers, and no others. */
  async start(servers: Record<string, Rules>): Promise<void> {
    this.#folder = await mkdtemp(join(tmpdir(), 'quelea-evening-'));
    this.#cleanUps.unshift(() => rm(this.#folder, { recursive: true, force: true }));
    this.#service = spawnQuelea(['dev']);
    this.#cleanUps.unshift(() => this.#service.stop('SIGTERM'));
    const serviceUrl = await this.#service.url;
    this.client = createClient({ url: serviceUrl });
    const cable = await cableTo(serviceUrl, GAME_SERVER_DELAY_MS);
    this.#cleanUps.unshift(cable.close);
    this.#delayedUrl = cable.uri;

    const ports: Record<string, number> = {};
    for (const [name, rules] of Object.entries(servers)) ports[name] = await this.startServer(name, rules);
    for (const name of ['east', 'west']) {
      const proxy = await this.kind.start({ ...this.#setupOf(name), serviceUrl, servers: ports, grants: GRANTS });
      this.#cleanUps.unshift(() => proxy.stop());
      this.proxies.push(proxy);
    }
  }

  /** Gives its port. */
  async startServer(name: string, rules: Rules): Promise<number> {
    const port = await getPort({ host: '127.0.0.1' });
    const { forwarding } = this.kind;
    const server = await startGameServer(
      { ...this.#setupOf(name), serviceUrl: this.#delayedUrl, port, forwarding },
      rules,
    );
    this.#cleanUps.unshift(() => server.stop());
    this.servers.set(name, server);
    this.#everyServer.push(server);
    return port;
  }

  async stopServer(name: string, signal: NodeJS.Signals): Promise<void> {
    const server = this.servers.get(name);
    this.servers.delete(name);
    await server?.stop(signal);
  }

  #setupOf(name: string) {
    return { name, folder: join(this.#folder, name), forwardingSecret: this.#forwardingSecret };
  }

  /** A new player in the lobby, whose name ends in a number. Players take the two proxies in turn. */
  async logIn(name: string): Promise<Player> {
    const number = ++this.#logins;
    const record = (entry: string) => this.transcript.push(`${new Date().toISOString().slice(11, -1)} ${entry}`);
    const player = new Player(name in GRANTS ? name : `${name}${number}`, record);
    await this.#admit(player, this.proxies[number % this.proxies.length]);
    return player;
  }

  /** The player loses their connection. Their proxy and their game server notice that at the same time. */
  async cutOff(player: Player): Promise<void> {
    const reported = this.#players.get(player).dismiss?.(player);
    player.quit();
    await reported;
  }

  /** Through the other proxy. */
  logInAgain(player: Player): Promise<void> {
    const other = this.proxies.find((proxy) => proxy !== this.#players.get(player));
    player.clearChat();
    return this.#admit(player, other);
  }

  async #admit(player: Player, proxy: RunningProxy): Promise<void> {
    this.#players.set(player, proxy);
    await proxy.admit(player);
    await player.arrivesOn('lobby');
  }

  async logEverybodyOut(): Promise<void> {
    for (const player of this.#players.keys()) player.stopLagging();
    await Promise.all([...this.#players].map(([player, proxy]) => proxy.dismiss?.(player)));
    for (const player of this.#players.keys()) player.quit();
    this.#players.clear();
  }

  get logs(): string {
    const programs = [...this.#everyServer, ...this.proxies].map(({ log }) => log);
    return [this.#service.output, ...programs].join('\n');
  }

  async stop(): Promise<void> {
    for (const cleanUp of this.#cleanUps) await cleanUp();
  }
}
