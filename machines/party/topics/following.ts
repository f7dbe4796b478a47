// Calling members to a server, and offering it to them.
import { isSameServer, unreported } from '../../game-server/schema.ts';
import { OUTSIDER, withoutHidden } from '../../hiding/viewer.ts';
import { person } from '../../player/schema.ts';
import { about, type Decision, emit, memberOf, update } from '../decision.ts';
import { verdictOn, type Warp } from '../follow-rule.ts';
import {
  destinationOf,
  hasRoomAt,
  hasSeatsFor,
  type InContext,
  isAt,
  isBarred,
  pendingServerOf,
  serverOfLeader,
  serverToFollowTo,
  staysOn,
} from '../move-context.ts';
import type { Actor, Conditional, Typed } from '../parts.ts';
import { actingLeaderOf, may } from '../roles.ts';
import { isLobby, isLoginServer, isRestricted } from '../rules.ts';
import { findMember, type Member } from '../schema.ts';
import { membersWith, namesByVerdict, offeredVerdicts, type Verdicts } from '../verdicts.ts';
import { sendToLeader, updateMove, updateMoves, waitForMatches } from './moves.ts';
import { offer, offerToFollow } from './offers.ts';
import { waitForStayers } from './stayers.ts';

/** The sender of a typed warp is told about every member. Otherwise, only about members who stay behind. */
type Call = Warp & Typed & { readonly type: 'warp' | 'move' };
export type Arrival = Warp & { readonly isByChoice: boolean; readonly rejoinServer?: string };
type Go = Actor & InContext;

/** An outsider is a client that sees no hidden player, and so acts on the party as if those had left. */
type Outsider = { readonly isByOutsider?: boolean };

export type FollowCommand = ({ type: 'warp' } & Warp & Typed & Conditional & Outsider) | ({ type: 'go' } & Go);

export type FollowReport = { type: 'move' } & Arrival;

export type OwnMove = Omit<Arrival, 'context'>;

const isFirstServer = ({ rules }: Decision, { from }: OwnMove) => from === undefined || isLoginServer(rules, from);
const isMoveOfLeader = (decision: Decision, move: OwnMove) =>
  !isFirstServer(decision, move) && may(decision.party, move.actorId, 'warp');

const destinationOfActor = (decision: Decision, { actorId, context }: Go) =>
  destinationOf(decision, serverToFollowTo(decision, memberOf(decision, actorId)) as string, context);

export const guards = {
  isByOutsider: (_: Decision, { isByOutsider }: Outsider) => isByOutsider === true,
  outsiderNamesVisibleLeader: ({ party }: Decision, { actorId, isByOutsider }: Actor & Outsider) =>
    isByOutsider === true && may(withoutHidden(party, OUTSIDER), actorId, 'warp'),
  /** Such a warp would take the party out of its match, to a server that the leader may have left already. */
  leaderIsOnTheWayElsewhere: (decision: Decision, { actorId, server, isTyped }: Warp & Typed) =>
    isTyped === true &&
    may(decision.party, actorId, 'warp') &&
    !isSameServer(pendingServerOf(memberOf(decision, actorId)) ?? server, server),
  leaderChoseToMove: (decision: Decision, move: OwnMove) => move.isByChoice && isMoveOfLeader(decision, move),
  leaderWasSentAway: isMoveOfLeader,
  cameToFirstServer: isFirstServer,
  actorIsNoMember: ({ party }: Decision, { actorId }: Actor) => !findMember(party, actorId),
  leaderIsOutOfReach: (decision: Decision, go: Go) => !serverToFollowTo(decision, memberOf(decision, go.actorId)),
  actorIsWithLeader: (decision: Decision, go: Go) =>
    isAt(memberOf(decision, go.actorId), destinationOfActor(decision, go)),
  actorLacksOnlyASeat(decision: Decision, go: Go) {
    const to = destinationOfActor(decision, go);
    const hasSeat = hasSeatsFor(to, [go.actorId]) && !isBarred(decision, go.context, go.actorId);
    return staysOn(decision, memberOf(decision, go.actorId), to.server, go.context) && !hasSeat;
  },
};

/** Whether the leader has left a game for a lobby, or for a server on the way to one, such as a limbo. */
const leavesGame = ({ rules }: Decision, { server, from }: Warp): boolean =>
  rules.followMode === 'safe' &&
  from !== undefined &&
  !isLobby(rules, from) &&
  (isLobby(rules, server) || isRestricted(rules, server));

/** The members who are still in the game that the leader has left play on, and follow later. */
function letPlayOn(decision: Decision, warp: Warp): Decision {
  const playsOn = ({ id, session }: Member) => id !== warp.actorId && isSameServer(session?.server, warp.from);
  if (!leavesGame(decision, warp)) return decision;
  return updateMoves(decision, (member) => playsOn(member) && { type: 'leaderLeftGame' });
}

