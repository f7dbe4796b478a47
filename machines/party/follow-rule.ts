// Whom a warp calls, and why not.
import { type GameServer, isSameServer } from '../game-server/schema.ts';
import type { FollowPreference } from '../player/preferences.ts';
import type { Decision } from './decision.ts';
import type { Verdict } from './events.ts';
import { actingLeaderOf } from './roles.ts';
import { isLoginServer, type Rules } from './rules.ts';
import type { Member, Party } from './schema.ts';
import { headingOf, LATEST_CALL_MS } from './topics/summonses.ts';

/** By player id. Those who follow as usual may be left out. */
export type FollowPreferences = Readonly<Record<string, FollowPreference>>;

/** What a party cannot know by itself about a move. */
export interface MoveContext {
  readonly preferences?: FollowPreferences;
  /** The members who are in a running match. */
  readonly inMatch?: readonly string[];
  /** What the server that they would go to has reported, with all its arenas. */
  readonly destination?: GameServer;
}

export interface Warp extends MoveContext {
  readonly actorId: string;
  readonly server: string;
  /** The server that the leader left. */
  readonly from?: string;
  /** Also calls members out of other games and running matches. */
  readonly all?: boolean;
}

export const isLobby = ({ lobbyPattern }: Rules, server: string): boolean => lobbyPattern.test(server);

/** Nobody is called there, offered it, or let go there. */
export const isRestricted = (rules: Rules, server: string): boolean =>
  rules.noFollowPattern.test(server) || isLoginServer(rules, server);

/** Where whoever leads is, or is on their way to. */
export function serverOfLeader(party: Party, now: number): string | undefined {
  const leader = actingLeaderOf(party);
  return leader && (headingOf(leader, now) ?? leader.session?.server);
}

function wouldFollow({ rules }: Decision, seat: Member, on: string, { actorId, server: to, from }: Warp): boolean {
  if (seat.wasTurnedAway || isLobby(rules, on)) return true;
  // A leader who goes from a game to a lobby may be out of a match that the others are still in.
  return on === from && (rules.followMode !== 'safe' || !isLobby(rules, to) || seat.id === actorId);
}

/** Nothing, for a member who is there already. */
export function verdictOn(decision: Decision, seat: Member, warp: Warp): Verdict | undefined {
  const { rules, now } = decision;
  if (!seat.session) return 'away';
  const on = seat.session.server;
  // Somebody who is still on their way counts as with the leader, or a second quick move would strand them.
  const heading = headingOf(seat, now);
  if (isSameServer(on, warp.server) && isSameServer(heading ?? on, warp.server)) return undefined;
  if (seat.isUnproven) return 'logging-in';

  const callsAll = warp.all || rules.followMode === 'always';
  if (on === undefined && !callsAll) return 'unknown';
  const preference = seat.id === warp.actorId ? 'on' : warp.preferences?.[seat.id];
  if (preference === 'off') return 'declining';
  const isInMatch = warp.inMatch?.includes(seat.id) && headingOf(seat, now, LATEST_CALL_MS) === undefined;
  if (isInMatch && !warp.all && seat.id !== warp.actorId) return 'in-match';
  if (preference === 'ask' && rules.followMode === 'safe') return 'asked';
  if (!callsAll && heading === undefined && !wouldFollow(decision, seat, on as string, warp)) return 'playing';
  return preference === 'ask' ? 'asked' : 'called';
}
