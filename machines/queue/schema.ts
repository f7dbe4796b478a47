// What a ticket is: one party's, or one solo player's, wish to play one game. This is also how it is stored.
import { z } from 'zod';
import type { Want } from '../game-server/shapes.ts';
import type { Immutable } from '../immutable.ts';
import { idsOf, personSchema } from '../player/schema.ts';

/** `isCounted`: the ticket asks for a seat for the player. All who are counted must be `ready` before any is called. */
const STANDINGS = {
  ready: { isCounted: true },
  /** In a running match, and waited for. */
  'in-match': { isCounted: true },
  /** Their match has just ended, and its game may be sending them to a lobby, which would undo a call. */
  'match-over': { isCounted: true },
  /** Has been offered [Come along]. */
  asked: { isCounted: true },
  /** Has let a seat run out, and gets no other yet. */
  barred: { isCounted: true },
  unanswered: { isCounted: false },
  /** Does not follow, or the leader does not want to wait. */
  'left-out': { isCounted: false },
  /** Away, logging in or hidden. */
  absent: { isCounted: false },
};

export type Standing = keyof typeof STANDINGS;

const entrySchema = personSchema.extend({
  standing: z.enum(Object.keys(STANDINGS) as Standing[]),
  /** The end of a standing that ends by itself. */
  until: z.number().optional(),
  /** The server whose reports say whether the player is in a match. Absent in a lobby. */
  server: z.string().optional(),
  isInMatch: z.literal(true).optional(),
  /** The player has asked to play from within this match, and so is not waited for. */
  leavesMatch: z.literal(true).optional(),
  hasAgreed: z.literal(true).optional(),
});

export const ENDINGS = [
  'placed',
  'cancelled',
  'replaced',
  'timed-out',
  'absent',
  'party-ended',
  'joined-party',
  'too-large',
] as const;

export const ticketSchema = z.object({
  id: z.string(),
  /** A state of the statechart in chart.ts. */
  state: z.enum(['gathering', 'waiting', 'called', 'ended']),
  game: z.string(),
  /** The ticket has one of these two owners, whose record links to it. */
  partyId: z.string().optional(),
  playerId: z.string().optional(),
  /** The member in whose name the party is called. */
  leaderId: z.string().optional(),
  isPrivate: z.literal(true).optional(),
  /** Members who are in a match, or who would have to be asked, are left out. */
  goesNow: z.literal(true).optional(),
  since: z.number(),
  /** The ticket's place in the queue: when it came, in microseconds, less any head start. It never changes. */
  rank: z.number(),
  /** Every member, and whether they will get a seat. */
  lineup: z.array(entrySchema),
  endsAt: z.number(),
  /** Since when a match is waited for, which does not count towards the timeout. */
  pausedAt: z.number().optional(),
  /** Set while no member could play: the end of the reconnect grace. */
  absentUntil: z.number().optional(),
  /** When the members are next told how far they have come. */
  checkAt: z.number(),
  /** How often seats have been held for the ticket. Holds name their call by this number. */
  calls: z.number(),
  /** A player of the latest call has got to the arena's server. */
  hasArrived: z.literal(true).optional(),
  /** The servers that have turned the party away, and that it is not sent to for a while. */
  avoided: z.object({ servers: z.array(z.string()), until: z.number() }).optional(),
  ending: z.enum(ENDINGS).optional(),
});

export type Entry = Immutable<z.infer<typeof entrySchema>>;
export type Ticket = Immutable<z.infer<typeof ticketSchema>>;
export type Ending = (typeof ENDINGS)[number];

export const noTicket = (id: string): Ticket => ({
  id,
  state: 'ended',
  game: '',
  since: 0,
  rank: 0,
  lineup: [],
  endsAt: 0,
  checkAt: 0,
  calls: 0,
});

export const isQueued = ({ state }: Ticket): boolean => state === 'gathering' || state === 'waiting';

export const countedIn = (lineup: readonly Entry[]): Entry[] =>
  lineup.filter(({ standing }) => STANDINGS[standing].isCounted);

export const playerIdsOf = ({ lineup }: Ticket): string[] => idsOf(countedIn(lineup));

export const wantOf = ({ lineup, isPrivate }: Ticket): Want => ({ size: countedIn(lineup).length, isPrivate });

/** Whether the ticket is that of this party, or of this player if they have no party. */
export const isOwnedBy = (ticket: Ticket, partyId: string | undefined, playerId?: string): boolean =>
  partyId ? ticket.partyId === partyId : ticket.playerId === playerId;
