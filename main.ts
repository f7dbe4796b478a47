#!/usr/bin/env node
import { program } from 'commander';
import pTimeout from 'p-timeout';
import { relayCommand } from './cli/relay.ts';
import { VERSION } from './infra/assets.ts';
import { EmbeddedStore } from './infra/embedded-store/embedded-store.ts';
import { SetupError } from './infra/errors.ts';
import { createLogger } from './infra/logger.ts';
import { type Mode, readSettings, unknownSettings } from './infra/settings/settings.ts';

/** Whatever is cut short after this is safe to cut: an unfinished command has written nothing. */
const SHUTDOWN_MS = 5000;

async function run(mode: Mode): Promise<never> {
  const settings = readSettings(process.env, mode);
  const logger = createLogger(settings);
  for (const name of unknownSettings(process.env)) logger.warn({ name }, 'There is no such setting');

  const store = mode === 'dev' && !process.env.REDIS_URI?.trim() ? await EmbeddedStore.start() : undefined;
  const { startReplica } = await import('./replica.ts');
  const replica = await startReplica({ ...settings, redisUri: store?.uri ?? settings.redisUri }, logger);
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

  await stopped;
  logger.info('Shutting down');
  await pTimeout(replica.close(), {
    milliseconds: SHUTDOWN_MS,
    fallback: () => logger.warn('Some work was cut short'),
  });
  await store?.stop();
  process.exit(0);
}

program
  .name('quelea')
  .description('A party service for Minecraft proxy networks.')
  .version(VERSION)
  .addHelpText('after', '\nSettings are environment variables, such as PORT and REDIS_URI: see docs/settings.md.');
program
  .command('dev')
  .description('serve on 127.0.0.1 without authentication, with a store of its own unless REDIS_URI is set')
  .action(() => run('dev'));
program
  .command('serve')
  .description('serve in production, against the store at REDIS_URI; needs QUELEA_API_KEYS or QUELEA_AUTH_ISSUER')
  .action(() => run('serve'));
program
  .command('check')
  .description('look for faults in the store at REDIS_URI; safe while replicas run')
  .option('--repair', 'put right all that follows from the records')
  .action(async ({ repair = false }) => {
    const settings = readSettings(process.env, 'dev');
    const { checkStore } = await import('./cli/check.ts');
    process.exitCode = (await checkStore(settings, createLogger(settings, process.stderr), repair)) ? 0 : 1;
  });
program.addCommand(relayCommand());

await program.parseAsync().catch((error) => {
  if (error instanceof SetupError) program.error(error.message);
  throw error;
});
