// Taking a party, or a player without one, into a match. machines/game-server chooses the arena.
import { whereaboutsOf } from '../../game-server/changes.ts';
import { type Candidates, chooseArena } from '../../game-server/placement.ts';
import { type ArenaPlace, isSameServer } from '../../game-server/schema.ts';
import { person } from '../../player/schema.ts';
import { about, type Decision, emit, notify, withEffects } from '../decision.ts';
import type { Verdict } from '../events.ts';
import { type InContext, staysOn } from '../move-context.ts';
import type { Actor, Guest } from '../parts.ts';
import { exists, isMemberLoggingIn, type Member, type Party } from '../schema.ts';
import { emitWarp, leaveOthers, membersWith } from './following.ts';
import { connect, offer } from './moves.ts';

type Playing = Actor & InContext & { readonly actor: Guest };
type Play = Playing & {
  readonly game: string;
  readonly candidates: Candidates;
  /** The server on which a seat is held for the actor already. */
  readonly seatHeldOn?: string;
};

export type PlayCommand = { type: 'play' } & Play;

function verdictInPlay(member: Member, { actorId, context }: Playing): Verdict {
  if (member.id === actorId) return 'called';
  if (!member.session) return 'away';
  if (isMemberLoggingIn(member)) return 'logging-in';
  // A seat that is held for a hidden player would show.
  if (member.hidden) return 'hidden';
  const preference = context.preferences[member.id];
  if (preference === 'off') return 'declining';
  if (context.inMatch.includes(member.id)) return 'in-match';
  return preference === 'ask' ? 'asked' : 'called';
}

/** The players who need a seat. */
export const whoPlays = (party: Party, play: Playing) =>
  (exists(party) ? party.members.filter((each) => verdictInPlay(each, play) === 'called') : [play.actor]).map(
    whereaboutsOf,
  );

const arenaFor = ({ party }: Decision, play: Play) => chooseArena(play.candidates, play.game, whoPlays(party, play));

function holdSeats(decision: Decision, play: Play): [Decision, ArenaPlace] {
  const place = arenaFor(decision, play) as ArenaPlace;
  return [withEffects(decision, { type: 'holdSeats', place, players: whoPlays(decision.party, play) }), place];
}

export const guards = {
  actorIsHidden: (_: Decision, { actor }: Play) => actor.session.hidden === true,
  actorIsLoggingIn: (_: Decision, { actor }: Play) => actor.isLoggingIn,
  gameIsUnknown: (_: Decision, { candidates }: Play) => candidates.largestSeats === 0,
  noArenaIsBigEnough: ({ party }: Decision, play: Play) => play.candidates.largestSeats < whoPlays(party, play).length,
  noArenaHasRoom: (decision: Decision, play: Play) => !arenaFor(decision, play),
};

export const changes = {
  callToArena(decision: Decision, play: Play) {
    const [held, place] = holdSeats(decision, play);
    const [{ actor, game }, { server }] = [play, place];
    const members = held.party.members.map((member) => ({ ...person(member), verdict: verdictInPlay(member, play) }));
    const placed = emit(held, 'play.placed', { ...about(actor), game, server, members });

    const verdicts = new Map(members.map(({ id, verdict }) => [id, verdict]));
    for (const member of membersWith(held, verdicts, 'called')) if (staysOn(member, server)) verdicts.delete(member.id);
    const warped = leaveOthers(emitWarp(placed, server, actor.session.server), verdicts);
    const asked = membersWith(held, verdicts, 'asked').map(({ id }) => id);
    return offer(connect(warped, membersWith(held, verdicts, 'called'), place, 'called'), asked, server, actor.name);
  },

  sendSoloToArena(decision: Decision, play: Play) {
    const [held, { server }] = holdSeats(decision, play);
    const { actorId: playerId, actor, game, seatHeldOn = server } = play;
    const placed = notify(held, playerId, { type: 'player.placed', payload: { game, server } });
    // A player who holds a seat on another server may be on their way there.
    if (isSameServer(actor.session.server, server) && isSameServer(seatHeldOn, server)) return placed;
    return notify(placed, playerId, { type: 'player.summoned', payload: { server } });
  },
};
