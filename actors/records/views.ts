// Parties and what happens to them, in the shapes of the protocol.

import { randomUUID } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import type { components } from '../../infra/protocol.gen.ts';
import type { Hold } from '../../machines/game-server/schema.ts';
import type { EVENTS, EventType, PartyEvent, Payloads } from '../../machines/party/events.ts';
import type { Invite, JoinRequest, Member, Party, Switches } from '../../machines/party/schema.ts';
import { switchesOf } from '../../machines/party/schema.ts';
import type { Progress } from '../../machines/queue/news.ts';
import { playerIdsOf, type Ticket } from '../../machines/queue/schema.ts';

export type Schemas = components['schemas'];

/** Each event of a party repeats the times at which its members joined, and formatting them takes 1% of a command. */
const isoTimes = new LRUCache<number, string>({ max: 1000, memoMethod: (time) => new Date(time).toISOString() });

export const iso = (time: number): string => isoTimes.memo(time);

export const isoIfAny = (time: number | undefined) => (time === undefined ? undefined : iso(time));

const memberView = ({ id, name, role, joinedAt, awayUntil, hidden }: Member): Schemas['Member'] => ({
  id,
  name,
  role,
  joinedAt: iso(joinedAt),
  awayUntil: isoIfAny(awayUntil),
  hidden,
});

export const partyView = (party: Party): Schemas['Party'] => ({
  id: party.id,
  leaderId: party.leaderId,
  members: party.members.map(memberView),
  createdAt: iso(party.createdAt),
  version: party.version,
  ...switchesOf(party),
  aloneSince: party.lonely && iso(party.lonely.since),
});

/** With each member's server, which changes without a new version. */
export const locatedPartyView = (party: Party): Schemas['Party'] => ({
  ...partyView(party),
  members: party.members.map((member) => ({ ...memberView(member), server: member.session?.server })),
});

export const seatView = ({ team, isPrivate, matchSince }: Pick<Hold, 'team' | 'isPrivate' | 'matchSince'>) => ({
  team,
  private: isPrivate,
  rejoin: matchSince === undefined ? undefined : true,
});

export const holdView = ({ playerId, arenaId, until, ...hold }: Hold): Schemas['Hold'] => ({
  playerId,
  arena: arenaId,
  until: iso(until),
  ...seatView(hold),
});

export const ticketView = (ticket: Ticket, { position, estimateSeconds }: Progress): Schemas['Ticket'] => ({
  game: ticket.game,
  state: ticket.state as Schemas['Ticket']['state'],
  position,
  playerIds: playerIdsOf(ticket),
  since: iso(ticket.since),
  private: ticket.isPrivate,
  estimateSeconds,
});

export const inviteView = (partyId: string, { inviter, target, expiresAt }: Invite): Schemas['Invite'] => ({
  partyId,
  inviterId: inviter.id,
  inviterName: inviter.name,
  targetId: target.id,
  targetName: target.name,
  expiresAt: iso(expiresAt),
});

export const requestView = (partyId: string, { requester, expiresAt }: JoinRequest): Schemas['JoinRequest'] => ({
  partyId,
  requesterId: requester.id,
  requesterName: requester.name,
  expiresAt: iso(expiresAt),
});

type PublicType = {
  [Type in EventType]: (typeof EVENTS)[Type]['visibility'] extends 'public' ? Type : never;
}[EventType];

type Documented<Fields extends Known, Known> = Fields;

/** Fails to compile if a public event or a party has a field that the OpenAPI document lacks. */
export type DocumentedFields =
  | Documented<{ [Type in PublicType]: keyof Payloads[Type] }[PublicType], keyof Schemas['EventPayload']>
  | Documented<keyof Switches, keyof Schemas['Party']>;

/** A `Date` in the payload becomes the protocol's ISO text when the event is turned into JSON. */
export const eventView = ({ type, payload, party }: PartyEvent, now: number, traceparent?: string) =>
  ({
    id: randomUUID(),
    type,
    partyId: party.id,
    occurredAt: iso(now),
    leaderId: party.leaderId,
    members: party.members.map(memberView),
    payload,
    version: party.version,
    traceparent,
  }) satisfies Omit<Schemas['Event'], 'payload'> & { payload: object };
