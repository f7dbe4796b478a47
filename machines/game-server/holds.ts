// The life of one held seat. The player's proxy and the game server both report on it, late and in any order.
//
// Usually a hold is `travelling`, then `arrived` or `listed`, whichever report comes first, and ends with the other.
// It lasts longer, as `seated` or `present`, where a report may be about the player's earlier stay in that arena.
import { type Arena, type GameServer, type Hold, isSameServer, UNKNOWN_ARENA } from './schema.ts';

/** How long a game waits for a player. Also how late a report may be: it may lack a player who came this long ago. */
export const HOLD_MS = 30_000;
const WAIT_AFTER_UNUSED_MS = 60_000;
/** Long enough for a game to seat a player who is on its server, and to report that. */
const SEAT_AND_REPORT_MS = 10_000;
/** Longer than a game takes to seat a player who has joined it. */
const SEATING_MS = 3000;
/** The report that finds a seat lost deals with it at once. If that fails, a timer does after this time. */
const LOST_MS = 1000;

/** `isAwaited`: the game is told to wait for the player. `takesSeat`: no other player can get the seat. */
const STATES = {
  /** Called, and neither the proxy nor the game has the player there. */
  travelling: { isAwaited: true, takesSeat: true },
  /** The game lists the player, but the proxy has not reported the arrival. */
  listed: { isAwaited: true, takesSeat: true },
  /** The proxy has the player on the server, but the game does not list them yet. */
  arrived: { isAwaited: true, takesSeat: true },
  /** Like `arrived`, after the game has stopped waiting. The report that lists the player may still be on its way. */
  overdue: { isAwaited: false, takesSeat: true },
  /** Both have the player there, but late reports about an earlier stay may yet show the seat as empty. */
  seated: { isAwaited: false, takesSeat: true },
  /** The player was in the arena already. If a late report says that they had just left it, the game must seat them. */
  present: { isAwaited: false, takesSeat: true },
  /** The player had arrived, and is called or has gone elsewhere since, but may still be here, or be here again. */
  leaving: { isAwaited: false, takesSeat: true },
  /** The player has come and gone. Reports that list them may still come, which matters if they are called here again. */
  gone: { isAwaited: false, takesSeat: false },
  /** The arena has begun, filled up or gone without the player, whose party has not been told yet. */
  lost: { isAwaited: false, takesSeat: false },
  /** The player did not take the seat, and gets no other for a minute. */
  unused: { isAwaited: false, takesSeat: false },
} satisfies Record<Hold['state'], object>;

type Seat = Omit<Hold, 'playerId'>;

export const isAwaited = ({ state, arenaId }: Seat): boolean => STATES[state].isAwaited && arenaId !== UNKNOWN_ARENA;

/** For a hold that was read without applying its deadline. */
export const isAwaitedAt = (hold: Seat, now: number): boolean => isAwaited(hold) && now < hold.until;

export const takesSeat = ({ state }: Seat): boolean => STATES[state].takesSeat;

export const isOnTheWay = ({ state }: Seat): boolean => state === 'travelling' || state === 'listed';

/** Only the game has the player there, in a report that may be about an earlier stay. */
export const isListedInDoubt = ({ state, wasOfferedToGame, hasPlayed }: Seat): boolean =>
  state === 'listed' && !wasOfferedToGame && !hasPlayed;

export const hasArrived = (hold: Seat): boolean => takesSeat(hold) && !isOnTheWay(hold);

/** A player who is still on the way can be on the server too, if an earlier call is about to take them away and back. */
export const isOnServer = ({ arrivedAt }: Seat): boolean => arrivedAt !== undefined;

/** A player has one such hold at most, and their record links to it. */
export const isCurrent = ({ state }: Seat): boolean => state !== 'leaving' && state !== 'gone';

/** Until when a player who has let this seat run out gets no other. Otherwise one player could keep a game waiting. */
export const barredUntil = (hold: Seat | undefined): number =>
  hold?.state === 'unused' || (hold?.state === 'overdue' && hold.isMissed) ? hold.until + WAIT_AFTER_UNUSED_MS : 0;

export const lost = (hold: Hold, now: number): Hold => ({ ...hold, state: 'lost', until: now + LOST_MS });

/** What is left of a hold that is taken from a player who may still be in the arena. */
export function leaving(hold: Hold, arena?: Arena): Hold | undefined {
  // The game may have seated any player who is on its server, even if their seat is lost or a move of theirs is pending.
  const mayBeSeated = (hold.state === 'lost' || isOnTheWay(hold)) && isOnServer(hold) && arena?.state === 'open';
  return hasArrived(hold) || mayBeSeated ? { ...hold, state: 'leaving' } : undefined;
}

