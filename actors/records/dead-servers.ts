// The game servers that have died within the last day. Nothing else would show that their arenas had existed.
import { z } from 'zod';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import type { GameServer } from '../../machines/game-server/schema.ts';
import { recordFormat } from './formats.ts';
import { addToLastDay, readLastDay } from './incidents.ts';
import { mapRead } from './reads.ts';

const MOST_KEPT = 200;
const MOST_GAMES_NAMED = 20;

const deathSchema = z.object({ name: z.string(), arenas: z.number(), games: z.array(z.string()) });
const deathFormat = recordFormat<z.infer<typeof deathSchema>>(deathSchema, []);

export type DeadServer = z.infer<typeof deathSchema> & { readonly at: number };

export function noteServerDeath(keys: Keys, { name, arenas }: GameServer, now: number): Op[] {
  const games = [...new Set(arenas.map(({ game }) => game))].slice(0, MOST_GAMES_NAMED);
  return addToLastDay(keys.deadServers, now, deathFormat.encode({ name, arenas: arenas.length, games }), MOST_KEPT);
}

/** The latest first. A server may have come back since. */
export const readDeadServers = (now: number) =>
  mapRead(readLastDay('deadServers', now), (entries) =>
    entries.map(({ at, text }): DeadServer => ({ ...deathFormat.decode('dead-servers', text), at })),
  );
