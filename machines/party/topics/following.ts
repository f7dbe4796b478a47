// Calling members to a server, and offering it to them.
import { isSameServer, unreported } from '../../game-server/schema.ts';
import { hasRoomFor } from '../../game-server/seats.ts';
import type { FollowPreference } from '../../player/preferences.ts';
import { person } from '../../player/schema.ts';
import { about, type Decision, emit, memberOf } from '../decision.ts';
import type { NamesByVerdict, Verdict } from '../events.ts';
import { verdictOn, type Warp } from '../follow-rule.ts';
import { destinationOf, hasSeatsFor, type InContext, isAt, serverToFollowTo, staysOn } from '../move-context.ts';
import type { Actor, Conditional, Typed } from '../parts.ts';
import { actingLeaderOf, may } from '../roles.ts';
import { isLobby, isLoginServer, isRestricted } from '../rules.ts';
import { findMember, type Member } from '../schema.ts';
import { offer, sendToLeader, updateMove, updateMoves } from './moves.ts';

/** The sender of a typed warp is told about every member. Otherwise, only about members who stay behind. */
type Call = Warp & Typed & { readonly type: 'warp' | 'move' };
export type Arrival = Warp & { readonly isByChoice: boolean };
type Go = Actor & InContext;

export type FollowCommand = ({ type: 'warp' } & Warp & Typed & Conditional) | ({ type: 'go' } & Go);

export type FollowReport = { type: 'move' } & Arrival;

/** A game server that warps a party over REST may have seats in mind that it does not report. */
export const checksRoom = ({ party }: Decision, call: Pick<Call, 'type' | 'isTyped'>): boolean =>
  party.members.length > 1 && (call.type === 'move' || call.isTyped === true);

type OwnMove = Omit<Arrival, 'context'>;

const isFirstServer = ({ rules }: Decision, { from }: OwnMove) => from === undefined || isLoginServer(rules, from);
const isMoveOfLeader = (decision: Decision, move: OwnMove) =>
  !isFirstServer(decision, move) && may(decision.party, move.actorId, 'warp');

const destinationOfActor = (decision: Decision, { actorId, context }: Go) =>
  destinationOf(decision, serverToFollowTo(decision, memberOf(decision, actorId)) as string, context);

export const guards = {
  leaderChoseToMove: (decision: Decision, move: OwnMove) => move.isByChoice && isMoveOfLeader(decision, move),
  leaderWasSentAway: isMoveOfLeader,
  cameToFirstServer: isFirstServer,
  actorIsNoMember: ({ party }: Decision, { actorId }: Actor) => !findMember(party, actorId),
  leaderIsOutOfReach: (decision: Decision, go: Go) => !serverToFollowTo(decision, memberOf(decision, go.actorId)),
  actorIsWithLeader: (decision: Decision, go: Go) =>
    isAt(memberOf(decision, go.actorId), destinationOfActor(decision, go)),
};

/** For a member who has just come to the party or to the network, or who is not taken to the leader unasked. */
export function offerToFollow(decision: Decision, playerId: string, preference: FollowPreference | undefined) {
  const member = memberOf(decision, playerId);
  const [on, server] = [member.session?.server, serverToFollowTo(decision, member)];
  if (preference === 'off' || on === undefined || server === undefined || isSameServer(on, server)) return decision;
  return offer(decision, [playerId], server, actingLeaderOf(decision.party)?.name ?? '');
}

/** Whether the leader has left a game for a lobby, or for a server on the way to one, such as a limbo. */
export const leavesGame = ({ rules }: Decision, { server, from }: Warp): boolean =>
  rules.followMode === 'safe' &&
  from !== undefined &&
  !isLobby(rules, from) &&
  (isLobby(rules, server) || isRestricted(rules, server));

/** The members who are still in the game that the leader has left play on, and follow later. */
export function letPlayOn(decision: Decision, warp: Warp): Decision {
  const playsOn = ({ id, session }: Member) => id !== warp.actorId && session?.server === warp.from;
  if (!leavesGame(decision, warp)) return decision;
  return updateMoves(decision, (member) => playsOn(member) && { type: 'leaderLeftGame' });
}

