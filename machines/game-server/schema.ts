// What a game server is. This is also how it is stored: actors/records/formats.ts says what may change.
import { z } from 'zod';
import type { Immutable } from '../immutable.ts';

export const arenaSchema = z.object({
  id: z.string(),
  /** In lower case. */
  game: z.string(),
  seats: z.number(),
  state: z.enum(['open', 'playing']),
  playerIds: z.array(z.string()),
});

/** Where a player is sent. The arena is known only if a seat is held there. */
export const placeSchema = z.object({ server: z.string(), arenaId: z.string().optional() });

/** A seat that is kept for a player who is on their way. */
export const holdSchema = z.object({ playerId: z.string(), arenaId: z.string(), until: z.number() });

export const serverSchema = z.object({
  /** In the spelling of the server's latest report. */
  name: z.string(),
  /** Absent while the server offers no arenas. */
  lease: z.object({ since: z.number(), until: z.number(), sequence: z.number().optional() }).optional(),
  /** Holds outlive their arenas, which may be reported again while the players are still on their way. */
  holds: z.array(holdSchema),
});

export type Arena = Immutable<z.infer<typeof arenaSchema>>;
export type Place = Immutable<z.infer<typeof placeSchema>>;
export type ArenaPlace = Required<Place>;
export type Hold = Immutable<z.infer<typeof holdSchema>>;
export type ServerRecord = Immutable<z.infer<typeof serverSchema>>;

export interface GameServer extends ServerRecord {
  /** The arenas that were loaded for the command at hand, which need not be all. */
  readonly arenas: readonly Arena[];
}

export const unreported = (name: string): GameServer => ({ name, holds: [], arenas: [] });

/** Proxies ignore the case of a server's name, so a game server may well spell its own otherwise. */
export const foldServer = (name: string): string => name.toWellFormed().toLowerCase();

export const isSameServer = (name: string | undefined, other: string): boolean =>
  name !== undefined && (name === other || foldServer(name) === foldServer(other));
