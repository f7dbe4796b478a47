// Taking a player back into the match in which they lost their connection.
import assert from 'node:assert';
import { matchToRejoin } from '../../machines/game-server/rejoining.ts';
import { foldServer } from '../../machines/game-server/schema.ts';
import { isRefusal } from '../../machines/party/refusals.ts';
import { unformed } from '../../machines/party/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { PLAYER } from '../kinds/player.ts';
import { readSeatsEver } from '../records/arena-index.ts';
import { readDropout } from '../records/dropouts.ts';
import { decide } from './decide.ts';
import { asGuest, OFFLINE } from './guests.ts';
import { lockParty } from './locks.ts';
import { loadMoveContext } from './move-context.ts';
import { lockArenas, placementIn } from './seats.ts';

export async function rejoin(tx: Transaction, actorId: string) {
  const [{ partyId }, stored] = await tx.read([tx.record(PLAYER, actorId), readDropout(actorId)]);
  const [actor, dropout] = [asGuest(tx, actorId), stored?.isOffered && stored];
  if (!actor) return OFFLINE;

  const party = partyId ? await lockParty(tx, partyId) : unformed('');
  const [context, seats = []] = await Promise.all([
    loadMoveContext(tx, party, { members: [actor] }),
    tx.read(dropout && readSeatsEver(dropout.server, actorId)),
  ]);
  await lockArenas(tx, seats, [actorId]);
  const server = dropout && seats.length > 0 ? tx.get(GAME_SERVER, foldServer(dropout.server)) : undefined;
  const match = dropout && server && matchToRejoin(server, actorId, dropout);
  const outcome = await decide(tx, partyId, { type: 'rejoin', actorId, actor, context, match });
  if (isRefusal(outcome)) return outcome;
  const placement = placementIn(tx, outcome.effects, actorId);
  assert(match && placement, 'a rejoin holds a seat unless it is refused');
  return { game: match.game, placement };
}
