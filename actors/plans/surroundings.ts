import { catchUpServer } from '../../machines/game-server/changes.ts';
import { isLobby, type MoveContext, serverOfLeader } from '../../machines/party/follow-rule.ts';
import type { Member, Party } from '../../machines/party/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { findSeats, seatsIn } from '../records/arena-index.ts';
import { ifReadable } from '../records/formats.ts';
import { readServer, serverIn } from '../records/game-servers.ts';
import { followPreferencesIn, readFollow } from '../records/preferences.ts';

/** How those members like to follow, which of them are in a match, and what room there is at `destination`. */
export async function loadSurroundings(
  tx: Transaction,
  seats: readonly Member[],
  destination?: string,
): Promise<MoveContext> {
  const { keys } = tx.store;
  const ids = seats.map(({ id }) => id);
  const located = seats.flatMap(({ id, session }) =>
    session?.server === undefined ? [] : { id, server: session.server },
  );
  const game = destination === undefined || isLobby(tx.rules, destination) ? undefined : destination;
  const { also } = await tx.load({
    also: [
      ...ids.map((id) => readFollow(keys, id)),
      ...located.map(({ id, server }) => findSeats(keys, server, id)),
      ...(game === undefined ? [] : readServer(keys, game, 'all')),
    ],
  });
  const [preferences, arenaSeats] = [also.splice(0, ids.length), also.splice(0, located.length)];
  const server = game === undefined ? undefined : ifReadable(() => serverIn(keys, game, 'all', also));
  return {
    preferences: followPreferencesIn(ids, preferences),
    inMatch: located
      .filter((_, i) => seatsIn(arenaSeats[i]).some(({ state }) => state === 'playing'))
      .map(({ id }) => id),
    destination: server && catchUpServer(server, tx.now, tx.rules.proxyTimeoutMs),
  };
}

/** The same for going to where the leader is, or is on their way to. */
export const loadWayToLeader = (tx: Transaction, party: Party): Promise<MoveContext> =>
  loadSurroundings(tx, party.members, serverOfLeader(party, tx.now));
