// A player has not got the seat that was held for them. The commit that notes this also places their party elsewhere.
import { isSameServer } from '../../machines/game-server/schema.ts';
import type { MessageOf } from '../../machines/party/commands.ts';
import { isRefusal } from '../../machines/party/refusals.ts';
import { exists, unformed } from '../../machines/party/schema.ts';
import { nextTryOf } from '../../machines/party/topics/lost-seats.ts';
import { nextTicket } from '../../machines/queue/chart.ts';
import { reviewed } from '../../machines/queue/lineup.ts';
import { isOwnedBy, isQueued } from '../../machines/queue/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { FIELD, fieldIsAsRead, PLAYER, type Player } from '../kinds/player.ts';
import { TICKET } from '../kinds/ticket.ts';
import { saveTicket, situationOf, tellTicket } from '../queue/reviews.ts';
import { readShapes } from '../records/known-games.ts';
import { lockCandidates } from './candidates.ts';
import { decide } from './decide.ts';
import { asGuest } from './guests.ts';
import { lockParty } from './locks.ts';
import { loadMoveContext } from './move-context.ts';
import { placementIn } from './seats.ts';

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

  const [call, next] = [ownHold?.placement?.ticket, ownHold && nextTryOf(party, ownHold, news.type === 'moveFailed')];
  const latestId = partyId ? party.ticketId : player.ticketId;
  const [ticket, latest, shapes] = await tx.read([
    call && tx.record(TICKET, call.id),
    next && latestId !== undefined && latestId !== call?.id && tx.record(TICKET, latestId),
    next && readShapes(next.game),
    next && tx.record(PLAYER, next.actorId),
  ]);
  const called = ticket?.state === 'called' && ticket.calls === call?.call ? ticket : undefined;
  // A ticket that has ended with its players' arrival has no record, and so no calls. Any other has been given up.
  // A party that has joined a queue since is placed from there.
  const mayRetry = called || (!ticket?.calls && !(latest && isQueued(latest)));
  const actor = mayRetry && next && asGuest(tx, next.actorId);
  const again = actor && { ...next, actor, context };
  const candidates = again && shapes && (await lockCandidates(tx, party, again, { shapes, rank: called?.rank }));
  const retry = candidates ? { ...again, candidates } : undefined;
  const outcome = await decide(tx, partyId, { ...news, context, retry, canQueue: called !== undefined });
  if (!called || isRefusal(outcome)) return;

  const returned = outcome.effects.find((effect) => effect.type === 'returnToQueue');
  if (placementIn(tx, outcome.effects, id)) await tellTicket(tx, called.id, { type: 'called' });
  if (!returned) return;
  const waiting = nextTicket(called, { type: 'turnedAway', servers: returned.servers }, tx.now);
  // The player may have left the ticket's party since the call.
  await saveTicket(tx, isOwnedBy(called, partyId, id) ? reviewed(waiting, await situationOf(tx, waiting)) : waiting);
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