/** What is left of a hold that its player gives back. `arrivedAt` then says when the player left. */
export const givenBack = (hold: Hold, now: number): Hold | undefined =>
  hasArrived(hold)
    ? { playerId: hold.playerId, arenaId: hold.arenaId, state: 'gone', until: now, arrivedAt: now }
    : undefined;

/** Changes or ends each hold. Gives the same server if no hold has changed. */
export function mapHolds(server: GameServer, change: (hold: Hold) => Hold | undefined): GameServer {
  const holds = server.holds.map(change);
  if (holds.every((hold, i) => hold === server.holds[i])) return server;
  return { ...server, holds: holds.filter((hold) => hold !== undefined) };
}

const inState = (hold: Hold, state: Hold['state']): Hold => (hold.state === state ? hold : { ...hold, state });

/** The proxy and the game both have the player there. That ends the hold, unless a late report could mislead us. */
const confirmed = (hold: Hold, now: number): Hold | undefined =>
  hold.isReplay
    ? { ...hold, state: 'present', arrivedAt: now, isReplay: undefined }
    : hold.isReturn && { ...hold, state: 'seated', arrivedAt: hold.arrivedAt ?? now };

/** Notes what a report proves about the player's stay. Gives the same hold if the report proves nothing new. */
function withEvidence(hold: Hold, isListed: boolean, hasBegun: boolean, isMadeAfterCall: boolean): Hold {
  const hasUnendedStay = (hold.hasUnendedStay && isListed && !isMadeAfterCall) || undefined;
  const evidence = {
    hasUnendedStay,
    hasPlayed: hold.hasPlayed || (isListed && hasBegun && !hasUnendedStay) || undefined,
    wasOfferedToGame: hold.wasOfferedToGame || (isListed && isMadeAfterCall) || undefined,
  };
  const isNew = Object.entries(evidence).some(([name, value]) => hold[name as keyof typeof evidence] !== value);
  return isNew ? { ...hold, ...evidence } : hold;
}

export const isRejoining = (hold: Seat): boolean => hold.matchSince !== undefined && isAwaited(hold);

/** The game may have listed the player all along, so only a report from well after their arrival ends the hold. */
function afterReportOfMatch(hold: Hold, arena: Arena | undefined, now: number): Hold | undefined {
  if (!arena || arena.running?.since !== hold.matchSince) return lost(hold, now);
  return arena.playerIds.includes(hold.playerId) && now >= (hold.arrivedAt ?? now) + SEATING_MS ? undefined : hold;
}

/** `arena` is the hold's arena in the new report, which was certainly made after the time `madeAfter`: -1 if we cannot tell. */
export function afterReport(before: Hold, arena: Arena | undefined, madeAfter: number, now: number): Hold | undefined {
  if (before.arenaId === UNKNOWN_ARENA) return before;
  if (isRejoining(before)) return afterReportOfMatch(before, arena, now);
  const [isListed, hasBegun] = [arena?.playerIds.includes(before.playerId) === true, arena?.state === 'playing'];
  const hold = withEvidence(before, isListed, hasBegun, madeAfter >= (before.calledAt ?? now));
  const arrivedAt = hold.arrivedAt ?? now;
  // An earlier call may yet take the player away, and no report can be newer than their return.
  const isReportNewer = now >= arrivedAt + HOLD_MS || (madeAfter >= arrivedAt + SEATING_MS && !hold.via?.length);
  const shownAgain: Hold = { ...hold, state: 'arrived', until: now + HOLD_MS, arrivedAt: now, wasOfferedToGame: true };
  switch (hold.state) {
    case 'travelling':
    case 'listed':
      return isListed && hold.isUntracked ? confirmed(hold, now) : inState(hold, isListed ? 'listed' : 'travelling');
    case 'arrived':
    case 'overdue':
      if (isListed) return confirmed(hold, now);
      // The game may seat a player at any time while it waits for them, for example when a match there has ended.
      if (now >= arrivedAt + HOLD_MS && Math.max(madeAfter, now - HOLD_MS) >= hold.until)
        return inState(hold, 'unused');
      return now >= arrivedAt + SEAT_AND_REPORT_MS && !hold.isMissed ? { ...hold, isMissed: true } : hold;
    case 'present':
      if (isListed || (hasBegun && hold.hasPlayed)) return isReportNewer ? undefined : hold;
      return shownAgain;
    case 'seated':
      if (isListed || hold.hasPlayed) return isReportNewer ? undefined : hold;
      // The player may have left the arena by choice, and so is only told, and not placed again.
      if (hasBegun) return lost({ ...hold, placement: undefined }, now);
      if (!hold.wasOfferedToGame) return shownAgain;
      return isReportNewer ? undefined : hold;
    case 'gone':
      return isReportNewer ? undefined : hold;
    case 'leaving':
      return isReportNewer || (isListed && !hold.isReturn) ? undefined : hold;
    case 'unused':
      return isListed ? undefined : hold;
    case 'lost':
      return hold;
  }
}

