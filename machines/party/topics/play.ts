// Taking a party, or a player without one, into a match. machines/game-server chooses the arena.
import { barredUntil } from '../../game-server/holds.ts';
import { type Candidates, chooseArena } from '../../game-server/placement.ts';
import { type ArenaPlace, isSameServer, type Placement } from '../../game-server/schema.ts';
import { needsMove, type Traveller } from '../../game-server/seat-effects.ts';
import { person } from '../../player/schema.ts';
import { about, type Decision, emit, memberOf, notify, refuseFor, withEffects } from '../decision.ts';
import type { Verdict } from '../events.ts';
import { verdictOnAsking, wasJustCalled, wouldFollow } from '../follow-rule.ts';
import {
  type ContextNeeds,
  type InContext,
  isBarred,
  type Mover,
  pendingServerOf,
  staysOn,
  travellerOf,
} from '../move-context.ts';
import type { Guest } from '../parts.ts';
import { exists, findMember, isMemberLoggingIn, type Member, type Party } from '../schema.ts';
import { membersWith } from '../verdicts.ts';
import { emitWarp, leaveOthers, type OwnMove } from './following.ts';
import { connect, updateMoves } from './moves.ts';
import { offer } from './offers.ts';
import { isStayer } from './stayers.ts';

export type Playing = InContext &
  Placement & {
    readonly actor: Guest;
    /** The server of the previous try. */
    readonly triedServer?: string;
  };
export type Play = Playing & { readonly candidates: Candidates };

type PreviousTry = Pick<Playing, 'context' | 'triedServer' | 'bystanderIds'>;

export type PlayCommand = { type: 'play' } & Play;

/** Whether the previous try of this `play` called the member, who has a seat held there or has taken it. */
export function wasCalledBefore({ id, session }: Member, { context, triedServer, bystanderIds }: PreviousTry): boolean {
  const isWaitingThere = context.inWaitingRoom.includes(id) && isSameServer(session?.server, triedServer);
  return (isWaitingThere || isSameServer(context.holds[id]?.server, triedServer)) && !bystanderIds?.includes(id);
}

/** Whether a member is in no game but the leader's, so that a leader who walked would take them along too. */
function isFreeToCome(decision: Decision, member: Member, play: Playing): boolean {
  const { actorId, actor, context } = play;
  const [on, leader] = [member.session?.server, findMember(decision.party, actorId)];
  // Members may have got to the leader's next server before the leader.
  const leaderServers = [actor.session.server, leader && pendingServerOf(leader)];
  if (on === undefined || decision.rules.followMode === 'always') return true;
  if (leaderServers.some((server) => isSameServer(on, server))) return true;
  if (member.move?.state === 'movingAlone') return true;
  // The leader has just come from this member's server, which has arenas and lists the member in no match.
  if (isStayer(decision, member.id) && context.gameServer?.arenas.length) return true;
  return wasCalledBefore(member, play) || wouldFollow(decision, member, on, { actorId, server: on, context });
}

function verdictInPlay(decision: Decision, member: Member, play: Playing): Verdict {
  const { actorId, context } = play;
  if (member.id === actorId) return 'called';
  if (!member.session) return 'away';
  if (isMemberLoggingIn(member)) return 'logging-in';
  // A seat that is held for a hidden player would show.
  if (member.hidden) return 'hidden';
  const preference = context.preferences[member.id];
  if (preference === 'off') return 'declining';
  if (context.inMatch.includes(member.id)) return 'in-match';
  if (isBarred(decision, context, member.id) && !wasCalledBefore(member, play)) return 'seat-unused';
  return preference === 'ask' ? 'asked' : isFreeToCome(decision, member, play) ? 'called' : 'playing';
}

/** The players who need a seat. */
export const whoPlays = (decision: Decision, play: Playing): readonly Mover[] =>
  exists(decision.party)
    ? decision.party.members.filter((each) => verdictInPlay(decision, each, play) === 'called')
    : [play.actor];

export const arenaFor = (decision: Decision, play: Play) =>
  chooseArena(play.candidates, play, whoPlays(decision, play));

/** At the end of a round, the game may be sending a member to the lobby at this very moment. */
function travellerIn(decision: Decision, mover: Mover, { context }: Play): Traveller {
  const [traveller, lobby] = [travellerOf(mover, context), decision.party.stayers?.server];
  return lobby && isStayer(decision, mover.id) ? { ...traveller, via: [lobby, ...traveller.via] } : traveller;
}

