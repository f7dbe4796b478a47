// A player asks the party to let them in.
import assert from 'node:assert';
import { visibleLeaderOf } from '../../hiding/viewer.ts';
import { type Person, person } from '../../player/schema.ts';
import { type Decision, doneBy, emit, guestOf, memberOf, refuseFor, update, withMember } from '../decision.ts';
import type { Ending } from '../events.ts';
import type { Actor, Conditional, Ignorable, MaybeGuest, Prompting, Target, Typed, WithGuest } from '../parts.ts';
import { type JoinRequest, MAX_PENDING, type Party, requestFrom } from '../schema.ts';

type Asking = WithGuest & Ignorable & { readonly evenIfAlone?: boolean };

export type RequestCommand =
  // The target is the member by whose name the guest found the party.
  | ({ type: 'join' | 'request' } & Asking & Target & Prompting & Typed)
  | ({ type: 'approve' | 'reject' } & Actor & MaybeGuest & Conditional);

type Ignored = Actor & { readonly ignoredIds: readonly string[] };

/** The actor has begun to ignore these players. */
export type Ignoring = { type: 'ignore' } & Ignored;

export type RequestDeadline = { type: 'requestExpired' | 'cooldownEnded' } & Target;

const cooldownOf = (party: Party, playerId: string) => party.cooldowns.find((each) => each.playerId === playerId);

export const guards = {
  isNotTyped: (_: Decision, { isTyped }: Typed) => !isTyped,
  asksSelf: (_: Decision, { guest, targetId }: WithGuest & Target) => guest.id === targetId,
  guestHasAsked: ({ party }: Decision, { guest }: WithGuest) => requestFrom(party, guest.id) !== undefined,
  guestHasNotAsked: ({ party }: Decision, command: MaybeGuest) => !requestFrom(party, guestOf(command).id),
  guestIsCoolingDown: ({ party }: Decision, { guest }: WithGuest) => cooldownOf(party, guest.id) !== undefined,
  hasTooManyRequests: ({ party }: Decision) => party.requests.length >= MAX_PENDING,
};

const aboutRequester = ({ id, name }: Person) => ({ requesterId: id, requesterName: name });

export const emitRequestEnded = (decision: Decision, request: JoinRequest, leaderName: string, reason: Ending) =>
  emit(decision, 'request.ended', { ...aboutRequester(request.requester), leaderName, reason }, request.hiddenFrom);

/** For a member who may now answer requests. Each is shown once, or changes of role could flood the member. */
export function showRequestsTo(decision: Decision, playerId: string): Decision {
  const member = memberOf(decision, playerId);
  const unseen = decision.party.requests.filter(
    ({ hiddenFrom, expiresAt }) => !hiddenFrom?.includes(playerId) && expiresAt > (member.sawRequestsUntil ?? 0),
  );
  if (unseen.length === 0) return decision;
  const sawRequestsUntil = Math.max(...unseen.map(({ expiresAt }) => expiresAt));
  const requesterNames = unseen.map(({ requester }) => requester.name);
  const noted = update(decision, withMember(decision, { ...member, sawRequestsUntil }));
  return emit(noted, 'requests.shown', { playerId, requesterNames });
}

const startCooldown = (decision: Decision, playerId: string, from: number): Decision =>
  update(decision, {
    requests: decision.party.requests.filter(({ requester }) => requester.id !== playerId),
    cooldowns: [...decision.party.cooldowns, { playerId, endsAt: from + decision.rules.requestCooldownMs }],
  });

export const changes = {
  openRequest(decision: Decision, { guest, evenIfAlone, ignoredBy }: Asking) {
    const expiresAt = decision.now + decision.rules.requestTtlMs;
    const hiddenFrom = ignoredBy?.length ? ignoredBy : undefined;
    const request = {
      requester: person(guest),
      expiresAt,
      evenIfAlone: evenIfAlone || undefined,
      isOfHidden: guest.session.hidden || undefined,
      hiddenFrom,
    };
    const asked = update(decision, { requests: [...decision.party.requests, request] });
    const payload = { ...aboutRequester(guest), expiresAt: new Date(expiresAt) };
    return emit(asked, 'party.join-requested', payload, hiddenFrom);
  },

  hideRequests: (decision: Decision, { actorId, ignoredIds }: Ignored) =>
    update(decision, {
      requests: decision.party.requests.map((request) =>
        ignoredIds.includes(request.requester.id)
          ? { ...request, hiddenFrom: [...new Set([...(request.hiddenFrom ?? []), actorId])] }
          : request,
      ),
    }),

  approveRequest(decision: Decision, command: Actor & MaybeGuest) {
    const payload = { ...aboutRequester(guestOf(command)), outcome: 'accepted' as const };
    return doneBy(emit(decision, 'party.join-request-answered', payload), command.actorId);
  },

  rejectRequest(decision: Decision, command: Actor & MaybeGuest) {
    const guest = guestOf(command);
    const [rejected, request] = [
      startCooldown(decision, guest.id, decision.now),
      requestFrom(decision.party, guest.id),
    ];
    const payload = { ...aboutRequester(guest), outcome: 'denied' as const };
    return doneBy(emit(rejected, 'party.join-request-answered', payload, request?.hiddenFrom), command.actorId);
  },

  /** The cooldown runs from the deadline, so that a late timer does not make it longer. */
  expireRequest(decision: Decision, { targetId }: Target) {
    const request = requestFrom(decision.party, targetId);
    assert(request, 'only an open request has a deadline');
    const leaderName = visibleLeaderOf(decision.party)?.name ?? '';
    return emitRequestEnded(startCooldown(decision, targetId, request.expiresAt), request, leaderName, 'expired');
  },

  endCooldown: (decision: Decision, { targetId }: Target) =>
    update(decision, { cooldowns: decision.party.cooldowns.filter(({ playerId }) => playerId !== targetId) }),

  refuseUntilCooledDown(decision: Decision, { guest }: WithGuest): Decision {
    const cooldown = cooldownOf(decision.party, guest.id);
    assert(cooldown, 'the guest has no cooldown');
    return refuseFor(decision, 'join-request-cooldown', cooldown.endsAt - decision.now);
  },
};
