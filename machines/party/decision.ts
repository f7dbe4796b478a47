// The context of the party's statechart, and the ways in which a change adds to it.
import assert from 'node:assert';
import type { FollowPreference } from '../player/preferences.ts';
import type { Person, Session } from '../player/schema.ts';
import type { Effect } from './effects.ts';
import type { EventType, PartyEvent, Payloads } from './events.ts';
import { type Refusal, type RefusalReason, refusal } from './refusals.ts';
import type { Rules } from './rules.ts';
import { findMember, type Member, type Party } from './schema.ts';

/** A party, and all that has come of it at one instant. */
export interface Decision {
  readonly party: Party;
  readonly rules: Rules;
  readonly now: number;
  readonly events: readonly PartyEvent[];
  readonly effects: readonly Effect[];
  readonly refusal?: Refusal;
}

/** An online player who need not be a member, with what the party cannot know about them by itself. */
export interface Guest extends Person {
  readonly session: Session;
  readonly isLoggingIn: boolean;
  /** False if the guest has only a party of one, and would give it up. */
  readonly inAParty: boolean;
  /** The id of that party of one. */
  readonly givesUpId?: string;
  readonly follow: FollowPreference;
  /** A disconnect voids a player's invites without locking their parties, so the player's own record counts too. */
  readonly holdsInvite: boolean;
}

// What commands carry. A guard or a change names the parts that it reads, and so fits only the commands that have them.
export type Actor = { readonly actorId: string };
export type Target = { readonly targetId: string };
export type WithGuest = { readonly guest: Guest };
/** The guest is absent when offline. */
export type WithGuestIfOnline = { readonly guest: Guest | undefined };
/** A typed command is held to the player's permissions and limits. A server that calls REST checks those itself. */
export type Typed = { readonly isTyped?: boolean };
/** Only if typed: for each player whom the command would prompt, the times of the sender's latest prompts to them. */
export type Prompting = { readonly promptTimes?: Readonly<Record<string, readonly number[]>> };
/** The members who ignore the sender. */
export type Ignorable = { readonly ignoredBy?: readonly string[] };
/** Without a value, the switch is toggled. */
export type Switching = { readonly isOn?: boolean };
/** The versions that the sender expects the party to be at; any, if absent. */
export type Conditional = { readonly ifMatch?: readonly number[] };

/** Changes fields that clients do not see. */
export const update = (decision: Decision, fields: Partial<Party>): Decision => ({
  ...decision,
  party: { ...decision.party, ...fields },
});

/** Changes fields that clients see. */
export const updateAndBumpVersion = (decision: Decision, fields: Partial<Party>): Decision =>
  update(decision, { ...fields, version: decision.party.version + 1 });

/** `except` are the players of the event's audience who are not told this time. */
export const emit = <Type extends EventType>(
  decision: Decision,
  type: Type,
  payload: Payloads[Type],
  except?: readonly string[],
): Decision => ({
  ...decision,
  events: [...decision.events, { type, payload, party: decision.party, except } as PartyEvent],
});

export const withEffects = (decision: Decision, ...effects: Effect[]): Decision => ({
  ...decision,
  effects: [...decision.effects, ...effects],
});

export const refuseFor = (decision: Decision, reason: RefusalReason, retryAfterMs: number | undefined): Decision => ({
  ...decision,
  refusal: { ...refusal(reason), retryAfterMs },
});

export const membersBut = ({ party }: Decision, ...ids: string[]): string[] =>
  party.members.map(({ id }) => id).filter((id) => !ids.includes(id));

/** For a change that runs after a guard has made sure that the player is a member. */
export function memberOf({ party }: Decision, playerId: string): Member {
  const member = findMember(party, playerId);
  assert(member, `${playerId} is no member of party ${party.id}`);
  return member;
}

/** For a change that runs after a guard has made sure that the guest is online. */
export function guestOf({ guest }: WithGuestIfOnline): Guest {
  assert(guest, 'the guest is offline');
  return guest;
}

export const withMember = ({ party }: Decision, member: Member): Partial<Party> => ({
  members: party.members.map((other) => (other.id === member.id ? member : other)),
});

export const about = ({ id, name }: Person) => ({ playerId: id, playerName: name });
