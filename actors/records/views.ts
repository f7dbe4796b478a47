// Parties and what happens to them, in the shapes of the protocol.
import { randomUUID } from 'node:crypto';
import type { components } from '../../infra/protocol.gen.ts';
import type { Fact } from '../../machines/party/decision.ts';
import type { Invite, JoinRequest, Party, Seat } from '../../machines/party/schema.ts';

export type Schemas = components['schemas'];

const iso = (time: number) => new Date(time).toISOString();

const memberView = ({ id, name, joinedAt, awayUntil }: Seat): Schemas['Member'] => ({
  id,
  name,
  joinedAt: iso(joinedAt),
  awayUntil: awayUntil === undefined ? undefined : iso(awayUntil),
});

export const partyView = (party: Party): Schemas['Party'] => ({
  id: party.id,
  leaderId: party.leaderId,
  members: party.members.map(memberView),
  createdAt: iso(party.createdAt),
  version: party.version,
  public: party.public,
  aloneSince: party.lonely && iso(party.lonely.since),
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

export const eventView = (
  { type, payload, party }: Fact,
  now: number,
  traceparent: string | undefined,
): Schemas['Event'] => ({
  id: randomUUID(),
  type,
  partyId: party.id,
  occurredAt: iso(now),
  leaderId: party.leaderId,
  members: party.members.map(memberView),
  payload: 'expiresAt' in payload ? { ...payload, expiresAt: iso(payload.expiresAt) } : payload,
  version: party.version,
  traceparent,
});
