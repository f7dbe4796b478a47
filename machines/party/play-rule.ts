import { type Candidates, chooseArena } from '../game-server/placement.ts';
import { isSameServer, type Placement } from '../game-server/schema.ts';
import type { Decision } from './decision.ts';
import type { Verdict } from './events.ts';
import { wouldFollow } from './follow-rule.ts';
import { type ContextNeeds, type InContext, isBarred, type Mover, pendingServerOf } from './move-context.ts';
import type { Actor, Guest, Typed } from './parts.ts';
import { exists, findMember, isMemberLoggingIn, type Member, type Party } from './schema.ts';
import { isStayer } from './topics/stayers.ts';

/** The player who asks to play. */
export type Asker = Actor & { readonly actor: Pick<Guest, 'id' | 'name' | 'session' | 'isLoggingIn'> };

export type Playing = InContext &
  Asker &
  Typed &
  Placement & {
    /** The server of the previous try. */
    readonly triedServer?: string;
  };

export type Play = Playing & {
  readonly candidates: Candidates;
  /** Set if the party would wait. `size` also counts the members whom it waits for. */
  readonly wait?: { readonly size: number; readonly isQueueFull: boolean };
};

type PreviousTry = Pick<Playing, 'context' | 'triedServer' | 'bystanderIds'>;

/** `context.gameServer` is the server that the leader has just left, if members are still there. */
export const contextNeededToPlay = (party: Party, actor: Mover): ContextNeeds => ({
  members: exists(party) ? party.members : [actor],
  server: party.stayers?.from,
});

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

export function verdictInPlay(decision: Decision, member: Member, play: Playing): Verdict {
  const { actorId, context } = play;
  if (member.id === actorId) return 'called';
  if (!member.session) return 'away';
  if (isMemberLoggingIn(member)) return 'logging-in';
  // A seat that is held for a hidden player would show.
  if (member.hidden) return 'hidden';
  const hasAgreed = play.agreedIds?.includes(member.id);
  const preference = hasAgreed ? 'on' : context.preferences[member.id];
  if (preference === 'off') return 'declining';
  if (context.inMatch.includes(member.id)) return 'in-match';
  if (isBarred(decision, context, member.id) && !wasCalledBefore(member, play)) return 'seat-unused';
  return preference === 'ask' ? 'asked' : hasAgreed || isFreeToCome(decision, member, play) ? 'called' : 'playing';
}

/** The players who need a seat. */
export const whoPlays = (decision: Decision, play: Playing): readonly Mover[] =>
  exists(decision.party)
    ? decision.party.members.filter((each) => verdictInPlay(decision, each, play) === 'called')
    : [play.actor];

export const arenaFor = (decision: Decision, play: Play) =>
  chooseArena(play.candidates, play, whoPlays(decision, play));
