#!/usr/bin/env node
import { program } from 'commander';
import { relayCommand } from './cli/relay.ts';
import { serve } from './cli/serve.ts';
import { VERSION } from './infra/assets.ts';
import { SetupError } from './infra/errors.ts';
import { createLogger } from './infra/logger.ts';
import { readSettings } from './infra/settings/settings.ts';

program
  .name('quelea')
  .description('A party service for Minecraft proxy networks.')
  .version(VERSION)
  .addHelpText('after', '\nSettings are environment variables, such as PORT and REDIS_URI: see docs/settings.md.');
program
  .command('dev')
  .description('serve on 127.0.0.1 without authentication, with a store of its own unless REDIS_URI is set')
  .action(() => serve('dev'));
program
  .command('serve')
  .description('serve in production, against the store at REDIS_URI; needs QUELEA_API_KEYS or QUELEA_AUTH_ISSUER')
  .action(() => serve('serve'));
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
