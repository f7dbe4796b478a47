import { EventEmitter } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { Outage, type UnreadableRecord } from '../errors.ts';
import { isNotPrimary, reconnect } from '../redis.ts';
import { Channel } from './channel.ts';
import type { StoreConnection } from './connection.ts';
import { isOutOfMemory } from './headroom.ts';
import type { Keys } from './keys.ts';
import { LargeTexts } from './large-texts.ts';
import { ENTRY_FIELDS, type Expectation, type Op, type ReadOp } from './ops.ts';
import { type Declared, Script } from './script.ts';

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

const leaseIn = (declared: Declared, { key, token, ms, isOptional }: Lease) => ({
  key: declared.key(key),
  token,
  ms: String(ms),
  isOptional,
});

const tokensIn = (declared: Declared, leases: readonly Lease[]) =>
  leases.map(({ key, token }) => [declared.key(key), token]);

/** The three steps by which all state is read and written: open, commit and release. */
export class Store extends EventEmitter<{ failed: [FailedCommit]; skipped: [UnreadableRecord] }> {
  readonly channel: Channel;
  readonly largeTexts = new LargeTexts();
  /** After the store has lost writes, older parties jump up to this version. It is 0 if there was no recent loss. */
  versionFloor = 0;
  readonly #script: Script;

  constructor(
    readonly connection: StoreConnection,
    readonly keys: Keys,
    private readonly logLength: number,
    private readonly clock: Clock = (storeUs) => storeUs,
  ) {
    super();
    this.channel = new Channel(connection, keys.channel);
    this.#script = new Script(connection.redis);
  }

  /** The store's time without a round trip: enough to tell an entry's age. Decisions take their time from `open`. */
  get roughNow(): number {
    return this.clock(this.connection.uptime.roughTimeUs) / 1000;
  }

  async open(reads: readonly ReadOp[], claim?: Lease, locks: readonly Lease[] = []): Promise<Opened> {
    this.connection.assertUp();
    const opening = this.#script.call('open', (declared) => ({
      claim: claim && leaseIn(declared, claim),
      locks: locks.map((lock) => leaseIn(declared, lock)),
      reads: reads.map((op) => declared.op(op)),
    }));
    const reply = await this.connection.call(opening);
    if (reply[0] === 'busy') return { status: 'busy' };
    if (reply[0] === 'taken') return { status: 'taken', holder: reply[1] };
    return { status: 'ok', nowUs: this.clock(reply[0]), values: reply[1], isLockBusy: reply[2] === 1 };
  }

  /** A read takes no lock and no idempotency key, so it is never turned away. */
  read(reads: readonly ReadOp[]): Promise<Reading> {
    return this.open(reads) as Promise<Reading>;
  }

  async commit({ fences = [], expects = [], writes = [], entries = [] }: Changes): Promise<Committed> {
    const appends = entries.map(
      (entry): Op => ['XADD', this.keys.log, 'MAXLEN', '~', `${this.logLength}`, '*', ...entry],
    );
    const committing = this.#script.call('commit', (declared) => ({
      fences: tokensIn(declared, fences),
      expects: expects.map(([read, value]) => [declared.op(read), declared.text(value)]),
      writes: [...writes, ...appends].map((op) => declared.op(op, declared.text)),
    }));
    const reply = await this.connection.call(committing);
    if (Array.isArray(reply)) return this.#fail(reply[1], reply[0] > 0, fences);
    if (reply === 'committed') {
      for (const [kind, json = '', , type = ''] of entries)
        if (kind === ENTRY_FIELDS.publicEvent) this.channel.publish(type, json);
    }
    return { status: reply };
  }

  /** Neither waits nor throws: this replica's next command finds the leases released, or else they expire. */
  release(leases: readonly Lease[]): void {
    this.#script.call('release', (declared) => tokensIn(declared, leases)).catch(() => {});
  }

  /** Before the connection closes: sends the releases and events that nobody waits for. */
  async flush(): Promise<void> {
    await Promise.all([nextTurn(), this.channel.flush()]);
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
