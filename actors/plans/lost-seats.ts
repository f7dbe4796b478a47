// A player has not got the seat that was held for them. The commit that notes this also places their party elsewhere.
import { isSameServer } from '../../machines/game-server/schema.ts';
import type { MessageOf } from '../../machines/party/commands.ts';
import { exists, unformed } from '../../machines/party/schema.ts';
import { nextTryOf } from '../../machines/party/topics/lost-seats.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { FIELD, fieldIsAsRead, PLAYER, type Player } from '../kinds/player.ts';
import { readSizes } from '../records/arena-index.ts';
import { decide } from './decide.ts';
import { asGuest } from './guests.ts';
import { lockParty } from './locks.ts';
import { loadMoveContext } from './move-context.ts';
import { withCandidates } from './play-plans.ts';

export type FailedMove = Omit<MessageOf<'moveFailed'>, 'context'>;

async function decideOnSetback(
  tx: Transaction,
  player: Player,
  news: FailedMove | Omit<MessageOf<'seatLost'>, 'context'>,
) {
  const { id, partyId, presence, hold } = player;
  tx.expectations.push(fieldIsAsRead(tx.store.keys, player, FIELD.hold));
  const party = partyId ? await lockParty(tx, partyId) : unformed('');
  const ownHold = isSameServer(hold?.server, news.server) ? hold : undefined;
  const members = exists(party) && ownHold?.placement ? party.members : [{ id, session: presence }];
  const context = await loadMoveContext(tx, party, { members });

  const next = ownHold && nextTryOf(party, ownHold, news.type === 'moveFailed');
  const [sizes] = next ? await tx.read([readSizes(next.game), tx.record(PLAYER, next.actorId)]) : [];
  const actor = next && asGuest(tx, next.actorId);
  const retry = actor && sizes && (await withCandidates(tx, party, { ...next, actor, context }, sizes));
  await decide(tx, partyId, { ...news, context, retry });
}

/** A proxy could not take a player where they were sent. */
export async function moveFailed(tx: Transaction, proxyId: string, report: FailedMove): Promise<void> {
  const player = await tx.read(tx.record(PLAYER, report.actorId));
  if (player.presence?.proxyId === proxyId) await decideOnSetback(tx, player, report);
}

/** Does nothing if the loss has been dealt with, as it is for a whole party at once. */
export async function seatLost(tx: Transaction, actorId: string): Promise<void> {
  const player = await tx.read(tx.record(PLAYER, actorId));
  const { hold } = player;
  if (hold?.state === 'lost') await decideOnSetback(tx, player, { type: 'seatLost', actorId, server: hold.server });
}