/** A proxy carries out calls in order, so a player who is on a server is past all calls up to the one that named it. */
const callsAfter = ({ via }: Hold, server: string | undefined) => {
  const at = via?.findIndex((each) => isSameServer(each, server)) ?? -1;
  return at < 0 ? undefined : via?.slice(at + 1);
};

/** The proxy has the player on the hold's server. `isFree` says whether the arena has a seat for them. */
export function afterArrival(hold: Hold, server: string, isFree: boolean, now: number): Hold | undefined {
  const arrived: Hold = { ...hold, state: 'arrived', arrivedAt: now, via: callsAfter(hold, server) };
  if (hold.state === 'listed') return confirmed(arrived, now);
  if (hold.state === 'travelling') return arrived;
  if (hold.state !== 'unused') return hold;
  // A slow player still gets the seat, if nobody has taken it.
  if (now >= hold.until + HOLD_MS) return undefined;
  return isFree ? { ...arrived, until: now + SEAT_AND_REPORT_MS } : lost(arrived, now);
}

/** The proxy has the player on another server, or on none. A player who has come and gone gives the seat back. */
export function afterMoveElsewhere(hold: Hold, server: string | undefined, now: number): Hold | undefined {
  const via = callsAfter(hold, server);
  // The player had come by an earlier call, so the hold's own call may bring them back.
  if (!via && hold.via && hasArrived(hold)) return leaving({ ...hold, arrivedAt: now, via: undefined });
  // This move may be from before the call, and so may a return, after which the game seats the player.
  if (!via && hold.state === 'arrived' && hold.neededNoMove) return leaving({ ...hold, arrivedAt: now });
  if (!via && isOnTheWay(hold)) return isOnServer(hold) ? { ...hold, arrivedAt: undefined } : hold;
  if (!via || !takesSeat(hold)) return hasArrived(hold) ? givenBack(hold, now) : hold;
  // An earlier call has taken the player there, and their proxy brings them back next.
  return {
    ...hold,
    state: 'travelling',
    arrivedAt: undefined,
    calledAt: now,
    hasPlayed: undefined,
    wasOfferedToGame: undefined,
    isReturn: true,
    hasUnendedStay: true,
    // A move to a later call's server may be the player's own, from before all the calls.
    via: isSameServer(hold.via?.[0], server) ? via : hold.via,
  };
}

/** When the hold changes, or must be dealt with, if nothing is reported. The game's next reports end the others. */
export const deadlineOf = (hold: Hold): number | undefined =>
  hold.state === 'unused' ? barredUntil(hold) : isAwaited(hold) || hold.state === 'lost' ? hold.until : undefined;

export function afterDeadline(hold: Hold, now: number): Hold | undefined {
  // A time that lies too far ahead is from before the clock went back.
  if (hold.until > now + HOLD_MS)
    return { ...hold, until: now + HOLD_MS, arrivedAt: hold.arrivedAt && Math.min(hold.arrivedAt, now) };
  if (now < (deadlineOf(hold) ?? Number.POSITIVE_INFINITY)) return hold;
  if (hold.state === 'lost') return now < hold.until + HOLD_MS ? hold : undefined;
  // Nobody has waited for a player who returns to a running match.
  if (isRejoining(hold)) return undefined;
  // A proxy drops a waiting call when the next one comes, so a player who was to go away and back may never move.
  if (hold.state === 'arrived' || (hold.state === 'travelling' && isOnServer(hold))) return inState(hold, 'overdue');
  if (hold.state === 'listed' && hold.via?.length) return { ...hold, state: 'seated', arrivedAt: now };
  if (isListedInDoubt(hold)) return { ...hold, state: 'overdue', arrivedAt: hold.arrivedAt ?? hold.calledAt ?? now };
  // Of a player whose proxy reports no moves, we cannot say that they are to blame.
  return hold.state === 'travelling' && !hold.isUntracked
    ? afterDeadline({ ...hold, state: 'unused' }, now)
    : undefined;
}

/** The players whose seats have run out between two states of a server. */
export const unusedSince = (before: GameServer, after: GameServer): string[] =>
  after.holds
    .filter(
      ({ playerId, state }) =>
        state === 'unused' && !before.holds.some((was) => was.playerId === playerId && was.state === state),
    )
    .map(({ playerId }) => playerId);
