import { Command } from 'commander';
import { relayCommand } from '../../api/relay-cli.ts';
import { SetupError } from '../../infra/errors.ts';

try {
  await new Command('quelea').addCommand(relayCommand()).parseAsync();
} catch (error) {
  if (!(error instanceof SetupError)) throw error;
  console.error(error.message);
  process.exitCode = 1;
}
