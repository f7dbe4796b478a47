// npm run chaos -- --help
import { randomInt } from 'node:crypto';
import { program } from 'commander';
import { runChaos } from './run.ts';

const options = program
  .name('npm run chaos --')
  .description('Runs three replicas and a store under load and faults, on loopback, and checks what they did.')
  .option(
    '--seed <number>',
    'fixes the faults and each client’s dice, though not how the processes interleave',
    Number,
    randomInt(1e9),
  )
  .option('--commands <count>', 'at least so many commands', Number, 300_000)
  .option('--placements <count>', 'at least so many parties placed in arenas', Number, 10_000)
  .option('--scale <count>', 'so many times 8 game servers and 18 teams', Number, 2)
  .option('--faults <count>', 'so many faults', Number, 300)
  .option('--kinds <names...>', 'only these kinds of fault')
  .option('--cluster-mode', 'on a store of three primaries with replicas, with its own kinds of fault')
  .option('--main <file>', 'another build of the service, such as one with a fault put in')
  .parse()
  .opts();
if (
  ![options.seed, options.commands, options.placements, options.scale, options.faults].every(Number.isSafeInteger) ||
  Math.min(options.commands, options.placements, options.scale) < 1
)
  program.error('Seed and counts are whole numbers, and only seed and faults may be 0.');

console.log(`seed ${options.seed}`);
const onFault = ({ kind, replica, ms, afterCommands }) =>
  console.log(`after ${afterCommands} commands: ${kind} (replica ${replica}, ${ms} ms)`);
const { commands, outcomes, games, faults, retries, events, streamOpens, torn, violations } = await runChaos({
  ...options,
  onFault,
  onViolation: (story) => console.log(`VIOLATION ${story}\n`),
});

console.table(outcomes);
console.table(faults);
console.log(games.describe());
for (const violation of violations.slice(0, 20)) console.log(`VIOLATION ${violation}`);
console.log(
  `seed ${options.seed}: ${commands} commands, ${games.placements} placements, ${options.faults} faults, ${retries} retries, ${events} events, ` +
    `${streamOpens} stream connections, ${torn} torn commits, ${violations.length} violations`,
);
process.exitCode = violations.length > 0 ? 1 : 0;