export type Verdicts = ReadonlyMap<string, Verdict | undefined>;

export const membersWith = ({ party }: Decision, verdicts: Verdicts, ...wanted: Verdict[]): Member[] =>
  party.members.filter(({ id }) => wanted.includes(verdicts.get(id) as Verdict));

/** A new call ends the previous one for the members who are not called again. */
export const leaveOthers = (decision: Decision, verdicts: Verdicts): Decision =>
  updateMoves(decision, ({ id, move }) => {
    if (verdicts.get(id) === 'in-match') return { type: 'calledInMatch' };
    return move && verdicts.get(id) !== 'called' && { type: 'notCalled' };
  });

export const emitWarp = (decision: Decision, server: string, from: string | undefined): Decision =>
  emit(decision, 'party.warp', { server, ...(from && { from }) });

function warp(decision: Decision, call: Call): Decision {
  const { party, rules } = decision;
  const { actorId, server, isTyped } = call;
  const actor = memberOf(decision, actorId);
  // No `party.warp` is emitted, so that the original plugin moves nobody either.
  if (isRestricted(rules, server)) {
    const [marked, isNews] = [letPlayOn(decision, call), isTyped || party.members.length > 1];
    return isNews ? emit(marked, 'follow.restricted', { playerId: actorId, server }) : marked;
  }

  const unchecked = { server, gameServer: unreported(server) };
  const to = checksRoom(decision, call) ? destinationOf(decision, server, call.context) : unchecked;
  const verdicts = new Map(party.members.map((member) => [member.id, verdictOn(decision, member, call, to)]));
  // Members who are on the server already get seats only if all fit, or they would keep the others from coming.
  const wanted = membersWith(decision, verdicts, 'called');
  const wantedIds = wanted.map(({ id }) => id);
  if (!hasSeatsFor(to, wantedIds)) for (const each of wanted) if (staysOn(each, server)) verdicts.delete(each.id);
  const called = membersWith(decision, verdicts, 'called');
  const followers = called.filter((member) => member !== actor);
  if (followers.length > 0 && !hasRoomFor(to.gameServer, actorId, followers)) {
    // Nobody is called or offered to come. Members in a match still wait for its end, by when there may be room.
    const told = emit(decision, 'follow.no-room', { ...about(actor), server, followers: followers.map(person) });
    return leaveOthers(told, new Map([...verdicts].filter(([, verdict]) => verdict !== 'called')));
  }

  const offered: Verdict[] = ['asked', 'in-match'];
  if (isTyped || rules.followMode === 'safe') offered.push('playing');
  const others = membersWith(decision, verdicts, ...offered).flatMap(({ id }) => (id === actorId ? [] : id));
  const sent = sendToLeader(leaveOthers(emitWarp(decision, server, call.from), verdicts), called, to, 'called');
  const warped = offer(letPlayOn(sent, call), others, server, actor.name);

  const names: NamesByVerdict = {};
  for (const { id, name } of party.members) {
    const verdict = id === actorId ? undefined : verdicts.get(id);
    if (verdict && (isTyped || verdict === 'declining' || offered.includes(verdict)))
      names[verdict] = [...(names[verdict] ?? []), name];
  }
  const isNews = isTyped || Object.keys(names).length > 0;
  return isNews ? emit(warped, 'follow.decided', { playerId: actorId, server, names }) : warped;
}

export const changes = {
  warp,

  noteOwnMove: (decision: Decision, { actorId, isByChoice }: Arrival) =>
    memberOf(decision, actorId).move ? updateMove(decision, actorId, { type: 'movedElsewhere', isByChoice }) : decision,

  offerActorToFollow: (decision: Decision, { actorId, context }: Arrival) =>
    offerToFollow(decision, actorId, context.preferences[actorId]),

  sendActorToLeader: (decision: Decision, go: Go) =>
    sendToLeader(decision, [memberOf(decision, go.actorId)], destinationOfActor(decision, go), 'sentAlone'),
};
