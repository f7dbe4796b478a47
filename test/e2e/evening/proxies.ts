// The proxies that an evening is played through: each real one whose jar is given, or else the stand-in.
import { bungeeCord } from '../bungeecord.ts';
import type { ProxyKind } from '../proxy.ts';
import { velocity } from '../velocity.ts';
import type { Player } from './player.ts';
import { StandInProxy } from './stand-in-proxy.ts';

interface Setup {
  name: string;
  folder: string;
  serviceUrl: string;
  /** The port of each. */
  servers: Record<string, number>;
  forwardingSecret: string;
  /** The permissions of each player who has any. */
  grants: Record<string, string[]>;
}

export interface RunningProxy {
  log: string;
  /** Connects the player, and sends them to the lobby. */
  admit(player: Player): Promise<unknown>;
  /** Called before the player quits. A real proxy notices that by itself. */
  dismiss?(player: Player): Promise<void>;
  stop(): Promise<unknown>;
}

export interface EveningProxy extends Pick<ProxyKind, 'name' | 'forwarding'> {
  start(setup: Setup): Promise<RunningProxy>;
}

const standIn: EveningProxy = {
  name: 'a stand-in for the proxy',
  forwarding: 'none',
  start: ({ name, serviceUrl, servers, grants }) => new StandInProxy(name, serviceUrl, servers, grants).start(),
};

const real = (kind: ProxyKind): EveningProxy => ({
  ...kind,
  async start(setup) {
    const proxy = await kind.start({ ...setup, config: `url=${setup.serviceUrl}` });
    await proxy.logs('Connected to the party service');
    return Object.assign(proxy, { admit: (player: Player) => player.connect(proxy.port) });
  },
});

const given = [velocity, bungeeCord].filter(({ classpath }) => classpath).map(real);

export const PROXIES = given.length > 0 ? given : [standIn];
