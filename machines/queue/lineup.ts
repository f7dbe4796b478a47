// Who of a ticket's party is ready, who is waited for, and who is left out. The party's own rule for `play` decides
// whom a call would take, and this file adds the waiting.

import { barredUntil } from '../game-server/holds.ts';
import { foldServer } from '../game-server/schema.ts';
import { admits, type Shape } from '../game-server/shapes.ts';
import { isSameData, merged } from '../immutable.ts';
import type { Decision } from '../party/decision.ts';
import { type Playing, verdictInPlay } from '../party/play-rule.ts';
import { whoMay } from '../party/roles.ts';
import { isLobby } from '../party/rules.ts';
import { connectedAs, exists, isMemberLoggingIn, type Member, type Party } from '../party/schema.ts';
import { USUAL_GRACE_MS } from '../party/topics/presence.ts';
import { ROUND_END_MS } from '../party/topics/stayers.ts';
import { idsOf, type Presence, person, sessionOf } from '../player/schema.ts';
import { nextTicket } from './chart.ts';
import { countedIn, type Entry, type Ticket } from './schema.ts';

export const ANSWER_MS = 15_000;

export interface Owner {
  /** An unformed party for a solo player. */
  readonly party: Party;
  readonly members: readonly Member[];
}

export const soloMember = (id: string, presence: Presence | undefined, isLoggingIn = false): Member => ({
  id,
  name: presence?.name ?? '',
  joinedAt: 0,
  hidden: presence?.hidden || undefined,
  ...(presence && connectedAs({ session: sessionOf(presence), isLoggingIn })),
});

/** The member in whose name the party is called: whoever asked, or whoever may `play` in their place by now. */
export function playerInChargeOf({ party, members }: Owner, { leaderId }: Ticket): Playing['actor'] | undefined {
  const allowedIds = exists(party) ? whoMay(party, 'play') : idsOf(members);
  const able = members.filter((each) => allowedIds.includes(each.id) && !each.hidden && !isMemberLoggingIn(each));
  const present = able.flatMap(({ id, name, session }) => (session ? { id, name, session, isLoggingIn: false } : []));
  return present.find(({ id }) => id === leaderId) ?? present[0];
}

/** All that a review of a ticket goes by. */
export interface Situation {
  /** Has the party, or an unformed one for a solo player. */
  readonly decision: Decision;
  readonly members: readonly Member[];
  /** Absent while no member could ask to play. */
  readonly play: Playing | undefined;
  /** Of the arenas that the game has, or has had within a day. */
  readonly shapes: readonly Shape[];
  /** The leader asks to play at this very moment. */
  readonly isRequest?: boolean;
}

/** `entry` has the member's facts, and `was` is their entry so far. */
function standingOf(ticket: Ticket, situation: Situation, member: Member, entry: Omit<Entry, 'standing'>, was?: Entry) {
  const [{ decision, play, isRequest }, { goesNow, calls }] = [situation, ticket];
  if (!play) return { standing: 'absent' } as const;
  const [{ now }, isLeader] = [decision, member.id === play.actorId];
  const verdict = verdictInPlay(decision, member, merged(play, { agreedIds: entry.hasAgreed && [member.id] }));
  if (verdict === 'away' || verdict === 'logging-in' || verdict === 'hidden') return { standing: 'absent' } as const;
  if (verdict === 'declining') return { standing: 'left-out' } as const;
  if (entry.isInMatch && !entry.leavesMatch)
    return { standing: goesNow && !isLeader && !entry.hasAgreed ? 'left-out' : 'in-match' } as const;

  // A seat of this ticket that has run out may be the server's fault, so the party does not go without that member.
  const until = barredUntil(play.context.holds[member.id]);
  if (now < until)
    return isLeader || calls > 0 || entry.hasAgreed
      ? ({ standing: 'barred', until } as const)
      : ({ standing: 'left-out' } as const);

  const hasStayed = was !== undefined && was.server === entry.server;
  // A member who was counted on is not asked merely because the leader has moved.
  const isStillFree = verdict === 'playing' && hasStayed && countedIn([was]).length > 0 && was.standing !== 'asked';
  if (verdict !== 'called' && !isStillFree) {
    if (goesNow) return { standing: 'left-out' } as const;
    const isAsked = was?.standing === 'asked' || was?.standing === 'unanswered';
    return isAsked
      ? { standing: was.standing, until: was.until }
      : ({ standing: 'asked', until: now + ANSWER_MS } as const);
  }
  const isMatchOver = hasStayed && !isRequest && !entry.isInMatch && (was.isInMatch || was.standing === 'match-over');
  return isMatchOver
    ? ({ standing: 'match-over', until: was.until ?? now + ROUND_END_MS } as const)
    : ({ standing: 'ready' } as const);
}

function lineupOf(ticket: Ticket, situation: Situation): Entry[] {
  const { decision, members, play, isRequest } = situation;
  const earlier = new Map(ticket.lineup.map((entry) => [entry.id, entry]));
  return members.map((member) => {
    const [was, on] = [earlier.get(member.id), member.session?.server];
    const isInMatch = play?.context.inMatch.includes(member.id) || undefined;
    const entry = merged(person(member), {
      server: on !== undefined && (isInMatch || !isLobby(decision.rules, on)) ? foldServer(on) : undefined,
      isInMatch,
      leavesMatch: (isInMatch && ((isRequest && member.id === play?.actorId) || was?.leavesMatch)) || undefined,
      // A member who says yes is waited for, but the leader's [Go now] has the last word.
      hasAgreed: isInMatch && isRequest && ticket.goesNow ? undefined : was?.hasAgreed,
    });
    return merged(entry, standingOf(ticket, situation, member, entry, was));
  });
}

/** A party that must fill an arena alone fits no longer while a member is away, but that member may be back soon. */
function isTooLarge(lineup: readonly Entry[], { isPrivate }: Ticket, shapes: readonly Shape[]): boolean {
  const size = countedIn(lineup).length;
  const withAbsent = size + lineup.filter(({ standing }) => standing === 'absent').length;
  const isAdmitted = (each: number) => shapes.some((shape) => admits(shape, { size: each, isPrivate }));
  return size > 0 && shapes.length > 0 && !isAdmitted(size) && !isAdmitted(withAbsent);
}

/** Gives the same ticket if nothing has changed. A request by a party that is too large is refused by its party. */
export function reviewed(ticket: Ticket, situation: Situation): Ticket {
  const { decision, play, shapes, isRequest } = situation;
  const lineup = lineupOf(ticket, situation);
  const review = {
    lineup,
    leaderId: play?.actorId,
    isTooLarge: !isRequest && isTooLarge(lineup, ticket, shapes),
    graceMs: decision.rules.reconnectGraceMs ?? USUAL_GRACE_MS,
  };
  const next = nextTicket(ticket, { type: 'reviewed', ...review }, decision.now);
  return isSameData(next, ticket) ? ticket : next;
}

export const withAgreement = (ticket: Ticket, playerId: string, hasAgreed: true | undefined): Ticket => ({
  ...ticket,
  lineup: ticket.lineup.map((entry) => (entry.id === playerId ? { ...entry, hasAgreed } : entry)),
});

/** The `play` that calls the players of a reviewed ticket. */
export const playFor = (ticket: Ticket, play: Playing): Playing =>
  merged(play, {
    isPrivate: ticket.isPrivate,
    refusedBy: ticket.avoided?.servers ?? [],
    agreedIds: idsOf(countedIn(ticket.lineup)).filter((id) => id !== play.actorId),
    ticket: { id: ticket.id, call: ticket.calls + 1 },
  });
