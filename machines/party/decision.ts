// The context of the party's statechart, and the ways in which a change adds to it.

import assert from 'node:assert';
import { merged } from '../immutable.ts';
import type { PlayerEvent } from '../player/events.ts';
import { type Person, person } from '../player/schema.ts';
import type { Effect } from './effects.ts';
import type { EventType, PartyEvent, Payloads } from './events.ts';
import type { Guest, MaybeGuest } from './parts.ts';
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

/** Changes fields that clients do not see. */
export const update = (decision: Decision, fields: Partial<Party>): Decision => ({
  ...decision,
  party: { ...decision.party, ...fields },
});

/** Changes fields that clients see. */
export const updateAndBumpVersion = (decision: Decision, fields: Partial<Party>): Decision =>
  update(decision, merged(fields, { version: decision.party.version + 1 }));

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

/** A change that clients see, and the event that tells them. */
export const announce = <Type extends EventType>(
  decision: Decision,
  fields: Partial<Party>,
  ...event: [type: Type, payload: Payloads[Type]]
): Decision => emit(updateAndBumpVersion(decision, fields), ...event);

/** Tells the audience of the latest event which member did it, unless that member is hidden. */
export function doneBy(decision: Decision, actorId: string | undefined): Decision {
  const [actor, event] = [actorId && findMember(decision.party, actorId), decision.events.at(-1)];
  if (!actor || actor.hidden || !event) return decision;
  return { ...decision, events: decision.events.with(-1, { ...event, by: person(actor) }) };
}

export const withEffects = (decision: Decision, ...effects: Effect[]): Decision => ({
  ...decision,
  effects: [...decision.effects, ...effects],
});

/** For a player without a party, whom no party event can reach. */
export const notify = (decision: Decision, playerId: string, event: PlayerEvent): Decision =>
  withEffects(decision, { type: 'notify', playerId, event });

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
export function guestOf({ guest }: MaybeGuest): Guest {
  assert(guest, 'the guest is offline');
  return guest;
}

export const withMember = ({ party }: Decision, member: Member): Partial<Party> => ({
  members: party.members.map((other) => (other.id === member.id ? member : other)),
});

export const about = ({ id, name }: Person) => ({ playerId: id, playerName: name });
