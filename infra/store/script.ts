// The one Lua script through which all state is read and written. Its three steps have a file each, which begins with the
// step's contract.
import DataLoader from 'dataloader';
import type { Redis, Result } from 'ioredis';
import { readAsset } from '../assets.ts';
import { isNotPrimary, reconnect } from '../redis.ts';
import type { Op } from './ops.ts';

interface Replies {
  open: [nowUs: number, values: unknown[], isLockBusy: 0 | 1] | ['busy'] | ['taken', string];
  commit: 'committed' | 'fenced' | 'changed' | [writesMade: number, error: string];
  release: 0;
}

type Step = keyof Replies;

interface Call {
  readonly step: Step;
  readonly planWith: (declared: Declared) => object;
}

declare module 'ioredis' {
  interface RedisCommander<Context> {
    quelea(keyCount: number, keys: string[], calls: string, records: string[]): Result<unknown[], Context>;
  }
}

/** The store serves no other client while a script runs. */
const MOST_CALLS_IN_A_RUN = 32;

const STEPS: Step[] = ['open', 'commit', 'release'];

/** The store's JSON parser refuses half a surrogate pair. */
const inJson = (text: string) => text.toWellFormed();

/** Collects the keys and records of a run, and gives each its index in KEYS or ARGV. */
export class Declared {
  readonly keys = new Map<string, number>();
  readonly records: string[] = [];

  key(name: string): number {
    return this.keys.get(name) ?? this.keys.set(name, this.keys.size + 1).size;
  }

  op(op: Op, encode: (text: string) => string | number = inJson) {
    return op.map((part, i) => (i === 0 ? part : i === 1 ? this.key(part) : encode(part)));
  }

  /** A record travels as an argument of its own: JSON inside JSON is slow to write here, and to read at the store. */
  readonly text = (text: string): string | number => (text.length > 64 ? this.records.push(text) + 1 : inJson(text));
}

/** The calls of one turn of the event loop share a run of the script. They keep their order, and each fails alone. */
export class Script {
  readonly #calls = new DataLoader((calls: readonly Call[]) => this.#run(calls), {
    cache: false,
    maxBatchSize: MOST_CALLS_IN_A_RUN,
    batchScheduleFn: setImmediate,
  });

  constructor(private readonly redis: Redis) {
    const steps = STEPS.map((step) => `function steps.${step}(plan)\n${readAsset(`infra/store/${step}.lua`)}\nend`);
    redis.defineCommand('quelea', { lua: ['local steps = {}', ...steps, readAsset('infra/store/run.lua')].join('\n') });
  }

  call<Name extends Step>(step: Name, planWith: Call['planWith']): Promise<Replies[Name]> {
    return this.#calls.load({ step, planWith }) as Promise<Replies[Name]>;
  }

  async #run(calls: readonly Call[]): Promise<unknown[]> {
    const declared = new Declared();
    const json = JSON.stringify(calls.map(({ step, planWith }) => [step, planWith(declared)]));
    const replies = await this.redis.quelea(declared.keys.size, [...declared.keys.keys()], json, declared.records);
    // ioredis reconnects by itself only if the whole reply is such an error.
    if (replies.some((reply) => reply instanceof Error && isNotPrimary(reply))) reconnect(this.redis);
    return replies;
  }
}
