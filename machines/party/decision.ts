// The machine's context, and the three ways in which a change adds to it.
import assert from 'node:assert';
import type { FollowPreference } from '../player/preferences.ts';
import type { Person, Session } from '../player/schema.ts';
import type { EventType, PartyEvent, Payloads } from './events.ts';
import type { Refusal, RefusalCode } from './refusals.ts';
import type { Rules } from './rules.ts';
import { findMember, type Member, type Party } from './schema.ts';

/** A party, and all that has come of it at one instant. */
export interface Decision {
  readonly party: Party;
  readonly rules: Rules;
  readonly now: number;
  readonly events: readonly PartyEvent[];
  readonly refusal?: Refusal;
}

/** An online player who need not be a member, with what the party cannot know about them by itself. */
export interface Guest extends Person {
  readonly session: Session;
  /** A party of one does not count, if they would give it up. */
  readonly inAParty: boolean;
  readonly follow: FollowPreference;
  /** A disconnect voids a player's invites without asking their parties, so the player has a say too. */
  readonly holdsInvite: boolean;
}

// What commands carry. A guard or a change names the ones that it reads, and so fits only the commands that have them.
export type Actor = { readonly actorId: string };
export type Target = { readonly targetId: string };
export type WithGuest = { readonly guest: Guest };
/** The guest is absent when offline. */
export type WithGuestIfOnline = { readonly guest: Guest | undefined };
/** For how long a sender must wait before they may prompt those players again. */
export type Prompting = { readonly promptWaitMs?: number };
/** The members who ignore the sender. */
export type Ignorable = { readonly ignoredBy?: readonly string[] };
/** Without a value, the switch is turned over. */
export type Switching = { readonly isOn?: boolean };
/** The versions that the sender expects the party to be at; any, if absent. */
export type Conditional = { readonly ifMatch?: readonly number[] };

/** Changes fields that clients do not see. */
export const update = (decision: Decision, fields: Partial<Party>): Decision => ({
  ...decision,
  party: { ...decision.party, ...fields },
});

/** Changes fields that clients see, which makes a new version. */
export const updateAndBumpVersion = (decision: Decision, fields: Partial<Party>): Decision =>
  update(decision, { ...fields, version: decision.party.version + 1 });

/** `except` are those of the event's audience who are not to be told this time. */
export const emit = <Type extends EventType>(
  decision: Decision,
  type: Type,
  payload: Payloads[Type],
  except?: readonly string[],
): Decision => ({
  ...decision,
  events: [...decision.events, { type, payload, party: decision.party, except } as PartyEvent],
});

export const refuseFor = (decision: Decision, refused: RefusalCode, retryAfterMs: number | undefined): Decision => ({
  ...decision,
  refusal: { refused, retryAfterMs },
});

export const membersBut = ({ party }: Decision, ...ids: string[]): string[] =>
  party.members.map(({ id }) => id).filter((id) => !ids.includes(id));

/** For a change that comes after the guard that makes sure of it. */
export function memberOf({ party }: Decision, playerId: string): Member {
  const member = findMember(party, playerId);
  assert(member, `${playerId} has no member in party ${party.id}`);
  return member;
}

/** Likewise. */
export function guestOf({ guest }: WithGuestIfOnline): Guest {
  assert(guest, 'the guest is offline');
  return guest;
}

export const withMember = ({ party }: Decision, member: Member): Partial<Party> => ({
  members: party.members.map((other) => (other.id === member.id ? member : other)),
});

export const about = ({ id, name }: Person) => ({ playerId: id, playerName: name });
