// The ways in: invites, join requests and the public door.
import assert from 'node:assert';
import { detail, type Message } from '../commands.ts';
import { amend, record, revise, type Turn } from '../decision.ts';
import { cooldownOf, type Person, person, requestFrom } from '../schema.ts';
import { about, memberOf } from './members.ts';

const aboutRequester = ({ id, name }: Person) => ({ requesterId: id, requesterName: name });

const dropInvite = (turn: Turn, playerId: string): Turn =>
  amend(turn, { invites: turn.party.invites.filter(({ target }) => target.id !== playerId) });

export const liftBan = (turn: Turn, message: Message): Turn =>
  amend(turn, { bans: turn.party.bans.filter((id) => id !== detail(message, 'guest').id) });

export function openInvite(turn: Turn, message: Message): Turn {
  const inviter = person(memberOf(turn.party, detail(message, 'actorId')));
  const target = person(detail(message, 'guest'));
  const expiresAt = turn.now + turn.rules.inviteTtlMs;
  const invites = [...dropInvite(turn, target.id).party.invites, { inviter, target, expiresAt }];
  return record(amend(turn, { invites }), 'party.invited', {
    inviterId: inviter.id,
    inviterName: inviter.name,
    targetId: target.id,
    targetName: target.name,
    expiresAt,
  });
}

export function denyInvite(turn: Turn, message: Message): Turn {
  const guest = detail(message, 'guest');
  return record(dropInvite(turn, guest.id), 'party.denied', about(guest));
}

export const expireInvite = (turn: Turn, message: Message): Turn => dropInvite(turn, detail(message, 'targetId'));

export function openRequest(turn: Turn, message: Message): Turn {
  const requester = person(detail(message, 'guest'));
  const expiresAt = turn.now + turn.rules.requestTtlMs;
  const asked = amend(turn, { requests: [...turn.party.requests, { requester, expiresAt }] });
  return record(asked, 'party.join-requested', { ...aboutRequester(requester), expiresAt });
}

const answerRequest = (turn: Turn, message: Message, outcome: 'accepted' | 'denied'): Turn =>
  record(turn, 'party.join-request-answered', { ...aboutRequester(detail(message, 'guest')), outcome });

const startCooldown = (turn: Turn, playerId: string, from: number): Turn =>
  amend(turn, {
    requests: turn.party.requests.filter(({ requester }) => requester.id !== playerId),
    cooldowns: [...turn.party.cooldowns, { playerId, endsAt: from + turn.rules.requestCooldownMs }],
  });

export const approveRequest = (turn: Turn, message: Message): Turn => answerRequest(turn, message, 'accepted');

export const rejectRequest = (turn: Turn, message: Message): Turn =>
  answerRequest(startCooldown(turn, detail(message, 'guest').id, turn.now), message, 'denied');

/** The cooldown runs from the deadline, so that a late timer does not make it longer. */
export function expireRequest(turn: Turn, message: Message): Turn {
  const request = requestFrom(turn.party, detail(message, 'targetId'));
  assert(request, 'only an open request has a deadline');
  return startCooldown(turn, request.requester.id, request.expiresAt);
}

export const endCooldown = (turn: Turn, message: Message): Turn =>
  amend(turn, { cooldowns: turn.party.cooldowns.filter(({ playerId }) => playerId !== detail(message, 'targetId')) });

export function refuseUntilCooledDown(turn: Turn, message: Message): Turn {
  const cooldown = cooldownOf(turn.party, detail(message, 'guest').id);
  assert(cooldown, 'the guest has no cooldown');
  return { ...turn, refusal: { refused: 'join-request-cooldown', retryAfterMs: cooldown.endsAt - turn.now } };
}

const setPublic = (turn: Turn, isPublic: boolean): Turn =>
  record(revise(turn, { public: isPublic }), 'party.visibility-changed', { public: isPublic });

export const makePublic = (turn: Turn): Turn => setPublic(turn, true);

export const makePrivate = (turn: Turn): Turn => setPublic(turn, false);

/** Part of a change of leader, whose version and event it shares. */
export const closeQuietly = (turn: Turn): Turn => amend(turn, { public: false });
