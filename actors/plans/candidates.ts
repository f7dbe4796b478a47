// Finding and locking the arenas that a party may be placed in.
import type { Candidates } from '../../machines/game-server/placement.ts';
import { admits, fits, fullest, type Shape, type Want } from '../../machines/game-server/shapes.ts';
import { undecided } from '../../machines/party/decide.ts';
import type { Mover } from '../../machines/party/move-context.ts';
import { arenaFor, type Playing, whoPlays } from '../../machines/party/play-rule.ts';
import type { Party } from '../../machines/party/schema.ts';
import { aheadOf, isClaimed, isClaimedEverywhere } from '../../machines/queue/matcher.ts';
import { Restart } from '../dispatch/restart.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { PLAYER } from '../kinds/player.ts';
import { type ListedArena, readFullest, readRoomiestOfEach, readSeats } from '../records/arena-index.ts';
import { readWaiting } from '../records/queue-index.ts';
import { lockArenas } from './seats.ts';

export interface Search {
  /** Where to look in the game's index. */
  readonly shapes: readonly Shape[];
  /** Of the party's ticket. A party without one comes after all tickets. */
  readonly rank?: number;
}

/** How many arenas of each shape are read at first. The placements that run at the same time may need more. */
const FIRST_PAGE = 2;

const readSearch = (
  tx: Transaction,
  game: string,
  shapes: Search['shapes'],
  players: readonly Mover[],
  want: Want,
  limit: number,
) =>
  [
    readRoomiestOfEach(game, shapes),
    shapes.filter((shape) => admits(shape, want)).map((shape) => readFullest(game, shape, want, limit)),
    readWaiting(game),
    // The index counts the players' own seats as taken, so an arena in which they have some may have room after all.
    players.map(({ id, session }) => readSeats(session?.server ?? '', id)),
    players.map(({ id }) => tx.record(PLAYER, id)),
  ] as const;

/** For a plan that does not know yet who plays, but expects all of these players to. */
export const prepareSearch = (
  tx: Transaction,
  game: string,
  shapes: Search['shapes'],
  players: readonly Mover[],
  isPrivate?: boolean,
) => tx.readAhead(readSearch(tx, game, shapes, players, { size: players.length, isPrivate }, FIRST_PAGE));

/** Finds the fullest arena in the game's index that has room, once earlier tickets and this replica's other placements have theirs. */
async function findArena(
  tx: Transaction,
  playing: Playing,
  { shapes, rank }: Required<Search>,
  players: readonly Mover[],
) {
  const { game, refusedBy, isPrivate } = playing;
  const [want, placing]: [Want, ReturnType<Transaction['startPlacing']>] = [
    { size: players.length, isPrivate },
    tx.startPlacing(game),
  ];
  for (let limit = Math.max(placing.running, FIRST_PAGE); ; limit *= 8) {
    const [roomiest, byShape, waiting, seated] = await tx.read(readSearch(tx, game, shapes, players, want, limit));
    const ahead = aheadOf(rank, waiting);
    const willing = byShape.flat().filter(({ server }) => !refusedBy.includes(server));
    const open = willing.filter((room) => !isClaimed(room, room.server, ahead));
    const unclaimed = fullest(placing.withoutClaimed(open).filter((room) => fits(room, want)));
    const hasMore = (page: ListedArena[]) =>
      page.length === limit && !isClaimedEverywhere(page.at(-1) as ListedArena, ahead);
    if (!unclaimed && byShape.some(hasMore)) continue;
    if (unclaimed) placing.claim(unclaimed, want);
    // A placement that has claimed the last seats may yet fail.
    const listed = unclaimed ?? fullest(open);
    return {
      listed,
      seated: seated.flat(),
      found: { shapes: roomiest, ahead, isRoomClaimed: open.length < willing.length },
    };
  }
}

/** Locks the servers of the arenas that are worth a look, and of all members' held seats, which the play may give back. */
export async function lockCandidates(
  tx: Transaction,
  party: Party,
  playing: Playing,
  search: Search,
): Promise<Candidates> {
  const [decision, rank] = [undecided(party, tx.rules, tx.now), search.rank ?? Number.POSITIVE_INFINITY];
  const { listed, seated, found } = await findArena(tx, playing, { ...search, rank }, whoPlays(decision, playing));
  // The queue is read again under the lock: an earlier ticket may have become ready while we waited for it.
  const [arenas, memberIds] = [listed ? [...seated, listed] : seated, Object.keys(playing.context.holds)];
  const { serverIds, extra: waiting } = await lockArenas(
    tx,
    arenas,
    memberIds,
    arenas.length > 0 && readWaiting(playing.game),
  );
  const servers = serverIds.map((id) => tx.get(GAME_SERVER, id));
  const candidates = { ...found, servers, ahead: waiting ? aheadOf(rank, waiting) : found.ahead };
  // The arena has filled between the look at the index and the lock, and another arena may have room.
  if (listed && !arenaFor(decision, { ...playing, candidates })) throw new Restart();
  return candidates;
}