/** `context.gameServer` is the server that the leader has just left, if members are still there. */
export const contextNeededToPlay = (party: Party, actor: Guest): ContextNeeds => ({
  members: exists(party) ? party.members : [actor],
  server: party.stayers?.from,
});

function holdSeats(decision: Decision, play: Play): [Decision, ArenaPlace, spareSeats: number] {
  const { actorId, game, tries, refusedBy } = play;
  const { place, free } = arenaFor(decision, play) as NonNullable<ReturnType<typeof arenaFor>>;
  const players = whoPlays(decision, play).map((each) => travellerIn(decision, each, play));
  const isBystander = ({ id, session }: Member) =>
    [session?.server, play.context.holds[id]?.server].some((on) => isSameServer(on, place.server)) &&
    !players.some((each) => each.id === id);
  const bystanderIds = decision.party.members.filter(isBystander).map(({ id }) => id);
  const placement = {
    actorId,
    game,
    tries,
    refusedBy,
    bystanderIds: bystanderIds.length > 0 ? bystanderIds : undefined,
  };
  const held = withEffects(decision, { type: 'holdSeats', place, players, placement });
  return [held, place, free - players.length];
}

export const guards = {
  /** A `play` can overtake the report of a move. The proxy carries out the call after that move, so the move means nothing. */
  movedBeforeTheCall(decision: Decision, { actorId }: OwnMove) {
    const member = memberOf(decision, actorId);
    return wasJustCalled(member, decision.now) && member.move?.to?.arenaId !== undefined;
  },
  actorIsHidden: (_: Decision, { actor }: Play) => actor.session.hidden === true,
  actorIsLoggingIn: (_: Decision, { actor }: Play) => actor.isLoggingIn,
  actorLetSeatRunOut: (decision: Decision, { actorId, context }: Play) => isBarred(decision, context, actorId),
  gameIsUnknown: (_: Decision, { candidates }: Play) => candidates.largestSeats === 0,
  noArenaIsBigEnough: (decision: Decision, play: Play) =>
    play.candidates.largestSeats < whoPlays(decision, play).length,
  noArenaHasRoom: (decision: Decision, play: Play) => !arenaFor(decision, play),
};

export const changes = {
  /** A call does nothing for a player who is still on its server, so it is repeated once the game has sent them away. */
  callAgainIfSentAway(decision: Decision, { actorId, from }: OwnMove) {
    const server = memberOf(decision, actorId).move?.to?.server ?? '';
    return isSameServer(from, server) ? emit(decision, 'follow.summoned', { server, playerIds: [actorId] }) : decision;
  },

  refuseUntilWaitIsOver: (decision: Decision, { actorId, context }: Play) =>
    refuseFor(decision, 'seat-unused', barredUntil(context.holds[actorId]) - decision.now),

  callToArena(decision: Decision, play: Play) {
    const [held, place, spareSeats] = holdSeats(decision, play);
    const [{ actor, game }, { server }] = [play, place];
    const members = held.party.members.map((member) => {
      const verdict = verdictInPlay(decision, member, play);
      const isAsked = verdict === 'asked' || verdict === 'playing';
      const isUnasked = isAsked && verdictOnAsking(member, server, decision.now) !== 'asked';
      return { ...person(member), verdict: isUnasked ? 'asked-too-often' : verdict };
    });
    const placed = emit(held, 'play.placed', { ...about(actor), game, server, members });

    const verdicts = new Map(members.map(({ id, verdict }) => [id, verdict]));
    const called = membersWith(held, verdicts, 'called');
    const here = called.filter((member) => !needsMove(travellerIn(decision, member, play), server));
    const warped = leaveOthers(emitWarp(placed, server, actor.session.server), verdicts);
    const arrived = updateMoves(warped, ({ id }) => here.some((each) => each.id === id) && { type: 'arrived', place });
    const sent = connect(
      arrived,
      called.filter((member) => !here.includes(member)),
      place,
      'called',
    );
    const asked = membersWith(sent, verdicts, 'asked', 'playing');
    return offer(sent, asked, { server, leaderName: actor.name, hasSeat: () => spareSeats > 0 });
  },

  sendSoloToArena(decision: Decision, play: Play) {
    const [held, { server }] = holdSeats(decision, play);
    const { actorId: playerId, actor, game, context } = play;
    const placed = notify(held, playerId, { type: 'player.placed', payload: { game, server } });
    return staysOn(actor, server, context)
      ? placed
      : notify(placed, playerId, { type: 'player.summoned', payload: { server } });
  },
};