/** A new call ends the previous one for the members who are not called again. */
export function leaveOthers(decision: Decision, verdicts: Verdicts, { context }: InContext): Decision {
  const cleared = decision.party.stayers ? update(decision, { stayers: undefined }) : decision;
  const waiting = waitForMatches(cleared, membersWith(decision, verdicts, 'in-match'), context);
  const isLeft = ({ id, move }: Member) => move && !['called', 'in-match'].includes(verdicts.get(id) ?? '');
  return updateMoves(waiting, (member) => isLeft(member) && { type: 'notCalled' });
}

export function emitWarp(decision: Decision, actorId: string, server: string, from: string | undefined): Decision {
  const { events, party } = decision;
  const payload = { server, ...(from && { from }) };
  return { ...decision, events: [...events, { type: 'party.warp', payload, party, locatesId: actorId }] };
}

function warp(decision: Decision, call: Call): Decision {
  const { party, rules } = decision;
  const { actorId, server, isTyped } = call;
  const actor = memberOf(decision, actorId);
  // No `party.warp` is emitted, so that the original plugin moves nobody either.
  if (isRestricted(rules, server)) {
    const [marked, isNews] = [letPlayOn(decision, call), isTyped || party.members.length > 1];
    return isNews ? emit(marked, 'follow.restricted', { playerId: actorId, server }) : marked;
  }

  // A warp over REST may name a server for players of the original plugin, of whom nothing was loaded.
  const context = { ...call.context, gameServer: call.context.gameServer ?? unreported(server) };
  const leader = actingLeaderOf(party);
  const to = destinationOf(decision, server, context, leader?.hidden ? actor : leader);
  const verdicts = new Map(party.members.map((member) => [member.id, verdictOn(decision, member, call, to)]));
  // A hidden leader may come along with the visible party, but cannot be asked to follow it.
  if (leader?.hidden && leader !== actor && verdicts.get(leader.id) !== 'called') verdicts.delete(leader.id);
  // Members who are on the server already get seats only if all fit, or they would keep the others from coming.
  const wanted = membersWith(decision, verdicts, 'called');
  const wantedIds = wanted.map(({ id }) => id);
  if (!hasSeatsFor(to, wantedIds))
    for (const each of wanted) if (staysOn(decision, each, server, context)) verdicts.set(each.id, 'no-seat');
  const called = membersWith(decision, verdicts, 'called');
  const followers = called.filter((member) => member !== actor);
  // A game server that warps a party over REST may have seats in mind that it does not report.
  const checksRoom = call.type === 'move' || isTyped;
  if (checksRoom && followers.length > 0 && !hasRoomAt(decision, to, followers)) {
    // Nobody is called or offered to come. Members in a match still wait for its end, by when there may be room.
    const told = emit(decision, 'follow.no-room', { ...about(actor), server, followers: followers.map(person) });
    return leaveOthers(told, new Map([...verdicts].filter(([, verdict]) => verdict !== 'called')), call);
  }

  const sent = sendToLeader(
    leaveOthers(emitWarp(decision, actorId, server, call.from), verdicts, call),
    called,
    to,
    'called',
  );
  verdicts.delete(actorId);
  const waiting =
    call.type === 'move' ? waitForStayers(letPlayOn(sent, call), call, verdicts, true) : letPlayOn(sent, call);
  for (const id in waiting.party.stayers?.verdicts) verdicts.delete(id);

  const offered = offeredVerdicts(decision, isTyped);
  const hasSeat = (member: Member) => hasRoomAt(decision, to, [...followers, member]);
  const warped = offer(waiting, membersWith(waiting, verdicts, ...offered), {
    server,
    leaderName: actor.name,
    hasSeat,
  });
  const names = namesByVerdict(decision, verdicts, isTyped ? undefined : [...offered, 'asked-too-often', 'declining']);
  const isNews = isTyped || Object.keys(names).length > 0;
  return isNews ? emit(warped, 'follow.decided', { playerId: actorId, server, names }) : warped;
}

export const changes = {
  warp,

  /** Nobody is called after a leader who was thrown out of a game, but the members who are still in it may come. */
  leaveOthersInGame(decision: Decision, move: Arrival) {
    if (!leavesGame(decision, move)) return decision;
    const others = decision.party.members.filter(
      ({ id }) => id !== move.actorId && move.context.preferences[id] !== 'off',
    );
    return waitForStayers(letPlayOn(decision, move), move, new Map(others.map(({ id }) => [id, 'playing'])), false);
  },

  noteOwnMove: (decision: Decision, { actorId, isByChoice }: Arrival) =>
    memberOf(decision, actorId).move ? updateMove(decision, actorId, { type: 'movedElsewhere', isByChoice }) : decision,

  /** A member who can rejoin a match on the leader's server must not read that there is no seat for them. */
  offerActorToFollow: (decision: Decision, { actorId, context, rejoinServer }: Arrival) =>
    isSameServer(rejoinServer, serverOfLeader(decision.party))
      ? decision
      : offerToFollow(decision, actorId, context.preferences[actorId], context),

  sendActorToLeader: (decision: Decision, go: Go) =>
    sendToLeader(decision, [memberOf(decision, go.actorId)], destinationOfActor(decision, go), 'sentAlone'),
};
