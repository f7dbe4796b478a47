import { randomBytes } from 'node:crypto';
import { Command, InvalidArgumentError, Option } from 'commander';
import {
  type Destination,
  type PublishOptions,
  Relay,
  RelayError,
  type RelayLogger,
  ROLES,
  type Role,
  redisTransport,
  topic,
  utf8,
} from '../clients/relay/index.ts';
import { SetupError } from '../infra/errors.ts';
import { CODEC_NAMES, type CodecName, formatMessage, parsePayload, printable } from './relay-text.ts';

const CONNECT_TIMEOUT_MS = 2500;

interface NodeFlags {
  namespace: string;
  node?: string;
  role?: Role;
  uri?: string;
  uriFile?: string;
}

interface PublishFlags extends NodeFlags {
  to: Destination;
  codec: CodecName;
  header?: PublishOptions['headers'];
  correlationId?: string;
}

interface ListenFlags extends NodeFlags {
  count?: number;
}

/** `relay publish` and `relay listen`. Results go to standard output, and all else to standard error. */
export function relayCommand(): Command {
  const relay = new Command('relay').description('try a Relay network by hand');

  withNodeFlags(relay.command('publish'))
    .description('send one message, and print its id')
    .argument('<topic>', 'such as party:updated')
    .argument('<payload>', 'JSON, text or hexadecimal digits, as --codec says')
    .option('--to <destination>', 'broadcast, paper, velocity or node:<id>', 'broadcast')
    .addOption(new Option('--codec <codec>', 'the codec of the topic').choices(CODEC_NAMES).default('json'))
    .option('--header <key=value>', 'a header; may be repeated', addHeader)
    .option('--correlation-id <uuid>', 'the id of the message that this one answers')
    .action((name, text, flags) => publish(name, text, flags).catch(explain));

  withNodeFlags(relay.command('listen'))
    .description('print each message that arrives, as a line of JSON')
    .argument('[topics...]', 'only these topics')
    .addOption(new Option('--role <role>', 'also hear what is sent to this role').choices(ROLES))
    .option('--count <n>', 'stop after this many messages', parseCount)
    .action((names, flags) => listen(names, flags).catch(explain));

  return relay;
}

function withNodeFlags(command: Command): Command {
  const namespace = new Option('--namespace <name>', 'the namespace of the network');
  return command
    .addOption(namespace.env('QUELEA_RELAY_NAMESPACE').default('production'))
    .option('--node <id>', 'the node id to use (default: a random one)')
    .option('--uri <uri>', 'the Redis URI (default: RELAY_REDIS_URI, --uri-file, REDIS_URI, redis://localhost:6379)')
    .option('--uri-file <path>', 'a secret file that holds the Redis URI');
}

async function publish(name: string, text: string, flags: PublishFlags): Promise<void> {
  const { codec, value } = parsePayload(flags.codec, text);
  const target = topic(name, codec);
  await asNode(flags, async (relay) => {
    const { to, header: headers, correlationId } = flags;
    console.log(await relay.publish(target, to, value, { headers, correlationId }));
  });
}

async function listen(names: string[], { count = Number.POSITIVE_INFINITY, ...flags }: ListenFlags): Promise<void> {
  const wanted = new Set(names.map((name) => topic(name, utf8()).name));
  await asNode(flags, (relay) => {
    const { endpoint, channels } = relay.diagnostics();
    console.error(`Listening at ${endpoint} on ${channels.join(', ')}`);
    return new Promise((stop) => {
      // Stop when the pipe's reader has exited, as `head` does.
      process.stdout.on('error', () => stop());
      let printed = 0;
      const subscription = relay.subscribeToAll(async (message) => {
        if (wanted.size > 0 && !wanted.has(message.topic)) return;
        if (++printed === count) subscription.close();
        // Await the write, so that a slow reader fills the node's bounded queue rather than stdout's unbounded buffer.
        await new Promise((written) => process.stdout.write(`${formatMessage(message)}\n`, written));
        if (!subscription.active) stop();
      });
    });
  });
}

async function asNode(flags: NodeFlags, work: (relay: Relay) => Promise<void>): Promise<void> {
  const { namespace, role, uri, uriFile, node: nodeId = `cli-${randomBytes(4).toString('hex')}` } = flags;
  const transport = redisTransport({ uri, uriFile, defaultUri: process.env.REDIS_URI });

  // Log nothing until the node has connected: `ready` throws with the reason if it cannot.
  let hasConnected = false;
  const say = ({ reason }: { reason?: string }, message: string) => {
    if (hasConnected) console.error(printable(reason ? `${message}: ${reason}` : message));
  };
  const logger: RelayLogger = { info: say, warn: say };

  const relay = new Relay({ nodeId, namespace, role, transport, logger });
  try {
    await relay.ready({ timeoutMs: CONNECT_TIMEOUT_MS });
    hasConnected = true;
    await work(relay);
  } finally {
    await relay.close();
  }
}

function explain(error: unknown): never {
  if (!(error instanceof RelayError)) throw error;
  const advice = error.code === 'unavailable' ? '\nCheck that Redis is up, and check RELAY_REDIS_URI or --uri.' : '';
  throw new SetupError(printable(error.message) + advice);
}

function addHeader(pair: string, headers: PublishOptions['headers']): PublishOptions['headers'] {
  const at = pair.indexOf('=');
  if (at < 1) throw new InvalidArgumentError('Write it as key=value.');
  return { ...headers, [pair.slice(0, at)]: pair.slice(at + 1) };
}

function parseCount(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError('It must be a whole number above 0.');
  return Number(text);
}
