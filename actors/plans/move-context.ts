// Loading what a party cannot know by itself about a move.
import { isSameServer, unreported } from '../../machines/game-server/schema.ts';
import { type ContextNeeds, type MoveContext, mayHaveKeptMoves } from '../../machines/party/move-context.ts';
import { actingLeaderOf } from '../../machines/party/roles.ts';
import { isLobby } from '../../machines/party/rules.ts';
import type { Party } from '../../machines/party/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { readHoldOf } from '../kinds/player.ts';
import { readArenaCount, readRoomiest, readSeatCount, readSeats } from '../records/arena-index.ts';
import { readPendingMoves } from '../records/pending-moves.ts';
import { readFollowOfAll } from '../records/preferences.ts';
import { ifReadable, readEach } from '../records/reads.ts';

/** Of the destination's arenas, reads only those that concern the party, so that a large server costs no more. */
export async function loadMoveContext(
  tx: Transaction,
  party: Party,
  { members, server }: ContextNeeds,
): Promise<MoveContext> {
  const leaderId = actingLeaderOf(party)?.id;
  const isGame = server !== undefined && !isLobby(tx.rules, server);
  const [ids, newcomers] = [members.map(({ id }) => id), members.filter((each) => mayHaveKeptMoves(each, tx.now))];
  const { preferences, holds, seats, keptMoves, destination } = await tx.read({
    preferences: readFollowOfAll(ids),
    holds: readEach(ids, readHoldOf),
    seats: members.map(({ id, session }) => session?.server !== undefined && readSeats(session.server, id)),
    keptMoves: readEach(
      newcomers.map(({ id }) => id),
      readPendingMoves,
    ),
    destination: isGame && {
      roomiest: readRoomiest(server),
      leader: leaderId !== undefined && { seats: readSeats(server, leaderId), hold: readHoldOf(leaderId) },
      // A report that lists the leader before our commit would not see the followers' holds, and so give them no seats.
      // After a server's first report, its followers would have no holds at all.
      isUnchanged: leaderId !== undefined && tx.watch([readSeatCount(server, leaderId), readArenaCount(server)]),
    },
  });
  const whoIs = (wanted: string) => ids.filter((_, i) => seats[i]?.some(({ state }) => state === wanted));
  const context = { preferences, holds, keptMoves, inMatch: whoIs('playing'), inWaitingRoom: whoIs('open') };
  if (!isGame) return context;

  const places = [seats, Object.values(holds), destination?.leader?.seats, destination?.leader?.hold].flat(2);
  const ownIds = places.flatMap((place) => (place && isSameServer(place.server, server) ? place.arenaId : []));
  const parts = [...new Set([...ownIds, ...(destination?.roomiest ?? [])])];
  const gameServer = parts.length > 0 ? await tx.read(ifReadable(tx.record(GAME_SERVER, server, parts))) : undefined;
  return { ...context, gameServer: gameServer ?? unreported(server) };
}
