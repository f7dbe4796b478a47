// Calling members to a server, and offering it to them.
import { isSameServer } from '../../game-server/schema.ts';
import { hasRoomFor } from '../../game-server/seats.ts';
import type { FollowPreference } from '../../player/preferences.ts';
import { waitBeforePromptMs, withPrompt } from '../../player/prompts.ts';
import { person } from '../../player/schema.ts';
import { type Actor, about, type Conditional, type Decision, emit, memberOf, update, withMember } from '../decision.ts';
import type { NamesByVerdict, Verdict } from '../events.ts';
import { isLobby, isRestricted, serverOfLeader, verdictOn, type Warp } from '../follow-rule.ts';
import { actingLeaderOf, may } from '../roles.ts';
import { isLoginServer } from '../rules.ts';
import type { Member } from '../schema.ts';
import { isAwaited, stopAwaiting, summon } from './summonses.ts';

/** A sender is told about every member. Otherwise the leader hears only of those whom they may miss. */
type Call = Warp & { readonly isTyped?: boolean };
export type Arrival = Warp & { readonly isByChoice: boolean };

export type FollowCommand = ({ type: 'warp' } & Call & Conditional) | ({ type: 'go' } & Actor);

export type FollowReport = { type: 'move' } & Arrival;

/** A warp that is repeated sooner brings no second offer. */
const SAME_OFFER_MS = 20_000;

export const withoutMoves = (seat: Member): Member => ({
  ...seat,
  summonses: undefined,
  trailsLeader: undefined,
  wasTurnedAway: undefined,
  offers: undefined,
});

/** Where a member would go to be with whoever leads, if they can be taken there. */
export function destinationFor(
  { party, rules, now }: Decision,
  { id, session, isUnproven }: Member,
): string | undefined {
  const server = actingLeaderOf(party)?.id === id ? undefined : serverOfLeader(party, now);
  const canMove = session !== undefined && !isUnproven;
  return canMove && server !== undefined && !isRestricted(rules, server) ? server : undefined;
}

const isFirstServer = ({ rules }: Decision, { from }: Arrival) => from === undefined || isLoginServer(rules, from);

export const guards = {
  leaderChoseToMove: (decision: Decision, move: Arrival) =>
    may(decision.party, move.actorId, 'warp') && move.isByChoice && !isFirstServer(decision, move),
  leaderWasSentAway: (decision: Decision, move: Arrival) =>
    may(decision.party, move.actorId, 'warp') && !isFirstServer(decision, move),
  cameToFirstServer: isFirstServer,
  actorIsNoMember: ({ party }: Decision, { actorId }: Actor) => !party.members.some(({ id }) => id === actorId),
  leaderIsOutOfReach: (decision: Decision, { actorId }: Actor) =>
    !destinationFor(decision, memberOf(decision, actorId)),
  actorIsWithLeader(decision: Decision, { actorId }: Actor) {
    const seat = memberOf(decision, actorId);
    return isSameServer(seat.session?.server, destinationFor(decision, seat) as string);
  },
};

export const withMembers = (decision: Decision, change: (seat: Member) => Member): Decision => {
  const members = decision.party.members.map(change);
  return members.every((seat, i) => seat === decision.party.members[i]) ? decision : update(decision, { members });
};

export function offer(decision: Decision, ids: readonly string[], server: string, leaderName: string): Decision {
  const { now } = decision;
  const isDue = ({ id, offers: { server: last, times } = { server: '', times: [] } }: Member) =>
    ids.includes(id) &&
    waitBeforePromptMs(times, now) === 0 &&
    !(last === server && now - (times.at(-1) ?? 0) < SAME_OFFER_MS);
  const playerIds = decision.party.members.filter(isDue).map(({ id }) => id);
  if (playerIds.length === 0) return decision;
  const noted = withMembers(decision, (seat) =>
    isDue(seat) ? { ...seat, offers: { server, times: withPrompt(seat.offers?.times ?? [], now) } } : seat,
  );
  return emit(noted, 'follow.offered', { server, leaderName, playerIds });
}

/** For a member who has just come to the party or to the network. */
export function offerToFollow(
  decision: Decision,
  playerId: string,
  preference: FollowPreference | undefined,
): Decision {
  const seat = memberOf(decision, playerId);
  const [on, server] = [seat.session?.server, destinationFor(decision, seat)];
  if (preference === 'off' || on === undefined || server === undefined || isSameServer(on, server)) return decision;
  return offer(decision, [playerId], server, actingLeaderOf(decision.party)?.name ?? '');
}

/** Nobody waits for this one to arrive. */
export const summonAlone = (decision: Decision, seat: Member, server: string): Decision =>
  emit(
    update(
      decision,
      withMember(decision, {
        ...summon(seat, server, decision.now, { isAwaited: false, isAlone: true }),
        trailsLeader: seat.trailsLeader,
      }),
    ),
    'follow.summoned',
    {
      server,
      playerIds: [seat.id],
    },
  );

