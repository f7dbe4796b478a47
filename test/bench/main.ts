// npm run bench -- --help
import { cpus, totalmem } from 'node:os';
import { Argument, program } from 'commander';
import { crowdedChat, dropOut, following, logOff } from './big-parties.ts';
import { deadProxy, snapshot } from './bursts.ts';
import { compare, cpu, scale, streams, telemetry } from './cpu.ts';
import { lookup, matches, play, rush } from './games.ts';
import { contention, latency, roundTrips } from './latency.ts';
import { soak, storeMemory } from './memory.ts';
import { floodMemory, moderation } from './moderation.ts';
import { overload, throttled } from './overload.ts';
import { completion, pages } from './pages.ts';
import { plugin } from './plugin.ts';
import { queueCalls } from './queue-calls.ts';
import { queuePlacing } from './queue-placing.ts';
import { queueRequests } from './queue-requests.ts';
import { queueWaits } from './queue-waits.ts';
import { relay } from './relay.ts';
import { restart } from './restart.ts';
import { unchanged } from './unchanged.ts';

const PARTS = {
  cpu,
  compare,
  roundTrips,
  latency,
  streams,
  scale,
  contention,
  unchanged,
  pages,
  completion,
  relay,
  plugin,
  lookup,
  play,
  matches,
  rush,
  queueWaits,
  queueCalls,
  queuePlacing,
  queueRequests,
  moderation,
  following,
  crowdedChat,
  dropOut,
  logOff,
  restart,
  snapshot,
  deadProxy,
  overload,
  throttled,
  storeMemory,
  floodMemory,
  telemetry,
  soak,
};

program
  .name('npm run bench --')
  .description('Measures the service on loopback. An error fails the run; a missed target is only marked.')
  .addArgument(new Argument('[parts...]', 'what to measure, if not all').choices(Object.keys(PARTS)))
  .option('--rounds <count>', 'rounds to take the median of', Number, 9)
  .option('--minutes <count>', 'the length of the soak', Number, 10)
  .option('--seconds <count>', 'the length of an overload, over all its rounds', Number, 30)
  .option('--seed <number>', 'which evening the queue has', Number, 1)
  .option('--main <file>', 'the dist/main.js in another checkout, for the part `compare`')
  .parse();

function report(figure, value, unit = '', target) {
  const shown = value.toLocaleString('en', { maximumSignificantDigits: 3 });
  const verdict =
    target === undefined ? '' : `at most ${target.toLocaleString('en')}${value <= target ? '' : '  MISSED'}`;
  console.log(`${figure.padEnd(62)}${shown.padStart(8)} ${unit.padEnd(5)}${verdict}`.trimEnd());
}

console.log(`Node ${process.version}, ${cpus().length} × ${cpus()[0].model}, ${Math.round(totalmem() / 2 ** 30)} GiB`);
for (const part of program.args.length > 0 ? program.args : Object.keys(PARTS))
  await PARTS[part](report, program.opts());
