// Whom a warp calls, and why it does not call the others.
import { isSameServer } from '../game-server/schema.ts';
import { LATEST_CALL_MS, MOVE_MS } from '../move/chart.ts';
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

function wouldFollow({ rules }: Decision, { id, move }: Member, on: string, warp: Warp): boolean {
  // A member who is still on their way counts as with the leader, or a second quick move would strand them.
  if (move?.state === 'moving' || move?.state === 'failed' || move?.state === 'leftBehind') return true;
  if (isLobby(rules, on)) return true;
  // A leader who goes from a game to a lobby may be out of a match that the others are still in.
  return on === warp.from && (rules.followMode !== 'safe' || !isLobby(rules, warp.server) || id === warp.actorId);
}

const wasJustCalled = ({ move }: Member, now: number) =>
  move?.state === 'moving' && now < (move.until ?? 0) - MOVE_MS + LATEST_CALL_MS;

/** Gives nothing for a member who is there already. */
export function verdictOn(decision: Decision, member: Member, warp: Warp, to: Destination): Verdict | undefined {
  const { rules, now } = decision;
  if (!member.session) return 'away';
  if (isAt(member, to) && staysOn(member, to.server)) return undefined;
  if (isMemberLoggingIn(member)) return 'logging-in';

  const [on, isActor] = [member.session.server, member.id === warp.actorId];
  const callsAll = warp.all || rules.followMode === 'always';
  if (on === undefined && !callsAll) return 'unknown';
  const preference = isActor ? 'on' : warp.context.preferences[member.id];
  if (preference === 'off') return 'declining';
  const isInMatch = warp.context.inMatch.includes(member.id) && !wasJustCalled(member, now);
  if (isInMatch && !warp.all && !isActor) return 'in-match';
  if (preference === 'ask' && rules.followMode === 'safe') return 'asked';
  if (!callsAll && !isSameServer(on, to.server) && !wouldFollow(decision, member, on as string, warp)) return 'playing';
  return preference === 'ask' ? 'asked' : 'called';
}
