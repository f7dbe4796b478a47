// Taking a party, or a player without one, into a match. machines/game-server chooses the arena.
import { barredUntil, HOLD_MS } from '../../game-server/holds.ts';
import { type ArenaPlace, isSameServer } from '../../game-server/schema.ts';
import { needsMove, type Traveller } from '../../game-server/seat-effects.ts';
import { admits } from '../../game-server/shapes.ts';
import { LATEST_CALL_MS } from '../../move/chart.ts';
import { person } from '../../player/schema.ts';
import { about, type Decision, emit, memberOf, notify, refuseFor, withEffects } from '../decision.ts';
import { verdictOnAsking, wasJustCalled } from '../follow-rule.ts';
import { isBarred, type Mover, staysOn, travellerOf } from '../move-context.ts';
import { type Asker, arenaFor, type Play, verdictInPlay, whoPlays } from '../play-rule.ts';
import { PRIVATE_GAME_PERMISSION } from '../roles.ts';
import type { Member } from '../schema.ts';
import { membersWith } from '../verdicts.ts';
import { emitWarp, leaveOthers, type OwnMove } from './following.ts';
import { connect, updateMoves } from './moves.ts';
import { offer } from './offers.ts';
import { isStayer } from './stayers.ts';

export type PlayCommand = { type: 'play' } & Play;

/** At the end of a round, the game may be sending a member to the lobby at this very moment. */
function travellerIn(decision: Decision, mover: Mover, { context }: Play, to: string): Traveller {
  const [traveller, lobby] = [travellerOf(decision, mover, context, to), decision.party.stayers?.server];
  return lobby && isStayer(decision, mover.id) ? { ...traveller, via: [lobby, ...traveller.via] } : traveller;
}

function holdSeats(decision: Decision, play: Play): [Decision, ArenaPlace, spareSeats: number] {
  const { actorId, game, tries, refusedBy, isPrivate, ticket } = play;
  const { place, free } = arenaFor(decision, play) as NonNullable<ReturnType<typeof arenaFor>>;
  const players = whoPlays(decision, play).map((each) => travellerIn(decision, each, play, place.server));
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
    isPrivate,
    ticket,
  };
  const held = withEffects(decision, {
    type: 'holdSeats',
    place,
    players,
    placement,
    partyIds: placement.bystanderIds,
  });
  return [held, place, free - players.length];
}

export const guards = {
  /**
   * A `play` can overtake a move, which may take as long as the seat is held. The proxy carries out the call after that
   * move, so the move means nothing. A player who was on the arena's server already can be overtaken only briefly.
   */
  movedBeforeTheCall(decision: Decision, { actorId, from }: OwnMove) {
    const member = memberOf(decision, actorId);
    const to = member.move?.to;
    const withinMs = isSameServer(from, to?.server) ? LATEST_CALL_MS : HOLD_MS;
    return to?.arenaId !== undefined && wasJustCalled(member, decision.now, withinMs);
  },
  actorIsHidden: (_: Decision, { actor }: Asker) => actor.session.hidden === true,
  actorIsLoggingIn: (_: Decision, { actor }: Asker) => actor.isLoggingIn,
  senderMayNotPlayPrivately: (_: Decision, { actor, isTyped, isPrivate }: Play) =>
    Boolean(isTyped && isPrivate) && !actor.session.permissions?.includes(PRIVATE_GAME_PERMISSION),
  actorLetSeatRunOut: (decision: Decision, { actorId, context }: Play) => isBarred(decision, context, actorId),
  gameIsUnknown: (_: Decision, { candidates }: Play) => candidates.shapes.length === 0,
  gameIsDropInOnly: (_: Decision, { isPrivate, candidates }: Play) =>
    isPrivate === true && candidates.shapes.every(({ dropIn }) => dropIn),
  noArenaIsBigEnough(decision: Decision, play: Play) {
    const want = { size: play.wait?.size ?? whoPlays(decision, play).length, isPrivate: play.isPrivate };
    return !play.candidates.shapes.some((shape) => admits(shape, want));
  },
  anArenaHasRoom: (decision: Decision, play: Play) => arenaFor(decision, play) !== undefined,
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
    const here = called.filter((member) => !needsMove(travellerIn(decision, member, play, server), server));
    const warped = leaveOthers(emitWarp(placed, actor.id, server, actor.session.server), verdicts, play);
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
    return staysOn(decision, actor, server, context)
      ? placed
      : notify(placed, playerId, { type: 'player.summoned', payload: { server } });
  },
};
