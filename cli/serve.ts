// `quelea dev` and `quelea serve`.
import { once } from 'node:events';
import { setFlagsFromString } from 'node:v8';
import pTimeout from 'p-timeout';
import { VERSION } from '../infra/assets.ts';
import { EmbeddedStore } from '../infra/embedded-store/embedded-store.ts';
import { readSettings, unknownSettings } from '../infra/settings/settings.ts';
import type { Mode } from '../infra/settings/table.ts';
import { startLogging } from './logging.ts';

/** The shutdown timeout. Aborting work after it is safe: an unfinished command has written nothing. */
const SHUTDOWN_MS = 5000;

export async function serve(mode: Mode): Promise<never> {
  // A large roster keeps its objects alive for a while, after which V8 would put such objects of every later request
  // straight into its old generation. That doubles the cost of garbage collection.
  setFlagsFromString('--no-allocation-site-pretenuring');
  const settings = readSettings(process.env, mode);
  const { logger, close: closeLog } = await startLogging(settings);
  for (const name of unknownSettings(process.env)) logger.warn({ name }, 'There is no such setting');
  if (mode === 'dev' && (settings.apiKeys || settings.issuer || settings.clientScopes))
    logger.warn('`quelea dev` asks for no key and limits no scope. To try those, run `quelea serve`');

  const store = mode === 'dev' && !process.env.REDIS_URI?.trim() ? await EmbeddedStore.start() : undefined;
  const { startReplica } = await import('../replica.ts');
  const start = (port: number) =>
    startReplica({ ...settings, port, redisUri: store?.uri ?? settings.redisUri }, logger);
  let replica = await start(settings.port);
  // `on`, not `once`: under npm, one Ctrl-C arrives twice.
  const stopped = new Promise((stop) => process.on('SIGINT', stop).on('SIGTERM', stop));

  if (mode === 'dev') {
    const url = `http://127.0.0.1:${replica.port}`;
    logger.info(
      `Quelea is listening on ${url}, with ${store ? 'a store of its own that saves nothing' : 'the store at REDIS_URI'}`,
    );
    logger.info(`The playground: ${url}/playground`);
    logger.info(`For operators:  ${url}/admin`);
    logger.info(`The API:        ${url}/swagger-ui`);
  } else {
    logger.info({ version: VERSION }, `Quelea is listening on port ${replica.port}`);
  }

  const isCluster = () => once(replica.store.connection, 'cluster').then(() => true);
  while (await Promise.race([isCluster(), stopped.then(() => false)])) {
    logger.info('The store is in cluster mode: starting again, with all keys in one slot');
    await replica.close();
    replica = await start(replica.port);
  }
  logger.info('Shutting down');
  await pTimeout(replica.close(), {
    milliseconds: SHUTDOWN_MS,
    fallback: () => logger.warn('Some work was cut short'),
  });
  await Promise.all([store?.stop(), closeLog()]);
  process.exit(0);
}
