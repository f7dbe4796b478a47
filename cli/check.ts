// `quelea check`: checks a store against the invariants, beside running replicas or without any.
import { Dispatcher } from '../actors/dispatch/dispatcher.ts';
import { Checker, type Findings } from '../actors/repair/checker.ts';
import { Outage, SetupError } from '../infra/errors.ts';
import type { Logger } from '../infra/logger.ts';
import type { Settings } from '../infra/settings/table.ts';
import { StoreConnection } from '../infra/store/connection.ts';
import { keysIn } from '../infra/store/layout.ts';
import { Store } from '../infra/store/store.ts';
import { Timers } from '../infra/timers.ts';

const counted = (count: number) => `${count} ${count === 1 ? 'fault' : 'faults'}`;

function print(label: string, { messages, count }: Findings): void {
  // Keys and proxy ids may hold anything.
  for (const message of messages) console.log(`${label}: ${JSON.stringify(message).slice(1, -1)}`);
  if (count > messages.length) console.log(`${label}: and ${count - messages.length} more`);
}

async function report(checker: Checker, repairs: boolean): Promise<boolean> {
  if (!repairs) {
    const found = await checker.check();
    print('fault', found);
    console.log(found.count > 0 ? `${counted(found.count)}. To repair: quelea check --repair` : 'The store is sound.');
    return found.count === 0;
  }
  const { repaired, remaining } = await checker.repair();
  print('repaired', repaired);
  print('not repaired', remaining);
  const rest =
    remaining.count > 0
      ? `Left: ${counted(remaining.count)}. Correct or delete those records, and repair again.`
      : 'The store is sound.';
  console.log(`Repaired ${counted(repaired.count)}. ${rest}`);
  return remaining.count === 0;
}

/** Says whether the store is sound in the end. */
export async function checkStore(settings: Settings, logger: Logger, repairs: boolean): Promise<boolean> {
  const keys = await keysIn(settings.redisUri, settings.redisPrefix);
  const connection = new StoreConnection(settings.redisUri, keys, logger);
  const store = new Store(connection, keys, settings.logLength);
  const timers = new Timers(store, settings);
  const dispatcher = new Dispatcher(store, timers, settings);
  try {
    await connection.start(async () => {});
    connection.assertUp();
    return await report(new Checker(dispatcher, timers), repairs);
  } catch (error) {
    throw error instanceof Outage ? new SetupError(`The check could not be made. ${error.message}`) : error;
  } finally {
    await Promise.all([timers.close(), store.flush()]);
    connection.close();
  }
}
