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
  teamSize: z.number().optional(),
  maxPartySize: z.number().optional(),
  dropIn: z.literal(true).optional(),
  /** The teams of the listed players, as far as a hold or a report has named them. */
  teamOf: z.record(z.string(), z.number()).optional(),
  /** The unlisted players who have lately had a hold here, or have left the waiting room. */
  formerTeams: z.array(z.object({ id: z.string(), at: z.number(), team: z.number() })).optional(),
  /** A party has been given the whole arena. This counts only while the arena is not empty. */
  isPrivate: z.literal(true).optional(),
  /** The running match. */
  running: z
    .object({
      /** The game's own name for the match. */
      id: z.string().optional(),
      /** When a report first had the match. */
      since: z.number(),
      forbidsRejoin: z.literal(true).optional(),
      /** The players whom the game has lately stopped listing, and who may have lost their connection. */
      leavers: z.array(z.object({ id: z.string(), at: z.number(), team: z.number().optional() })).optional(),
    })
    .optional(),
  /** When the arena was first reported, last became empty, or last got its first hold. The earliest is filled next. */
  turnAt: z.number().optional(),
});

/** Where a player is sent. The arena is known only if a seat is held there. */
export const placeSchema = z.object({ server: z.string(), arenaId: z.string().optional() });

/** The `play` that a seat is held for, so that the party can be placed again if it does not get the seat. */
const placementSchema = z.object({
  actorId: z.string(),
  game: z.string(),
  /** Counted from 1. */
  tries: z.number(),
  /** The servers that have turned the party away. */
  refusedBy: z.array(z.string()),
  /** The members who were on the arena's server and were left out, so that a further try does not take them for called. */
  bystanderIds: z.array(z.string()).optional(),
  isPrivate: z.literal(true).optional(),
  /** Set if the party has a ticket: which of its calls this is. */
  ticket: z.object({ id: z.string(), call: z.number() }).optional(),
});

/** A seat that is kept for a player. holds.ts says what the states mean. */
export const holdSchema = z.object({
  playerId: z.string(),
  /** `UNKNOWN_ARENA` until the game has said which arena the player's leader is in. */
  arenaId: z.string(),
  state: z.enum([
    'travelling',
    'listed',
    'arrived',
    'overdue',
    'seated',
    'present',
    'leaving',
    'gone',
    'lost',
    'unused',
  ]),
  /** When the game stops waiting for the player. */
  until: z.number(),
  calledAt: z.number().optional(),
  /** Since when the proxy has had the player on this server. */
  arrivedAt: z.number().optional(),
  /** The player has lately been on this server, so a report that lists them may be about that earlier stay. */
  isReturn: z.literal(true).optional(),
  /** The player is known to have stayed in this very arena before, and no report has shown them out of it since. */
  hasUnendedStay: z.literal(true).optional(),
  /** The game has certainly had its chance to seat the player, so a report that lacks them means that they have left. */
  wasOfferedToGame: z.literal(true).optional(),
  /** A report that is not about an earlier stay has had the player in this arena's running match. */
  hasPlayed: z.literal(true).optional(),
  /** A report has lacked the player, well after their arrival. */
  isMissed: z.literal(true).optional(),
  /** The player has asked for the seat again after arriving, and may have left it in between. */
  isReplay: z.literal(true).optional(),
  /** By their proxy's last report, the player was on the server when they were called. */
  neededNoMove: z.literal(true).optional(),
  /** The player's proxy does not report servers, as the original plugin does not. */
  isUntracked: z.literal(true).optional(),
  /** The servers of the player's earlier calls that have no result yet, oldest first. */
  via: z.array(z.string()).optional(),
  /** Set for a seat that `play` has given. */
  placement: placementSchema.optional(),
  /** Set for a seat beside the player's leader. */
  leaderId: z.string().optional(),
  /** The placement tries out a server that was skipped. */
  isTrial: z.literal(true).optional(),
  team: z.number().optional(),
  isPrivate: z.literal(true).optional(),
  /** Set if the player returns to a running match: the `since` of that match. */
  matchSince: z.number().optional(),
});

export const serverSchema = z.object({
  /** In the spelling of the server's latest report. */
  name: z.string(),
  /** Absent while the server offers no arenas. */
  lease: z
    .object({
      since: z.number(),
      until: z.number(),
      sequence: z.number().optional(),
      runId: z.string().optional(),
      /** How far the server's sequence, read as a time in milliseconds, has been ahead of our clock at most. */
      aheadMs: z.number().optional(),
      /** The lease has run out. The arenas are kept, and protect their matches, until the server counts as dead. */
      isSilent: z.literal(true).optional(),
    })
    .optional(),
  /** After a withdrawal: reports up to this number were made before it. */
  withdrawnSequence: z.number().optional(),
  /** After the server has counted as dead: its open arenas with teams or a private game, which no report would bring back. */
  waitingRooms: z.array(arenaSchema).optional(),
  isDrained: z.literal(true).optional(),
  /** Set from a placement that the server has turned away, until a player arrives. */
  refusals: z
    .object({
      /** The latest placements that were turned away: whose `play` each was, and who did not get in. */
      latest: z.array(z.object({ actorId: z.string(), playerId: z.string() })),
      /** Set once the server is skipped: the length of the latest pause. */
      pauseMs: z.number().optional(),
      /** The end of that pause, or of the trial after it. */
      skippedUntil: z.number().optional(),
    })
    .optional(),
});

export type Arena = Immutable<z.infer<typeof arenaSchema>>;
export type Place = Immutable<z.infer<typeof placeSchema>>;
export type ArenaPlace = Required<Place>;
export type Placement = Immutable<z.infer<typeof placementSchema>>;
export type Hold = Immutable<z.infer<typeof holdSchema>>;
export type ServerRecord = Immutable<z.infer<typeof serverSchema>>;

/** A hold, as its player's record has it. */
export type HoldLink = Omit<Hold, 'playerId'> & { readonly server: string };

export interface GameServer extends ServerRecord {
  /** The arenas that were loaded for the command at hand, which need not be all. */
  readonly arenas: readonly Arena[];
  /** The holds of the arenas that were asked for, even if the server no longer reports those arenas. */
  readonly holds: readonly Hold[];
}

/** No arena has an empty id. */
export const UNKNOWN_ARENA = '';

export const unreported = (name: string): GameServer => ({ name, holds: [], arenas: [] });

/** Proxies ignore the case of a server's name, so a game server may well spell its own otherwise. */
export const foldServer = (name: string): string => name.toWellFormed().toLowerCase();

export const isSameServer = (name: string | undefined, other: string | undefined): boolean =>
  name !== undefined && other !== undefined && (name === other || foldServer(name) === foldServer(other));
