// What a party is. This is also how it is stored: actors/records/formats.ts says what may change.
import { z } from 'zod';
import type { Immutable } from '../immutable.ts';
import { personSchema as person, sessionSchema } from '../player/schema.ts';

/** Milliseconds since the epoch, by the store's clock. */
const time = z.number().min(0).max(8e15);

/** A move that the party has asked of a member, and whose result is not in yet. */
const summons = z.object({
  server: z.string(),
  until: time,
  /** Whether the leader should still hear of it if it fails. */
  isAwaited: z.boolean(),
  /** The rest of the party was not called with them. */
  isAlone: z.literal(true).optional(),
});

const seat = person.extend({
  joinedAt: time,
  role: z.literal('moderator').optional(),
  /** A copy, kept up by the commits that change the player, so that a party needs nothing else to reach its members. */
  session: sessionSchema.optional(),
  /** They are on a login server, or may be on their way to one. */
  isUnproven: z.literal(true).optional(),
  /** It lasts while they are away, or their logout would show that they had been online. */
  hidden: z.literal(true).optional(),
  summonses: z.array(summons).optional(),
  /** Set while the member is disconnected and the seat is kept for them. */
  awayUntil: time.optional(),
  /** Meanwhile, the party size that their rank allowed. */
  rankSize: z.number().optional(),
  /** They played on when the leader moved, and are taken on once they come to a lobby, or once their match is over. */
  trailsLeader: z.enum(['until-lobby', 'until-match-ends']).optional(),
  /** A server did not let them follow, so they count as with the leader at the next move. */
  wasTurnedAway: z.literal(true).optional(),
  /** The server that they were last offered to follow to, and the times of the latest offers. */
  offers: z.object({ server: z.string(), times: z.array(time) }).optional(),
  /** They have been shown again the requests that end by then. */
  sawRequestsUntil: time.optional(),
});

const invite = z.object({
  inviter: person,
  target: person,
  expiresAt: time,
  /** The target was banned until this invite, and is again if it is revoked. */
  liftedBan: z.literal(true).optional(),
});

const joinRequest = z.object({
  requester: person,
  expiresAt: time,
  /** Whether they would give up a party of one for this. */
  evenIfAlone: z.literal(true).optional(),
  /** They were hidden when they asked, and so have shown themselves to this party. */
  isOfHidden: z.literal(true).optional(),
  /** The members who ignore them. */
  hiddenFrom: z.array(z.string()).optional(),
});

/** What can be switched on and off. Clients see these as they are. */
const switches = z.object({
  public: z.boolean(),
  allInvite: z.literal(true).optional(),
  muted: z.literal(true).optional(),
});

export const partySchema = switches.extend({
  id: z.string(),
  leaderId: z.string(),
  /** Whom the members were last told stands in for a leader who is away. */
  standInId: z.string().optional(),
  /** Oldest first. Empty before the party is formed and after it is disbanded, when it is not stored. */
  members: z.array(seat).min(1),
  createdAt: time,
  version: z.number(),
  /** The store's floor for versions when this party was last changed, if it had one. */
  versionFloor: z.number().optional(),
  /** Set while the party has a single member. */
  lonely: z
    .object({
      since: time,
      /** Tells apart two such periods that began in the same millisecond. */
      sinceVersion: z.number(),
      warnAt: time.optional(),
      warned: z.boolean(),
      endsAt: time,
    })
    .optional(),
  /** Members who could not follow the latest warp, collected so that the leader is told once. */
  stragglers: z.object({ server: z.string(), playerIds: z.array(z.string()), reportAt: time }).optional(),
  /** Those who have just joined a big party, collected so that the others read one line. */
  newcomers: z.object({ playerIds: z.array(z.string()), reportAt: time }).optional(),
  invites: z.array(invite),
  requests: z.array(joinRequest),
  /** Players who must wait before they ask to join again. */
  cooldowns: z.array(z.object({ playerId: z.string(), endsAt: time })),
  /** The ids of kicked players, oldest first. */
  bans: z.array(z.string()),
});

export type Party = Immutable<z.infer<typeof partySchema>>;
export type Member = Immutable<z.infer<typeof seat>>;
export type Summons = Immutable<z.infer<typeof summons>>;
export type Invite = Immutable<z.infer<typeof invite>>;
export type JoinRequest = Immutable<z.infer<typeof joinRequest>>;
export type Switches = Immutable<z.infer<typeof switches>>;

/** A party is read and written whole, so its lists have an end. */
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

/** After the store has lost writes, the versions that come next may have been shown already, with other members. */
export const aboveFloor = (party: Party, versionFloor: number): Party =>
  (party.versionFloor ?? 0) >= versionFloor
    ? party
    : { ...party, versionFloor, version: exists(party) ? Math.max(party.version + 1, versionFloor) : party.version };

export const findMember = (party: Party, playerId: string): Member | undefined =>
  party.members.find((member) => member.id === playerId);

export const inviteFor = (party: Party, playerId: string): Invite | undefined =>
  party.invites.find(({ target }) => target.id === playerId);

export const requestFrom = (party: Party, playerId: string): JoinRequest | undefined =>
  party.requests.find(({ requester }) => requester.id === playerId);

export const withBan = ({ bans }: Party, playerId: string): string[] => [...bans, playerId].slice(-MAX_BANS);
