// What a game server says about itself, and what that does to the seats that are held there.
import { arenasAfter, type ReportedArena, waitingRoomsOf } from './arenas.ts';
import { withTeamsOfEndedHolds } from './former-teams.ts';
import { afterReport, hasArrived, isListedInDoubt, lost, mapHolds, takesSeat } from './holds.ts';
import { type GameServer, type Hold, type ServerRecord, UNKNOWN_ARENA, unreported } from './schema.ts';
import { withoutRefusals } from './skipping.ts';
import { followLeaders, markLostSeats, markMembersInMatches } from './unfilled-seats.ts';

export interface ArenaReport {
  readonly name: string;
  readonly arenas: readonly ReportedArena[];
  /** Rises from report to report. */
  readonly sequence?: number;
  /** Differs between two runs of the server's process. */
  readonly runId?: string;
}

/** An older report lacks players whose holds a later one has ended, and would offer their seats again. */
export const isOvertaken = ({ lease, withdrawnSequence = -1 }: ServerRecord, sequence: number | undefined): boolean =>
  sequence !== undefined && (sequence < (lease?.sequence ?? 0) || sequence <= withdrawnSequence);

/** A sequence that is further ahead than this is no time in milliseconds. */
const LARGEST_CLOCK_ERROR_MS = 3_600_000;

/**
 * A time that the report was certainly made after, if its sequence is the time. Any other sequence, and a clock that is
 * behind, only make the report seem older than it is.
 */
const madeAfter = ({ sequence = -1, aheadMs = 0 }: NonNullable<ServerRecord['lease']>): number =>
  aheadMs < LARGEST_CLOCK_ERROR_MS ? sequence - aheadMs : -1;

export function reported(before: GameServer, report: ArenaReport, now: number, leaseMs: number): GameServer {
  const { name, sequence, runId = before.lease?.runId } = report;
  // A drain, a skip and a clock's error are about one run of the server.
  const hasRestarted = runId !== (before.lease?.runId ?? runId);
  const aheadMs = Math.max((!hasRestarted && before.lease?.aheadMs) || 0, (sequence ?? 0) - now) || undefined;
  const lease = { since: before.lease?.since ?? now, until: now + leaseMs, sequence, runId, aheadMs };
  const arenas = arenasAfter(before, report.arenas, hasRestarted, now);
  const byId = new Map(arenas.map((arena) => [arena.id, arena]));
  const kept = hasRestarted
    ? { holds: before.holds }
    : { ...before, withdrawnSequence: undefined, waitingRooms: undefined };
  const server = mapHolds(followLeaders({ ...kept, name, lease, arenas }, now), (hold) =>
    afterReport(hold, byId.get(hold.arenaId), madeAfter(lease), now),
  );

  const hasCome = ({ isUntracked, arenaId, playerId }: Hold) =>
    isUntracked && byId.get(arenaId)?.playerIds.includes(playerId);
  const followed = markMembersInMatches(
    before.holds.some(hasCome) ? withoutRefusals(server) : server,
    madeAfter(lease),
    now,
  );
  // A leader who is in no arena by now has stayed in the server's own lobby.
  const isOver = ({ arenaId, state, until }: Hold) => arenaId === UNKNOWN_ARENA && state !== 'lost' && until <= now;
  const current = mapHolds(followed, (hold) => (isOver(hold) ? undefined : hold));
  return withTeamsOfEndedHolds(before, markLostSeats(current, now), now);
}

/** `sequence` is that of the last report which was made before the server stopped. */
export function withdrawn(server: GameServer, sequence: number | undefined, now: number): GameServer {
  if (!server.lease && (sequence === undefined || isOvertaken(server, sequence))) return server;
  const stopped = markLostSeats({ ...unreported(server.name), withdrawnSequence: sequence, holds: server.holds }, now);
  // No further report will end these holds. A player whom no report has listed since their call must be told.
  return mapHolds(stopped, (hold) => {
    const awaitsArena = hold.arenaId === UNKNOWN_ARENA && takesSeat(hold);
    if (hold.state === 'present' || hold.state === 'overdue' || awaitsArena || isListedInDoubt(hold))
      return lost(hold, now);
    return hasArrived(hold) || hold.state === 'gone' ? undefined : hold;
  });
}

/** The sequence is forgotten, so that a server whose clock was set back is heard again. */
export const countedDead = (server: GameServer, now: number): GameServer => ({
  ...withdrawn(server, undefined, now),
  waitingRooms: waitingRoomsOf(server),
});

export const drained = (server: GameServer, isDrained: boolean): GameServer =>
  isDrained === Boolean(server.isDrained) ? server : { ...server, isDrained: isDrained || undefined };
