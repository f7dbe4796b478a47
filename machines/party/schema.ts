// What a party is. This is also how it is stored: actors/records/formats.ts says what may change.
import { z } from 'zod';
import type { Immutable } from '../immutable.ts';
import { moveSchema } from '../move/schema.ts';
import { personSchema as person, type Session, sessionSchema } from '../player/schema.ts';

/** Milliseconds since the epoch, by the store's clock. */
const time = z.number().min(0).max(8e15);

const member = person.extend({
  joinedAt: time,
  role: z.literal('moderator').optional(),
  /** A copy from the player's record, updated in the same commits, so that a party can reach its members by itself. */
  session: sessionSchema.optional(),
  /** The stored name of `isMemberLoggingIn`. */
  isUnproven: z.literal(true).optional(),
  /** Stays set while the member is away, or their logout would show that they had been online. */
  hidden: z.literal(true).optional(),
  /** Absent while the member is idle. */
  move: moveSchema.optional(),
  /** Set while the member is disconnected: the end of their reconnect grace. */
  awayUntil: time.optional(),
  /** While the member is away: the party size that their rank allowed. */
  rankSize: z.number().optional(),
  /** The member has been shown all join requests that expire by this time. */
  sawRequestsUntil: time.optional(),
});

const invite = z.object({
  inviter: person,
  target: person,
  expiresAt: time,
  /** The target was banned until this invite, and is banned again if the invite is revoked. */
  liftedBan: z.literal(true).optional(),
});

const joinRequest = z.object({
  requester: person,
  expiresAt: time,
  /** Whether the requester would give up a party of one for this party. */
  evenIfAlone: z.literal(true).optional(),
  /** The requester was hidden when they asked, and so has shown themselves to this party. */
  isOfHidden: z.literal(true).optional(),
  /** The members who ignore the requester. */
  hiddenFrom: z.array(z.string()).optional(),
});

/** Why a member has stayed in a game. `called` is for one whose match has ended since. */
export const STAYING = ['in-match', 'playing', 'asked', 'asked-too-often', 'declining', 'called'] as const;

/** What can be switched on and off. Clients see these as they are. */
const switches = z.object({
  public: z.boolean(),
  allInvite: z.literal(true).optional(),
  muted: z.literal(true).optional(),
});

export const partySchema = switches.extend({
  id: z.string(),
  leaderId: z.string(),
  /** The stand-in that the members were last told about. */
  standInId: z.string().optional(),
  /** Oldest first. Empty before the party is formed and after it is disbanded, when it is not stored. */
  members: z.array(member).min(1),
  createdAt: time,
  version: z.number(),
  /** The store's floor for versions when this party was last changed, if it had one. */
  versionFloor: z.number().optional(),
  /** Set while the party has a single member. */
  lonely: z
    .object({
      since: time,
      /** Tells apart two lonely periods that began in the same millisecond. */
      sinceVersion: z.number(),
      warnAt: time.optional(),
      warned: z.boolean(),
      endsAt: time,
    })
    .optional(),
  /** The players who have just joined a big party, collected so that the others read one line. */
  newcomers: z.object({ playerIds: z.array(z.string()), reportAt: time }).optional(),
  /** The members who were still in the game when the leader left it for a lobby, and of whom nothing is said yet. */
  stayers: z
    .object({
      leaderId: z.string(),
      server: z.string(),
      from: z.string(),
      /** A leader who was thrown out of the game is told nothing about the others. */
      isByChoice: z.boolean(),
      verdicts: z.record(z.string(), z.enum(STAYING)),
      reportAt: time,
    })
    .optional(),
  /** The party's latest ticket, which may have ended. */
  ticketId: z.string().optional(),
  invites: z.array(invite),
  requests: z.array(joinRequest),
  /** Players who must wait before they ask to join again. */
  cooldowns: z.array(z.object({ playerId: z.string(), endsAt: time })),
  /** The ids of kicked players, oldest first. */
  bans: z.array(z.string()),
});

export type Party = Immutable<z.infer<typeof partySchema>>;
export type Member = Immutable<z.infer<typeof member>>;
export type Invite = Immutable<z.infer<typeof invite>>;
export type JoinRequest = Immutable<z.infer<typeof joinRequest>>;
export type Switches = Immutable<z.infer<typeof switches>>;

/** A party is read and written whole, so its lists are bounded. */
export const MAX_PENDING = 500;
export const MAX_BANS = 1000;

export const unformed = (id: string): Party => ({
  id,
  leaderId: '',
  members: [],
  createdAt: 0,
  version: 0,
  public: false,
  invites: [],
  requests: [],
  cooldowns: [],
  bans: [],
});

export const exists = (party: Party): boolean => party.members.length > 0;

const SWITCH_NAMES = switches.keyof().options;

export const switchesOf = (party: Party): Switches =>
  Object.fromEntries(SWITCH_NAMES.map((name) => [name, party[name]])) as Switches;

/** After the store has lost writes, clients may have seen the next versions already, with other members. */
export const aboveFloor = (party: Party, versionFloor: number): Party =>
  (party.versionFloor ?? 0) >= versionFloor
    ? party
    : { ...party, versionFloor, version: exists(party) ? Math.max(party.version + 1, versionFloor) : party.version };

/** Brings a member's copy of their player up to date. */
export const connectedAs = ({ session, isLoggingIn }: { session: Session; isLoggingIn: boolean }) => ({
  session,
  isUnproven: isLoggingIn || undefined,
});

export const findMember = (party: Party, playerId: string): Member | undefined =>
  party.members.find((member) => member.id === playerId);

export const hadCompany = ({ lonely }: Party, { joinedAt }: Member): boolean => !lonely || lonely.since > joinedAt;

/** The member is on a login server, or may be on their way to one. */
export const isMemberLoggingIn = ({ isUnproven }: Member): boolean => isUnproven === true;

export const inviteFor = (party: Party, playerId: string): Invite | undefined =>
  party.invites.find(({ target }) => target.id === playerId);

export const requestFrom = (party: Party, playerId: string): JoinRequest | undefined =>
  party.requests.find(({ requester }) => requester.id === playerId);

export const withBan = ({ bans }: Party, playerId: string): string[] => [...bans, playerId].slice(-MAX_BANS);
