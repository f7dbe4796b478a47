// What proxies report about a member who stays a member.
import { merged } from '../../immutable.ts';
import type { Session } from '../../player/schema.ts';
import { about, announce, type Decision, memberOf, membersBut, update, withEffects, withMember } from '../decision.ts';
import type { Actor } from '../parts.ts';
import { actingLeaderOf, rankSizeOf } from '../roles.ts';
import { connectedAs } from '../schema.ts';
import { updateMove } from './moves.ts';

type Disconnect = Actor & { readonly hadConnectionId?: boolean };
type Present = Actor & { readonly session: Session; readonly isLoggingIn: boolean };
type Hiding = Actor & { readonly isHidden: boolean };
type Rename = Actor & { readonly name: string };

export type PresenceReport =
  | ({ type: 'disconnect' } & Disconnect)
  | ({ type: 'present' } & Present)
  | ({ type: 'rename' } & Rename)
  | ({ type: 'hide' } & Hiding);

export type GraceDeadline = { type: 'graceExpired' } & Actor;

export const USUAL_GRACE_MS = 2 * 60_000;

/** The original plugin sends no `connectionId`. It cannot show who is away, so by default its players have no grace. */
const graceMs = ({ rules }: Decision, { hadConnectionId }: Disconnect): number =>
  rules.reconnectGraceMs ?? (hadConnectionId ? USUAL_GRACE_MS : 0);

export const guards = {
  hasReconnectGrace: (decision: Decision, report: Disconnect) => graceMs(decision, report) > 0,
  actorIsAway: (decision: Decision, { actorId }: Actor) => memberOf(decision, actorId).awayUntil !== undefined,
};

export const changes = {
  noteSession: (decision: Decision, report: Present) =>
    update(decision, withMember(decision, merged(memberOf(decision, report.actorId), connectedAs(report)))),

  markAway(decision: Decision, report: Disconnect) {
    const awayUntil = decision.now + graceMs(decision, report);
    const before = memberOf(updateMove(decision, report.actorId, { type: 'disconnected' }), report.actorId);
    const rankSize = rankSizeOf(before, decision.rules) || undefined;
    const member = { ...before, session: undefined, isUnproven: undefined, awayUntil, rankSize };
    return announce(decision, withMember(decision, member), 'party.member-away', about(member));
  },

  markReturned(decision: Decision, { actorId }: Actor) {
    const member = { ...memberOf(decision, actorId), awayUntil: undefined, rankSize: undefined };
    return announce(decision, withMember(decision, member), 'party.member-returned', about(member));
  },

  setHidden(decision: Decision, { actorId, isHidden: hidden }: Hiding) {
    const member = { ...memberOf(decision, actorId), hidden: hidden || undefined };
    const told = announce(decision, withMember(decision, member), 'party.member-hidden', { ...about(member), hidden });
    const isFollowed = hidden && actingLeaderOf(told.party)?.id === actorId;
    return isFollowed ? withEffects(told, { type: 'forgetLeader', playerIds: membersBut(told, actorId) }) : told;
  },

  rename(decision: Decision, { actorId, name }: Rename) {
    const before = memberOf(decision, actorId);
    const payload = { playerId: actorId, playerName: name, previousName: before.name };
    return announce(decision, withMember(decision, { ...before, name }), 'party.member-renamed', payload);
  },
};
