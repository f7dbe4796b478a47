// A real Velocity with our plugin in it: in offline mode, with its statistics off, and with the limits on commands
// that it writes into a new velocity.toml.
import { resolve } from 'node:path';
import getPort from 'get-port';
import { assetPath, VERSION } from '../../infra/assets.ts';
import { installPlugin } from './plugins.ts';
import { type ProxyKind, runProxy, type Setup } from './proxy.ts';

const { VELOCITY_JAR, VELOCITY_CLASSPATH, VELOCITY_PLUGIN_JAR } = process.env;

const velocityToml = (port: number, { servers, forwardingSecret, forwardsQuickCommands = false }: Setup) => `
config-version = "2.7"
bind = "127.0.0.1:${port}"
online-mode = false
force-key-authentication = false
player-info-forwarding-mode = "${forwardingSecret ? 'MODERN' : 'NONE'}"
forwarding-secret-file = "forwarding.secret"

[servers]
${Object.entries(servers)
  .map(([name, serverPort]) => `${name} = "127.0.0.1:${serverPort}"`)
  .join('\n')}
try = ["lobby"]

[forced-hosts]

[advanced]
login-ratelimit = 0
command-rate-limit = 50
forward-commands-if-rate-limited = ${forwardsQuickCommands}
tab-complete-rate-limit = 10

[query]
enabled = false
`;

export const velocity: ProxyKind = {
  name: 'Velocity',
  classpath: VELOCITY_JAR ? resolve(VELOCITY_JAR) : VELOCITY_CLASSPATH,
  plugin: VELOCITY_PLUGIN_JAR ?? assetPath(`clients/velocity/target/quelea-velocity-${VERSION}.jar`),
  descriptor: 'velocity-plugin.json',
  forwarding: 'velocity',
  async start(setup) {
    const port = await getPort({ host: '127.0.0.1' });
    const files = {
      'velocity.toml': velocityToml(port, setup),
      'forwarding.secret': setup.forwardingSecret ?? 'unused',
      // bStats writes a file of its own, with statistics on, over one that has no server-uuid.
      'plugins/bStats/config.txt': `enabled=false\nserver-uuid=${crypto.randomUUID()}\n`,
      'plugins/quelea/config.properties': setup.config,
    };
    const grants = Object.entries(setup.grants ?? {}).flatMap(([player, held]) =>
      held.map((one) => `${player}:${one}`),
    );
    if (grants.length) await installPlugin(this, setup.folder, 'ranks/Ranks.java');
    const program = VELOCITY_JAR
      ? ['-jar', `${this.classpath}`]
      : ['-cp', `${this.classpath}`, 'com.velocitypowered.proxy.Velocity'];
    const env = { ...setup.env, GRANTS: grants.join() };
    return runProxy({ ...setup, env }, { port, files, plugin: this.plugin, program, ready: 'Done (' });
  },
};
