import { EventEmitter } from 'node:events';
import type { Result } from 'ioredis';
import { readAsset } from '../assets.ts';
import { Outage, type UnreadableRecord } from '../errors.ts';
import { isNotPrimary, reconnect } from '../redis.ts';
import { Channel } from './channel.ts';
import type { StoreConnection } from './connection.ts';
import { isOutOfMemory } from './headroom.ts';
import type { Keys } from './keys.ts';
import { LargeTexts } from './large-texts.ts';
import { ENTRY_FIELDS, type Expectation, type Op, type ReadOp } from './ops.ts';

/** A key that is ours for as long as it holds our token. */
export interface Lease {
  readonly key: string;
  readonly token: string;
  readonly ms: number;
  /** For a lock: the reads are made even if the lock is busy. */
  readonly isOptional?: boolean;
}

export interface Reading {
  readonly nowUs: number;
  readonly values: unknown[];
}

export type Opened =
  ({ status: 'ok'; isLockBusy: boolean } & Reading) | { status: 'busy' } | { status: 'taken'; holder: string };

export interface Changes {
  readonly fences?: readonly Lease[];
  readonly expects?: readonly Expectation[];
  readonly writes?: readonly Op[];
  /** For the event log: each a flat list of fields and values. */
  readonly entries?: readonly (readonly string[])[];
}

export interface Committed {
  readonly status: 'committed' | 'fenced' | 'changed';
}

export interface FailedCommit {
  readonly error: Error;
  /** Whether some of the commit's writes were made. */
  readonly isTorn: boolean;
  /** The locks and the idempotency key that the commit held. */
  readonly fences: readonly Lease[];
}

/** Turns the store's time into ours, in microseconds. Only tests have a reason to make them differ. */
export type Clock = (storeUs: number) => number;

declare module 'ioredis' {
  interface RedisCommander<Context> {
    queleaOpen(
      ...args: ScriptArgs
    ): Result<[nowUs: number, values: unknown[], isLockBusy: 0 | 1] | ['busy'] | ['taken', string], Context>;
    queleaCommit(...args: ScriptArgs): Result<Committed['status'] | [writesMade: number, error: string], Context>;
    queleaRelease(...args: ScriptArgs): Result<0, Context>;
  }
}

type ScriptArgs = [keyCount: number, ...keysAndArgs: string[]];

/** The store's JSON parser refuses half a surrogate pair. */
const inJson = (text: string) => text.toWellFormed();

/** Collects a script's keys, and gives each its index in KEYS. */
class Declared {
  readonly #indexes = new Map<string, number>();
  readonly #records: string[] = [];

  key(name: string): number {
    return this.#indexes.get(name) ?? this.#indexes.set(name, this.#indexes.size + 1).size;
  }

  op(op: Op, encode: (text: string) => string | number = inJson) {
    return op.map((part, i) => (i === 0 ? part : i === 1 ? this.key(part) : encode(part)));
  }

  /** A record travels as an argument of its own: JSON inside JSON is slow to write here, and to read at the store. */
  readonly text = (text: string): string | number => (text.length > 64 ? this.#records.push(text) + 1 : inJson(text));

  lease(lease: Lease | undefined) {
    return (
      lease && { key: this.key(lease.key), token: lease.token, ms: String(lease.ms), isOptional: lease.isOptional }
    );
  }

  with(plan: object): ScriptArgs {
    return [this.#indexes.size, ...this.#indexes.keys(), JSON.stringify(plan), ...this.#records];
  }
}

/** The three scripts through which all state is read and written. Each Lua file begins with its contract. */
export class Store extends EventEmitter<{ failed: [FailedCommit]; skipped: [UnreadableRecord] }> {
  readonly channel: Channel;
  readonly largeTexts = new LargeTexts();
  /** After the store has lost writes, older parties jump up to this version. It is 0 if there was no recent loss. */
  versionFloor = 0;

  constructor(
    readonly connection: StoreConnection,
    readonly keys: Keys,
    private readonly logLength: number,
    private readonly clock: Clock = (storeUs) => storeUs,
  ) {
    super();
    this.channel = new Channel(connection, keys.channel);
    connection.redis.defineCommand('queleaOpen', { lua: readAsset('infra/store/open.lua') });
    connection.redis.defineCommand('queleaCommit', { lua: readAsset('infra/store/commit.lua') });
    connection.redis.defineCommand('queleaRelease', { lua: readAsset('infra/store/release.lua') });
  }

  /** The store's time without a round trip: enough to tell an entry's age. Decisions take their time from `open`. */
  get roughNow(): number {
    return this.clock(this.connection.uptime.roughTimeUs) / 1000;
  }

  async open(reads: readonly ReadOp[], claim?: Lease, locks: readonly Lease[] = []): Promise<Opened> {
    this.connection.assertUp();
    const declared = new Declared();
    const plan = {
      claim: declared.lease(claim),
      locks: locks.map((lock) => declared.lease(lock)),
      reads: reads.map((op) => declared.op(op)),
    };
    const reply = await this.connection.call(this.connection.redis.queleaOpen(...declared.with(plan)));
    if (reply[0] === 'busy') return { status: 'busy' };
    if (reply[0] === 'taken') return { status: 'taken', holder: reply[1] };
    return { status: 'ok', nowUs: this.clock(reply[0]), values: reply[1], isLockBusy: reply[2] === 1 };
  }

  /** A read takes no lock and no idempotency key, so it is never turned away. */
  read(reads: readonly ReadOp[]): Promise<Reading> {
    return this.open(reads) as Promise<Reading>;
  }

  async commit({ fences = [], expects = [], writes = [], entries = [] }: Changes): Promise<Committed> {
    const declared = new Declared();
    const appends = entries.map(
      (entry): Op => ['XADD', this.keys.log, 'MAXLEN', '~', `${this.logLength}`, '*', ...entry],
    );
    const plan = {
      fences: fences.map(({ key, token }) => [declared.key(key), token]),
      expects: expects.map(([read, value]) => [declared.op(read), declared.text(value)]),
      writes: [...writes, ...appends].map((op) => declared.op(op, declared.text)),
    };
    const reply = await this.connection.call(this.connection.redis.queleaCommit(...declared.with(plan)));
    if (Array.isArray(reply)) return this.#fail(reply[1], reply[0] > 0, fences);
    if (reply === 'committed') {
      for (const [kind, json = '', , type = ''] of entries)
        if (kind === ENTRY_FIELDS.publicEvent) this.channel.publish(type, json);
    }
    return { status: reply };
  }

  /** Neither waits nor throws: the next command on this connection finds the leases released, or else they expire. */
  release(leases: readonly Lease[]): void {
    const keys = leases.map(({ key }) => key);
    const tokens = leases.map(({ token }) => token);
    this.connection.redis.queleaRelease(keys.length, ...keys, ...tokens).catch(() => {});
  }

  /** The script caught the store's error, so rethrow it as the reply error that the connection would have seen. */
  #fail(message: string, isTorn: boolean, fences: readonly Lease[]): Promise<never> {
    const error = Object.assign(new Error(message), { name: 'ReplyError' });
    if (isNotPrimary(error)) reconnect(this.connection.redis);
    const needsRepair = isTorn || /WRONGTYPE/.test(message);
    if (needsRepair) this.emit('failed', { error, isTorn, fences });
    if (!needsRepair || isOutOfMemory(error)) return this.connection.call(Promise.reject(error));
    throw new Outage('unavailable', 'The store refused a write, and is being repaired.', { cause: error });
  }
}
