import { z } from 'zod';
import type { Rejection } from './errors.ts';
import { contentTypeSchema, destinationSchema, nameSchema, topicNameSchema } from './names.ts';

const id = z.guid('must be a UUID').toLowerCase();

// Not z.record, which drops the legal key `__proto__`. Lengths are in UTF-16 units, as in Java.
const headers = z.custom<Record<string, string>>((value) => {
  if (Object.prototype.toString.call(value) !== '[object Object]') return false;
  const entries = Object.entries(value as object);
  return (
    entries.length <= 16 &&
    entries.every(([key, text]) => key !== '' && key.length <= 64 && typeof text === 'string' && text.length <= 256)
  );
}, 'must be at most 16 strings of up to 256 characters, under keys of 1 to 64');

/** Envelope version 1, in Java's field order. Stricter than `Date.parse` and `Buffer.from`, which accept far more. */
export const envelopeSchema = z.object({
  schema: z.literal(1, 'must be 1'),
  id,
  topic: topicNameSchema,
  origin: nameSchema,
  destination: destinationSchema,
  createdAt: z.iso
    .datetime({ offset: true, error: 'must be an ISO 8601 instant, with seconds and at most 9 fraction digits' })
    .regex(/T\d\d:\d\d:\d\d(\.\d{1,9})?[Z+-]/),
  contentType: contentTypeSchema,
  correlationId: id.nullish(),
  headers,
  payload: z.base64('must be standard, padded Base64'),
});

export type Envelope = z.infer<typeof envelopeSchema>;

export const REJECTION_BY_FIELD: Record<keyof Envelope, Rejection> = {
  schema: 'unsupported-schema',
  id: 'invalid-id',
  topic: 'invalid-topic',
  origin: 'invalid-origin',
  destination: 'invalid-destination',
  createdAt: 'invalid-timestamp',
  contentType: 'invalid-content-type',
  correlationId: 'invalid-correlation-id',
  headers: 'invalid-headers',
  payload: 'invalid-base64',
};
