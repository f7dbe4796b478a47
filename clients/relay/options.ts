import type { Meter } from '@opentelemetry/api';
import { z } from 'zod';
import { RelayError } from './errors.ts';
import type { RelayLogger } from './log.ts';
import { nameSchema, ROLES, type Role } from './names.ts';
import type { Transport } from './transport.ts';

export interface RelayOptions {
  /** Unique within the namespace. */
  nodeId: string;
  /** `production` unless set, as on Java nodes. */
  namespace?: string;
  /** Without a role, the node receives only broadcasts and messages sent to its id. */
  role?: Role;
  /** `redisTransport()` unless set. */
  transport?: Transport;
  /** 65,536 unless set. */
  maxPayloadBytes?: number;
  /** Older messages are rejected: 60,000 unless set, and 0 accepts any age. */
  maxAgeMs?: number;
  /** How many handlers may run at once: 2 unless set. */
  concurrency?: number;
  /** How many deliveries may wait for a handler: 1024 unless set. */
  queueCapacity?: number;
  logger?: RelayLogger;
  /** The OpenTelemetry meter that receives the nine `relay_*` metrics. */
  meter?: Meter;
}

export const countSchema = z.int32('must be a whole number above 0').positive();

export const settingsSchema = z.object({
  nodeId: nameSchema,
  namespace: nameSchema.default('production'),
  role: z.enum(ROLES, 'must be paper or velocity, or be left out').optional(),
  maxPayloadBytes: countSchema.default(65_536),
  maxAgeMs: z.int('must be a whole number, 0 or more').nonnegative().default(60_000),
  concurrency: countSchema.default(2),
  queueCapacity: countSchema.default(1024),
});

export type Settings = z.infer<typeof settingsSchema>;

export function parseOptions<T>(schema: z.ZodType<T>, options: unknown): T {
  const { success, data, error } = schema.safeParse(options);
  if (success) return data;
  const problems = error.issues.map(({ path, message }) => `Relay's ${path.join('.')} ${message}.`);
  throw new RelayError('invalid-option', problems.join(' '));
}