/** Those still in the game that the leader has left for a lobby, or for a server on the way to one, such as a limbo. */
export const markTrailers = (decision: Decision, { actorId, server, from }: Warp): Decision =>
  decision.rules.followMode === 'safe' &&
  from !== undefined &&
  (isLobby(decision.rules, server) || isRestricted(decision.rules, server)) &&
  !isLobby(decision.rules, from)
    ? withMembers(decision, (seat) =>
        seat.id !== actorId && seat.session?.server === from && !isAwaited(seat)
          ? { ...seat, trailsLeader: seat.trailsLeader ?? 'until-lobby' }
          : seat,
      )
    : decision;

type Verdicts = ReadonlyMap<string, Verdict | undefined>;

/** Summons those who are called, and forgets what became of the call before. */
function applyVerdicts(decision: Decision, server: string, verdicts: Verdicts): Decision {
  const called = withMembers(decision, (seat) => {
    const verdict = verdicts.get(seat.id);
    // A proxy that does not say where a player is will not say whether they arrived.
    if (verdict === 'called')
      return summon(seat, server, decision.now, { isAwaited: seat.session?.server !== undefined });
    const left = seat.wasTurnedAway ? { ...stopAwaiting(seat), wasTurnedAway: undefined } : stopAwaiting(seat);
    return verdict === 'in-match' ? { ...left, trailsLeader: 'until-match-ends' } : left;
  });
  const anew = decision.party.stragglers ? update(called, { stragglers: undefined }) : called;
  const playerIds = idsWith(verdicts, ['called']);
  return playerIds.length > 0 ? emit(anew, 'follow.summoned', { server, playerIds }) : anew;
}

export const callMembers = (
  decision: Decision,
  { server, from }: Pick<Warp, 'server' | 'from'>,
  verdicts: Verdicts,
): Decision => applyVerdicts(emit(decision, 'party.warp', { server, ...(from && { from }) }), server, verdicts);

/** Nobody is called or offered to come. Those in a match still wait for its end, by when there may be room. */
function stayBehind(decision: Decision, { actorId, server }: Call, verdicts: Verdicts): Decision {
  const followers = decision.party.members
    .filter(({ id }) => id !== actorId && verdicts.get(id) === 'called')
    .map(person);
  const told = emit(decision, 'follow.no-room', { ...about(memberOf(decision, actorId)), server, followers });
  return applyVerdicts(told, server, new Map([...verdicts].filter(([, verdict]) => verdict !== 'called')));
}

export const idsWith = (verdicts: Verdicts, wanted: readonly Verdict[]): string[] =>
  [...verdicts].flatMap(([id, verdict]) => (verdict && wanted.includes(verdict) ? id : []));

function warp(decision: Decision, call: Call): Decision {
  const { party, rules } = decision;
  const { actorId, server, isTyped } = call;
  // Without its event, so that the original plugin moves nobody either.
  if (isRestricted(rules, server)) {
    const [marked, isNews] = [markTrailers(decision, call), isTyped || party.members.length > 1];
    return isNews ? emit(marked, 'follow.restricted', { playerId: actorId, server }) : marked;
  }

  const verdicts = new Map(party.members.map((seat) => [seat.id, verdictOn(decision, seat, call)]));
  const followers = idsWith(verdicts, ['called']).filter((id) => id !== actorId);
  if (followers.length > 0 && !isLobby(rules, server) && !hasRoomFor(call.destination, actorId, followers))
    return stayBehind(decision, call, verdicts);

  const notCalled: Verdict[] = [
    'asked',
    'in-match',
    ...(isTyped || rules.followMode === 'safe' ? ['playing' as const] : []),
  ];
  const others = idsWith(verdicts, notCalled).filter((id) => id !== actorId);
  const called = markTrailers(callMembers(decision, call, verdicts), call);
  const warped = offer(called, others, server, memberOf(decision, actorId).name);

  const names: NamesByVerdict = {};
  for (const { id, name } of party.members) {
    const verdict = id === actorId ? undefined : verdicts.get(id);
    if (verdict && (isTyped || verdict === 'declining' || notCalled.includes(verdict)))
      names[verdict] = [...(names[verdict] ?? []), name];
  }
  return isTyped || Object.keys(names).length > 0
    ? emit(warped, 'follow.decided', { playerId: actorId, server, names })
    : warped;
}

export const changes = {
  warp,

  /** A member who turns up anywhere but where they were called has gone their own way, unless they were sent there. */
  noteOwnMove: (decision: Decision, { actorId, server, isByChoice }: Arrival) =>
    withMembers(decision, (seat) => {
      if (seat.id !== actorId) return seat;
      let moved = stopAwaiting(seat);
      if (isByChoice && seat.wasTurnedAway) moved = { ...moved, wasTurnedAway: undefined };
      // Or the next report of this server would take them out of the game that they have chosen.
      const hasChosenAGame = seat.trailsLeader === 'until-match-ends' && !isLobby(decision.rules, server);
      return hasChosenAGame ? { ...moved, trailsLeader: 'until-lobby' } : moved;
    }),

  offerActorToFollow: (decision: Decision, { actorId, preferences }: Arrival) =>
    offerToFollow(decision, actorId, preferences?.[actorId]),

  takeActorToLeader(decision: Decision, { actorId }: Actor) {
    const seat = memberOf(decision, actorId);
    return summonAlone(decision, seat, destinationFor(decision, seat) as string);
  },
};
