import type { StandardSchemaV1 } from '@standard-schema/spec';
import { RelayError } from './errors.ts';

/** Encodes a topic's values to bytes and decodes them. Either method throws on invalid input. */
export interface Codec<T> {
  /** Sender and receiver must agree on this exact string. */
  readonly contentType: string;
  encode(value: T): Uint8Array | Promise<Uint8Array>;
  decode(payload: Uint8Array): T | Promise<T>;
}

// As Java does, this keeps a leading U+FEFF and replaces malformed sequences.
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function utf8(): Codec<string> {
  return {
    contentType: 'text/plain; charset=utf-8',
    encode(text) {
      if (typeof text !== 'string') throw new RelayError('invalid-payload', 'The payload must be a string.');
      return Buffer.from(text);
    },
    decode: (payload) => decoder.decode(payload),
  };
}

export function bytes(): Codec<Uint8Array> {
  function copy(payload: Uint8Array) {
    if (payload instanceof Uint8Array) return new Uint8Array(payload);
    throw new RelayError('invalid-payload', 'The payload must be a Uint8Array.');
  }
  return { contentType: 'application/octet-stream', encode: copy, decode: copy };
}

/** With a Standard Schema (zod, valibot, ArkType), the JSON is checked both when it is sent and when it is received. */
export function json<T = unknown>(schema?: StandardSchemaV1<unknown, T>): Codec<T> {
  function read(text: string): T | Promise<T> {
    const value = JSON.parse(text);
    if (!schema) return value;
    // Awaiting a synchronous result as well would let later messages of other codecs overtake this one.
    const result = schema['~standard'].validate(value);
    return result instanceof Promise ? result.then(accept) : accept(result);
  }
  return {
    contentType: 'application/json',
    encode(value) {
      // The text is checked, not the value: JSON turns NaN into null and a Date into a string.
      const text = JSON.stringify(value);
      const checked = read(text);
      return checked instanceof Promise ? checked.then(() => Buffer.from(text)) : Buffer.from(text);
    },
    decode: (payload) => read(decoder.decode(payload)),
  };
}

function accept<T>(result: StandardSchemaV1.Result<T>): T {
  if (!result.issues) return result.value;
  throw new RelayError('invalid-payload', 'The payload does not fit the schema of its topic.', result.issues);
}

/** Turns a codec's error into one that is safe to log. `JSON.parse`, for example, quotes its input. */
export function codecFailure(error: unknown, { contentType }: Codec<unknown>): RelayError {
  if (error instanceof RelayError) return error;
  return new RelayError('invalid-payload', `The codec for ${contentType} refused the payload.`);
}
