// A player asks the party to let them in.
import assert from 'node:assert';
import { type Person, person } from '../../player/schema.ts';
import {
  type Actor,
  amend,
  type Conditional,
  type Decision,
  emit,
  guestOf,
  type Target,
  type WithGuest,
  type WithGuestIfOnline,
} from '../decision.ts';
import { MAX_PENDING, type Party, requestFrom } from '../schema.ts';

export type RequestCommand =
  // The target is the member by whose name the guest found the party.
  | ({ type: 'join' | 'request' } & WithGuest & Target)
  | ({ type: 'approve' | 'reject' } & Actor & WithGuestIfOnline & Conditional);

export type RequestDeadline = { type: 'requestExpired' | 'cooldownEnded' } & Target;

const cooldownOf = (party: Party, playerId: string) => party.cooldowns.find((each) => each.playerId === playerId);

export const guards = {
  asksSelf: (_: Decision, { guest, targetId }: WithGuest & Target) => guest.id === targetId,
  guestHasAsked: ({ party }: Decision, { guest }: WithGuest) => requestFrom(party, guest.id) !== undefined,
  guestHasNotAsked: ({ party }: Decision, command: WithGuestIfOnline) => !requestFrom(party, guestOf(command).id),
  guestIsCoolingDown: ({ party }: Decision, { guest }: WithGuest) => cooldownOf(party, guest.id) !== undefined,
  hasTooManyRequests: ({ party }: Decision) => party.requests.length >= MAX_PENDING,
};

const aboutRequester = ({ id, name }: Person) => ({ requesterId: id, requesterName: name });

const emitAnswer = (decision: Decision, command: WithGuestIfOnline, outcome: 'accepted' | 'denied'): Decision =>
  emit(decision, 'party.join-request-answered', { ...aboutRequester(guestOf(command)), outcome });

const startCooldown = (decision: Decision, playerId: string, from: number): Decision =>
  amend(decision, {
    requests: decision.party.requests.filter(({ requester }) => requester.id !== playerId),
    cooldowns: [...decision.party.cooldowns, { playerId, endsAt: from + decision.rules.requestCooldownMs }],
  });

export const changes = {
  openRequest(decision: Decision, { guest }: WithGuest) {
    const expiresAt = decision.now + decision.rules.requestTtlMs;
    const asked = amend(decision, { requests: [...decision.party.requests, { requester: person(guest), expiresAt }] });
    return emit(asked, 'party.join-requested', { ...aboutRequester(guest), expiresAt: new Date(expiresAt) });
  },

  approveRequest: (decision: Decision, command: WithGuestIfOnline) => emitAnswer(decision, command, 'accepted'),

  rejectRequest: (decision: Decision, command: WithGuestIfOnline) =>
    emitAnswer(startCooldown(decision, guestOf(command).id, decision.now), command, 'denied'),

  /** The cooldown runs from the deadline, so that a late timer does not make it longer. */
  expireRequest(decision: Decision, { targetId }: Target) {
    const request = requestFrom(decision.party, targetId);
    assert(request, 'only an open request has a deadline');
    return startCooldown(decision, targetId, request.expiresAt);
  },

  endCooldown: (decision: Decision, { targetId }: Target) =>
    amend(decision, { cooldowns: decision.party.cooldowns.filter(({ playerId }) => playerId !== targetId) }),

  refuseUntilCooledDown(decision: Decision, { guest }: WithGuest): Decision {
    const cooldown = cooldownOf(decision.party, guest.id);
    assert(cooldown, 'the guest has no cooldown');
    return { ...decision, refusal: { refused: 'join-request-cooldown', retryAfterMs: cooldown.endsAt - decision.now } };
  },
};
