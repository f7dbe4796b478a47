import type { Codec } from './codecs.ts';
import { RelayError } from './errors.ts';
import { contentTypeSchema, type Destination, topicNameSchema } from './names.ts';

export interface Topic<T> {
  readonly name: string;
  readonly codec: Codec<T>;
}

export interface Message<T> {
  readonly id: string;
  readonly topic: string;
  /** The id of the node that sent it. */
  readonly origin: string;
  readonly destination: Destination;
  readonly createdAt: Date;
  readonly contentType: string;
  readonly correlationId: string | undefined;
  readonly headers: Readonly<Record<string, string>>;
  readonly payload: T;
}

/** Names a kind of message, and ties it to the codec and so to the type of its payload. */
export function topic<T>(name: string, codec: Codec<T>): Topic<T> {
  const [badName] = topicNameSchema.safeParse(name).error?.issues ?? [];
  if (badName) throw new RelayError('invalid-topic', `The topic ${JSON.stringify(name)} ${badName.message}.`);
  const [badType] = contentTypeSchema.safeParse(codec.contentType).error?.issues ?? [];
  if (badType) throw new RelayError('invalid-content-type', `The content type of ${name} ${badType.message}.`);
  return { name, codec };
}
