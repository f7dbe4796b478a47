// A large record does not travel whole: we cache its text, and send and receive only what has changed. The script knows
// the three verbs GETOTHER, SHA1 and SPLICE for this.
import { hash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { Expectation, Op, ReadOp } from './ops.ts';

/** A party of about eight. */
const LARGE_FROM_CHARS = 2048;

/** What GETOTHER gives in place of a text that is still the same. */
export const UNCHANGED = 1;

const isWithinCharacter = (byte = 0) => (byte & 0xc0) === 0x80;

export class LargeText {
  /** What the text has been decoded into, once it has. */
  value: object | undefined;
  readonly bytes: Buffer;
  readonly #digest: string;

  constructor(
    private readonly key: string,
    text: string,
  ) {
    this.bytes = Buffer.from(text);
    this.#digest = hash('sha1', this.bytes);
  }

  get readUnlessKnown(): ReadOp {
    return ['GETOTHER', this.key, this.#digest];
  }

  get isStored(): Expectation {
    return [['SHA1', this.key], this.#digest];
  }

  /** Replaces what lies between the common prefix and the common suffix of both texts. */
  writeInto({ bytes: next }: LargeText): Op {
    const { bytes } = this;
    const shorter = Math.min(bytes.length, next.length);
    let [head, tail] = [0, 0];
    while (head < shorter && bytes[head] === next[head]) head++;
    while (isWithinCharacter(next[head])) head--;
    while (tail < shorter - head && bytes[bytes.length - 1 - tail] === next[next.length - 1 - tail]) tail++;
    while (isWithinCharacter(next[next.length - tail])) tail--;
    return ['SPLICE', this.key, String(head), String(tail), next.toString('utf8', head, next.length - tail)];
  }
}

/** The latest text seen under each key. It is used only if the store has the same digest, so it is never stale. */
export class LargeTexts {
  readonly #byKey = new LRUCache<string, LargeText>({
    maxSize: 8 * 2 ** 20,
    sizeCalculation: ({ bytes }) => bytes.length,
  });
  readonly #byValue = new WeakMap<object, LargeText>();

  /** Gives the read of a key, and the function that decodes its reply. */
  read<T extends object>(key: string, decode: (stored: unknown) => T): [ReadOp, (reply: unknown) => T] {
    const cached = this.#byKey.get(key);
    const decodeOnce = (reply: unknown) => {
      const text = reply === UNCHANGED ? cached : this.#remember(key, reply);
      if (!text) return decode(reply);
      text.value ??= decode(text.bytes.toString());
      this.#byValue.set(text.value, text);
      return text.value as T;
    };
    return [cached?.readUnlessKnown ?? ['GET', key], decodeOnce];
  }

  /** `before` is what was read. The commit must also expect `isAsRead(before)`. */
  write(key: string, before: object, stored: string | undefined): Op {
    const [old, next] = [this.#byValue.get(before), this.#remember(key, stored)];
    return stored === undefined ? ['DEL', key] : old && next ? old.writeInto(next) : ['SET', key, stored];
  }

  /** A lock keeps other commands away, but not a repair, nor a store that goes back to a snapshot. */
  isAsRead(value: object): Expectation[] {
    const text = this.#byValue.get(value);
    return text ? [text.isStored] : [];
  }

  #remember(key: string, stored: unknown): LargeText | undefined {
    // U+FFFD may stand for bytes that are not UTF-8, which we could not write back unchanged.
    const isLarge = typeof stored === 'string' && stored.length >= LARGE_FROM_CHARS && !stored.includes('\ufffd');
    const text = isLarge ? new LargeText(key, stored) : undefined;
    this.#byKey.set(key, text);
    return text;
  }
}
