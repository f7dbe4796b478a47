import { hash, randomUUID } from 'node:crypto';
import { UnreadableRecord } from '../../infra/errors.ts';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import type { Lease } from '../../infra/store/store.ts';
import { parseAnswer } from '../records/format-1-answers.ts';

/** A request with an Idempotency-Key, which must not run twice. */
export interface IdempotentRequest {
  readonly clientId: string;
  readonly key: string;
  /** Equal for two requests if, and only if, they ask for the same. */
  readonly request: string;
  /** Keeps the answer for less time than the setting does. */
  readonly keepMs?: number;
  /** Whether the sender has stopped waiting for the answer. */
  readonly isAbandoned?: () => boolean;
}

export type KeyRefusal = { refused: 'idempotency-key-reused' | 'request-in-progress'; retryAfterMs?: number };

/** Thrown to end a plan early, because another request holds its Idempotency-Key. It is no error. */
export class KeyTaken {
  constructor(readonly holder: string) {}
}

// The stored value is the format, a digest of the request, and then a token while the request runs, or else its answer.
const FORMAT = '1';
const RUNNING = '?';
const ANSWERED = '=';

const digest = (text: string, length: number) => hash('sha256', text, 'base64url').slice(0, length);

/** One request's hold on its Idempotency-Key. */
export class Claim {
  readonly lease: Lease;
  readonly isAbandoned: (() => boolean) | undefined;
  readonly #head: string;
  readonly #keepMs: number;

  constructor(keys: Keys, idempotent: IdempotentRequest, leaseMs: number) {
    const { clientId, key, request, keepMs = Number.POSITIVE_INFINITY, isAbandoned } = idempotent;
    this.#keepMs = keepMs;
    this.isAbandoned = isAbandoned;
    this.#head = `${FORMAT}${digest(request, 10)}`;
    this.lease = {
      // An Idempotency-Key has no spaces, so no two pairs of key and client give the same text.
      key: keys.answer(digest(`${key} ${clientId}`, 20)),
      token: `${this.#head}${RUNNING}${randomUUID()}`,
      ms: leaseMs,
    };
  }

  keep(answer: unknown, ttlMs: number): Op {
    const stored = `${this.#head}${ANSWERED}${JSON.stringify(answer)}`;
    return ['SET', this.lease.key, stored, 'PX', String(Math.min(ttlMs, this.#keepMs))];
  }

  /** What to answer when the key holds another request's record. */
  answerTo<Answer>(holder: string): Answer | KeyRefusal {
    if (!holder.startsWith(FORMAT)) throw new UnreadableRecord(this.lease.key, `its format is not ${FORMAT}`);
    if (!holder.startsWith(this.#head)) return { refused: 'idempotency-key-reused' };
    if (holder[this.#head.length] === RUNNING) return { refused: 'request-in-progress', retryAfterMs: 1000 };
    return parseAnswer(holder.slice(this.#head.length + 1));
  }
}
