// Whom a warp calls, and why it does not call the others.

import { hasArrived } from '../game-server/holds.ts';
import { isSameServer } from '../game-server/schema.ts';
import { LATEST_CALL_MS, MOVE_MS } from '../move/chart.ts';
import { waitBeforePromptMs } from '../player/prompts.ts';
import type { Decision } from './decision.ts';
import type { Verdict } from './events.ts';
import { type Destination, type InContext, isAt, staysOn } from './move-context.ts';
import type { Actor } from './parts.ts';
import { isLobby } from './rules.ts';
import { isMemberLoggingIn, type Member } from './schema.ts';

export interface Warp extends Actor, InContext {
  readonly server: string;
  /** The server that the leader left. */
  readonly from?: string;
  /** Also calls members out of other games and running matches. */
  readonly all?: boolean;
}

export function wouldFollow({ rules }: Decision, { id, move }: Member, on: string, warp: Warp): boolean {
  // A member who is still on their way counts as with the leader, or a second quick move would strand them.
  if (move?.state === 'moving' || move?.state === 'failed' || move?.state === 'leftBehind') return true;
  if (isLobby(rules, on)) return true;
  if (!isSameServer(on, warp.from)) return false;
  // A leader who goes from a game to a lobby may be out of a match that the others are still in.
  return rules.followMode !== 'safe' || !isLobby(rules, warp.server) || id === warp.actorId || isWaiting(id, warp);
}

/** The member's match has not begun. They may have come too lately for the game to have reported them. */
function isWaiting(id: string, { context: { inWaitingRoom, holds } }: InContext): boolean {
  const hold = holds[id];
  return inWaitingRoom.includes(id) || (hold !== undefined && hasArrived(hold) && hold.state !== 'seated');
}

/** A warp that is repeated sooner than this brings no second offer. */
const SAME_OFFER_MS = 20_000;

export const wasJustOffered = ({ move }: Member, server: string, now: number): boolean =>
  isSameServer(move?.offers?.server, server) && now - (move?.offers?.times.at(-1) ?? 0) < SAME_OFFER_MS;

/** Offers are limited like all prompts, so the leader must not read that a member was asked who was not. */
export const verdictOnAsking = (member: Member, server: string, now: number): Verdict =>
  wasJustOffered(member, server, now) || waitBeforePromptMs(member.move?.offers?.times ?? [], now) === 0
    ? 'asked'
    : 'asked-too-often';

export const wasJustCalled = ({ move }: Member, now: number, withinMs = LATEST_CALL_MS) =>
  move?.state === 'moving' && now < (move.until ?? 0) - MOVE_MS + withinMs;

/** Gives nothing for a member who is there already. */
export function verdictOn(decision: Decision, member: Member, warp: Warp, to: Destination): Verdict | undefined {
  const { rules, now } = decision;
  if (!member.session) return 'away';
  if (isAt(member, to) && staysOn(decision, member, to.server, warp.context)) return undefined;
  if (isMemberLoggingIn(member)) return 'logging-in';

  const [on, isActor] = [member.session.server, member.id === warp.actorId];
  const callsAll = warp.all || rules.followMode === 'always';
  if (on === undefined && !callsAll) return 'unknown';
  const preference = isActor ? 'on' : warp.context.preferences[member.id];
  if (preference === 'off') return 'declining';
  const isInMatch = warp.context.inMatch.includes(member.id) && !wasJustCalled(member, now);
  if (isInMatch && !warp.all && !isActor) return 'in-match';
  if (preference === 'ask' && rules.followMode === 'safe') return verdictOnAsking(member, to.server, now);
  if (!callsAll && !isSameServer(on, to.server) && !wouldFollow(decision, member, on as string, warp)) return 'playing';
  return preference === 'ask' ? verdictOnAsking(member, to.server, now) : 'called';
}
