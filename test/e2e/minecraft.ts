// Back-end servers and players that speak the real protocol. The servers have no world, and only say hello
// and which commands have reached them.
import { once } from 'node:events';
import getPort from 'get-port';
import gameData from 'minecraft-data';
import minecraft from 'minecraft-protocol';
import { expect, vi } from 'vitest';

const GAME = { host: '127.0.0.1', version: '1.21.1' };

const nbtText = (value: string) => ({ type: 'compound', name: '', value: { text: { type: 'string', value } } });

const javaStrings = (...words: string[]) =>
  Buffer.from(words.flatMap((word) => [0, word.length, ...Buffer.from(word)]));

/** A proxy adds its own to these. */
const NO_COMMANDS = { nodes: [{ flags: { command_node_type: 0 }, children: [] }], rootIndex: 0 };

type Refusal = (client: minecraft.ServerClient) => void;

/** Has that step of the server's handshake end in a refusal. */
const insteadOf =
  (packet: string, refuse: Refusal): Refusal =>
  (client) => {
    const write = client.write.bind(client);
    client.write = (name, params) => (name === packet ? refuse(client) : write(name, params));
  };

/** The ways to turn a player away. With all but the first, the proxy has by then taken them off their old server. */
export const refusals = {
  atLogin: (reason: object) => insteadOf('compress', (client) => client.end('Refused', JSON.stringify(reason))),
  duringConfiguration: (reason: string) =>
    insteadOf('finish_configuration', (client) => client.write('disconnect', { reason: nbtText(reason) })),
  afterConfiguration: (reason: string) => insteadOf('login', (client) => client.end(reason)),
  byHangingUp: () => insteadOf('finish_configuration', (client) => client.socket.destroy()),
};

export async function startServer(name: string) {
  const port = await getPort({ host: GAME.host });
  const clients = new Set<minecraft.ServerClient>();
  const unwelcome = new Map<string, Refusal>();
  const server = minecraft.createServer({ ...GAME, port, 'online-mode': false });
  server.on('connection', (client) =>
    client.prependOnceListener('login_start', ({ username }) => unwelcome.get(username)?.(client)),
  );
  server.on('playerJoin', (client) => {
    clients.add(client);
    client.on('end', () => clients.delete(client));
    client.write('login', gameData(GAME.version).loginPacket);
    client.write('declare_commands', NO_COMMANDS);
    const say = (text: string) => client.write('system_chat', { content: nbtText(text), isActionBar: false });
    say(`Welcome to ${name}`);
    client.on('chat_command', ({ command }) => {
      // BungeeCord's own /server is in a module that it downloads, so this does what a lobby's menu would.
      const [, target] = /^server (\w+)$/.exec(command) ?? [];
      if (target) client.write('custom_payload', { channel: 'bungeecord:main', data: javaStrings('Connect', target) });
      else say(`${name} ran /${command}`);
    });
    client.on('tab_complete', ({ transactionId, text }) => {
      const start = text.lastIndexOf(' ') + 1;
      const matches = [{ match: `${name}-offer` }];
      client.write('tab_complete', { transactionId, start, length: text.length - start, matches });
    });
  });
  await once(server, 'listening');
  const clientOf = (player: string) => [...clients].find(({ username }) => username === player);
  return {
    port,
    refuses: (player: string, refusal: Refusal) => unwelcome.set(player, refusal),
    admitsAll: () => unwelcome.clear(),
    kick: (player: string) => clientOf(player)?.end('Out you go'),
    hangUpOn: (player: string) => clientOf(player)?.socket.destroy(),
    stop: () => server.close(),
  };
}

const partsOf = (component) =>
  typeof component === 'string' ? [{ text: component }] : [component, ...(component.extra ?? []).flatMap(partsOf)];

/** As a game client in English would. */
function translated({ translate, with: values = [] }): string {
  const rest = values.map(textOf);
  return (gameData(GAME.version).language[translate] ?? translate).replaceAll('%s', () => rest.shift());
}

// In NBT, a plain text in a list of styled ones has the empty key.
const textOf = (component): string =>
  partsOf(component)
    .map((part) => (part.translate ? translated(part) : (part.text ?? part[''])))
    .join('');

export async function joinAs(username: string, port: number, locale = 'en_us') {
  const client = minecraft.createClient({ ...GAME, port, username, auth: 'offline', clientSettings: { locale } });
  const lines: string[] = [];
  const buttons = new Map<string, string>();
  client.on('systemChat', ({ formattedMessage }) => {
    const message = JSON.parse(formattedMessage);
    lines.push(textOf(message));
    for (const part of partsOf(message)) if (part.clickEvent) buttons.set(textOf(part), part.clickEvent.value);
  });
  /** Those that the game would offer and ask completions for. */
  const commands: string[] = [];
  client.on('declare_commands', ({ nodes, rootIndex }) => {
    commands.splice(0, Infinity, ...nodes[rootIndex].children.map((child) => nodes[child].extraNodeData.name));
  });
  await new Promise((joined, refused) => {
    client.once('systemChat', joined).on('error', refused);
    client.once('disconnect', ({ reason }) => refused(new Error(reason)));
  });

  let farewell = '';
  for (const packet of ['disconnect', 'kick_disconnect']) {
    client.on(packet, ({ reason }) => {
      farewell = JSON.stringify(reason);
    });
  }

  let transactions = 0;
  const completions = new Map();
  client.on('tab_complete', (answer) => completions.set(answer.transactionId, answer));

  const types = (line: string) => client.write('chat_command', { command: line.slice(1) });
  return {
    name: username,
    lines,
    commands,
    types,
    clicks: (label: string) => types(`${buttons.get(label)}`),
    reads: (text: string) => expect.poll(() => lines.join('\n')).toContain(text),
    isThrownOut: (reason: string) => expect.poll(() => farewell).toContain(reason),
    /** A proxy drops what a player types between two servers, so a test waits for this before they type on. */
    arrivesOn: (server: string) =>
      expect.poll(() => lines.findLast((line) => line.startsWith('Welcome to '))).toBe(`Welcome to ${server}`),
    /** The answer to a line. One player's answers keep their order, so that to a second line marks its end. */
    async asks(line: string): Promise<string[]> {
      const start = lines.length;
      types(line);
      types('/party kick');
      await vi.waitUntil(() => lines.slice(start).some((each) => each.includes('/party kick')), { timeout: 20_000 });
      return lines.slice(start);
    },
    /** Who is where, by `/party list`. */
    async whereabouts(): Promise<string[]> {
      const rows = await this.asks('/party list');
      return rows.flatMap((row) => /\w+ on \w+/.exec(row) ?? []);
    },
    /** The line as it would be after each of the offers. BungeeCord gives no answer if the service's comes late. */
    async completes(text: string): Promise<string[]> {
      const transactionId = ++transactions;
      const askAgain = () => {
        if (!completions.has(transactionId)) client.write('tab_complete', { transactionId, text });
        return completions.get(transactionId);
      };
      const { start, matches } = await vi.waitUntil(askAgain, { timeout: 20_000, interval: 300 });
      return matches.map(({ match }) => `${text.slice(0, start)}${match}`);
    },
    quit: () => client.end(),
  };
}
