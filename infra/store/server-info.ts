// Reads the store's `INFO`. A store user who may not run that command (`-@dangerous`) gets `undefined`.
import type { Redis } from 'ioredis';

export interface Memory {
  readonly usedBytes: number;
  /** 0 if the store has no limit. */
  readonly maxBytes: number;
}

export interface ServerIdentity {
  /** Changes whenever the store's process restarts. */
  readonly id: string;
  readonly uptimeMs: number;
}

export async function info(redis: Redis, ...section: string[]): Promise<Record<string, string> | undefined> {
  const text = await redis.info(...section).catch((error: Error) => {
    if (error.name !== 'ReplyError' || !/NOPERM|unknown command/.test(error.message)) throw error;
  });
  return text ? Object.fromEntries(text.split('\r\n').map((line) => line.split(':'))) : undefined;
}

export async function memoryOf(redis: Redis): Promise<Memory | undefined> {
  const fields = await info(redis, 'memory');
  return fields && { usedBytes: Number(fields.used_memory), maxBytes: Number(fields.maxmemory ?? 0) };
}

export async function identityOf(redis: Redis): Promise<ServerIdentity | undefined> {
  const fields = await info(redis);
  // Dragonfly has no `run_id`.
  const id = fields?.run_id ?? fields?.master_replid;
  return id ? { id, uptimeMs: Number(fields?.uptime_in_seconds) * 1000 } : undefined;
}
