// The way back into a match, for a player who has lost their connection.
import { z } from 'zod';
import type { Immutable } from '../immutable.ts';
import type { Presence } from '../player/schema.ts';
import type { ArenaPlace, GameServer } from './schema.ts';

/** A player who logs in later than this is not offered their match. */
const OFFER_MS = 5 * 60_000;
/** The player then has as long again to take the offer. */
export const KEPT_FOR_REJOIN_MS = 2 * OFFER_MS;
/** A game may report that a player is gone this much sooner than their proxy does. */
const REPORT_LEAD_MS = 5000;

/** A connection that has ended on a game server. This is also how it is stored. */
export const dropoutSchema = z.object({
  server: z.string(),
  connectionId: z.string().optional(),
  /** When we learnt of the end. */
  at: z.number(),
  /** A player whom the game stopped listing before this time was out of the match already. */
  earliestAt: z.number(),
  isOffered: z.literal(true).optional(),
  /** When the player got back to that server. One whom the game has stopped listing since is out of the match. */
  returnedAt: z.number().optional(),
});

export type Dropout = Immutable<z.infer<typeof dropoutSchema>>;

export interface MatchToRejoin {
  readonly place: ArenaPlace;
  readonly game: string;
  /** Tells this match from the arena's next. */
  readonly since: number;
  readonly team?: number;
}

/** `unnoticedMs` is how long ago the connection may have ended, if no proxy has reported its end. */
export const dropoutOf = ({ server, connectionId }: Presence, now: number, unnoticedMs: number): Dropout | undefined =>
  server === undefined ? undefined : { server, connectionId, at: now, earliestAt: now - unnoticedMs - REPORT_LEAD_MS };

/** A proxy that was only cut off reports the same connection again, whose player has never left the match. */
export const isOfferDue = (dropout: Dropout, { connectionId, isByLogin, hidden }: Presence, now: number): boolean =>
  now < dropout.at + OFFER_MS &&
  (connectionId === undefined ? isByLogin : connectionId !== dropout.connectionId) &&
  !hidden;

export function matchToRejoin(server: GameServer, playerId: string, dropout: Dropout): MatchToRejoin | undefined {
  const { at, earliestAt, returnedAt = Number.POSITIVE_INFINITY } = dropout;
  for (const { id: arenaId, game, playerIds, teamOf, running } of server.lease?.isSilent ? [] : server.arenas) {
    if (!running || running.forbidsRejoin || running.since > at) continue;
    const leaver = running.leavers?.find(
      (each) => each.id === playerId && earliestAt <= each.at && each.at <= returnedAt,
    );
    const team = leaver ? leaver.team : teamOf?.[playerId];
    if (leaver || playerIds.includes(playerId))
      return { place: { server: server.name, arenaId }, game, since: running.since, team };
  }
  return undefined;
}
