// Noting where a connection has ended, and offering the way back at the player's next login.
import { type Dropout, dropoutOf, isOfferDue, matchToRejoin } from '../../machines/game-server/rejoining.ts';
import { isSameServer } from '../../machines/game-server/schema.ts';
import { isLobby, isRestricted } from '../../machines/party/rules.ts';
import type { Presence } from '../../machines/player/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { PLAYER } from '../kinds/player.ts';
import { readSeatsEver } from '../records/arena-index.ts';
import { keepDropout } from '../records/dropouts.ts';
import { ifReadable } from '../records/reads.ts';

/**
 * Gives the new dropout, if this change of presence ends a connection on a game server. Whether the player was in a
 * match is looked up only if they come back, which most do not. `isTimely`: their proxy has just reported the end.
 */
export function noteDropout(
  tx: Transaction,
  id: string,
  before: Presence | undefined,
  after: Presence | undefined,
  isTimely: boolean,
) {
  const { rules, store, now } = tx;
  if (!before?.server || before.sinceUs === after?.sinceUs || store.connection.headroom.isFull) return undefined;
  if (isLobby(rules, before.server) || isRestricted(rules, before.server)) return undefined;
  // A proxy's last heartbeat may be a third of its timeout old when it dies.
  const dropout = dropoutOf(before, now, isTimely && !after ? 0 : 2 * rules.proxyTimeoutMs);
  if (dropout) tx.writeBookkeeping([keepDropout(store.keys, id, dropout, now)]);
  return dropout;
}

/** Says whether the player has a match to go back to. */
async function offerRejoin(tx: Transaction, id: string, dropout: Dropout): Promise<boolean> {
  const player = tx.get(PLAYER, id);
  if (!player.presence || !isOfferDue(dropout, player.presence, tx.now)) return false;
  const parts = (await tx.read(readSeatsEver(dropout.server, id))).map(({ arenaId }) => arenaId);
  const server = await tx.read(parts.length > 0 && ifReadable(GAME_SERVER.read({ id: dropout.server, parts })));
  const match = server && matchToRejoin(server, id, dropout);
  if (match) tx.set(PLAYER, id, player, [{ type: 'player.rejoin-offered', payload: { game: match.game } }]);
  return Boolean(match);
}

/**
 * For a player whose presence has changed, and whose last connection ended on a game server. Gives that server if the
 * player is now offered the way back to it.
 */
export async function followDropout(tx: Transaction, id: string, dropout: Dropout, hasJustLoggedIn: boolean) {
  const isOfferedNow = hasJustLoggedIn && (await offerRejoin(tx, id, dropout));
  const isOffered = isOfferedNow || dropout.isOffered;
  const player = tx.get(PLAYER, id);
  if (isOffered && hasJustLoggedIn && player.presence)
    tx.set(PLAYER, id, { ...player, presence: { ...player.presence, rejoinServer: dropout.server } });
  const isBack = isSameServer(player.presence?.server, dropout.server);
  const returnedAt = dropout.returnedAt ?? (isBack ? tx.now : undefined);
  if (isOffered && (!dropout.isOffered || returnedAt !== dropout.returnedAt))
    tx.writeBookkeeping([keepDropout(tx.store.keys, id, { ...dropout, isOffered, returnedAt }, tx.now)]);
  return isOfferedNow ? dropout.server : undefined;
}
