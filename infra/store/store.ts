import type { Result } from 'ioredis';
import { readAsset } from '../assets.ts';
import type { StoreConnection } from './connection.ts';
import type { Keys } from './keys.ts';

/** A store command on one key. Naming the key apart is what lets the scripts declare all that they touch. */
export type Op = readonly [verb: string, key: string, ...args: string[]];

/** A read, and the value that it must still give at the commit; '' stands for none. */
export type Expectation = readonly [read: Op, value: string];

/** A key that is ours for as long as it holds our token. */
export interface Lease {
  readonly key: string;
  readonly token: string;
  readonly ms: number;
}

export interface Reading {
  readonly nowUs: number;
  readonly values: unknown[];
}

export type Opened = ({ status: 'ok' } & Reading) | { status: 'busy' } | { status: 'taken'; holder: string };

export interface Changes {
  readonly fences?: readonly Lease[];
  readonly expects?: readonly Expectation[];
  readonly writes?: readonly Op[];
  /** For the event log: each a flat list of fields and values. */
  readonly entries?: readonly (readonly string[])[];
}

export type Committed = { status: 'committed'; unpublished: number[] } | { status: 'fenced' | 'changed' };

/** Turns the store's time into ours, in microseconds. Only tests have a reason to make them differ. */
export type Clock = (storeUs: number) => number;

declare module 'ioredis' {
  interface RedisCommander<Context> {
    queleaOpen(
      ...args: ScriptArgs
    ): Result<['ok', [string, string], unknown[]] | ['busy'] | ['taken', string], Context>;
    queleaCommit(...args: ScriptArgs): Result<['committed', number[]] | ['fenced'] | ['changed'], Context>;
    queleaRelease(...args: ScriptArgs): Result<0, Context>;
  }
}

type ScriptArgs = [keyCount: number, ...keysAndArgs: string[]];

/** Collects a script's keys, and gives each its index in KEYS. */
class Declared {
  readonly #indexes = new Map<string, number>();
  readonly #records: string[] = [];

  key(name: string): number {
    const index = this.#indexes.get(name) ?? this.#indexes.size + 1;
    this.#indexes.set(name, index);
    return index;
  }

  op([verb, key, ...args]: Op) {
    return [verb, this.key(key), ...args];
  }

  /** A record travels as an argument of its own: JSON inside JSON is slow to write here, and to read at the store. */
  readonly text = (text: string): string | number => (text.length > 64 ? this.#records.push(text) + 1 : text);

  write([verb, key, ...args]: Op) {
    return [verb, this.key(key), ...args.map(this.text)];
  }

  lease(lease: Lease | undefined) {
    return lease && { key: this.key(lease.key), token: lease.token, ms: String(lease.ms) };
  }

  with(plan: object): ScriptArgs {
    return [this.#indexes.size, ...this.#indexes.keys(), JSON.stringify(plan), ...this.#records];
  }
}

/** The three scripts through which all state is read and written. Their contracts stand on top of their files. */
export class Store {
  constructor(
    readonly connection: StoreConnection,
    readonly keys: Keys,
    private readonly logLength: number,
    private readonly clock: Clock = (storeUs) => storeUs,
  ) {
    connection.redis.defineCommand('queleaOpen', { lua: readAsset('infra/store/open.lua') });
    connection.redis.defineCommand('queleaCommit', { lua: readAsset('infra/store/commit.lua') });
    connection.redis.defineCommand('queleaRelease', { lua: readAsset('infra/store/release.lua') });
  }

  /** Good for telling an entry's age. Decisions take their time from `open`. */
  get roughNow(): number {
    return this.clock(this.connection.roughTimeUs) / 1000;
  }

  async open(reads: readonly Op[], claim?: Lease, lock?: Lease): Promise<Opened> {
    this.connection.assertUp();
    const declared = new Declared();
    const plan = {
      claim: declared.lease(claim),
      lock: declared.lease(lock),
      reads: reads.map((op) => declared.op(op)),
    };
    const reply = await this.connection.call(this.connection.redis.queleaOpen(...declared.with(plan)));
    if (reply[0] === 'busy') return { status: 'busy' };
    if (reply[0] === 'taken') return { status: 'taken', holder: reply[1] };
    const [, [seconds, microseconds], values] = reply;
    return { status: 'ok', nowUs: this.clock(Number(seconds) * 1e6 + Number(microseconds)), values };
  }

  /** Holding nothing, a read cannot be turned away. */
  read(reads: readonly Op[]): Promise<Reading> {
    return this.open(reads) as Promise<Reading>;
  }

  async commit({ fences = [], expects = [], writes = [], entries = [] }: Changes): Promise<Committed> {
    const declared = new Declared();
    const { log, channel } = this.keys;
    const plan = {
      fences: fences.map(({ key, token }) => [declared.key(key), token]),
      expects: expects.map(([read, value]) => [declared.op(read), declared.text(value)]),
      writes: writes.map((op) => declared.write(op)),
      log: entries.length > 0 ? { key: declared.key(log), length: String(this.logLength), channel } : undefined,
      entries: entries.map((entry) => entry.map(declared.text)),
    };
    const reply = await this.connection.call(this.connection.redis.queleaCommit(...declared.with(plan)));
    return reply[0] === 'committed' ? { status: 'committed', unpublished: reply[1] } : { status: reply[0] };
  }

  /** Neither waits nor fails: what comes next on the connection finds the leases gone, or else they run out. */
  release(leases: readonly Lease[]): void {
    const keys = leases.map(({ key }) => key);
    const tokens = leases.map(({ token }) => token);
    this.connection.redis.queleaRelease(keys.length, ...keys, ...tokens).catch(() => {});
  }
}
