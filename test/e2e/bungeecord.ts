// A real BungeeCord with our plugin in it: in offline mode, and without the modules that it would download.
import { resolve } from 'node:path';
import getPort from 'get-port';
import { assetPath, VERSION } from '../../infra/assets.ts';
import { type ProxyKind, runProxy, type Setup } from './proxy.ts';

const { BUNGEECORD_JAR, BUNGEECORD_PLUGIN_JAR } = process.env;

/** JSON is YAML too. Each player with permissions has a group of their own. */
const configYml = (port: number, { servers, grants = {}, restricted = [], forwardingSecret }: Setup) =>
  JSON.stringify({
    online_mode: false,
    ip_forward: forwardingSecret !== undefined,
    connection_throttle: -1,
    listeners: [{ host: `127.0.0.1:${port}`, priorities: ['lobby'], forced_hosts: {}, query_enabled: false }],
    servers: Object.fromEntries(
      Object.entries(servers).map(([name, serverPort]) => [
        name,
        { address: `127.0.0.1:${serverPort}`, restricted: restricted.includes(name) },
      ]),
    ),
    groups: Object.fromEntries(Object.keys(grants).map((player) => [player, [player]])),
    permissions: grants,
  });

export const bungeeCord: ProxyKind = {
  name: 'BungeeCord',
  classpath: BUNGEECORD_JAR && resolve(BUNGEECORD_JAR),
  plugin: BUNGEECORD_PLUGIN_JAR ?? assetPath(`clients/bungeecord/target/quelea-bungeecord-${VERSION}.jar`),
  descriptor: 'bungee.yml',
  forwarding: 'bungee',
  async start(setup) {
    const port = await getPort({ host: '127.0.0.1' });
    const files = {
      'config.yml': configYml(port, setup),
      'modules.yml': 'version: 2\nmodules: []\n',
      'plugins/Quelea/config.properties': setup.config,
    };
    const program = ['-jar', `${this.classpath}`, '--noconsole'];
    return runProxy(setup, { port, files, plugin: this.plugin, program, ready: 'Listening on' });
  },
};
