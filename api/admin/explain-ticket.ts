// One line on a player's place in a queue.
import type { Transaction } from '../../actors/dispatch/transaction.ts';
import { progressOf, ticketOf } from '../../actors/queries/tickets.ts';
import { SEES_ALL } from '../../machines/hiding/viewer.ts';
import { countedIn, playerIdsOf } from '../../machines/queue/schema.ts';
import { roughly } from './time-spans.ts';

/** Gives nothing if neither the player nor their party has a ticket. */
export async function explainTicket(tx: Transaction, playerId: string): Promise<string | undefined> {
  const ticket = await ticketOf(tx, SEES_ALL, playerId);
  if (!ticket) return undefined;
  const game = ticket.isPrivate ? `a private game of ${ticket.game}` : ticket.game;
  const { position } = await progressOf(tx, ticket);
  const awaited = countedIn(ticket.lineup).flatMap(({ name, standing }) => (standing === 'ready' ? [] : name));
  return [
    ticket.state === 'called'
      ? `Has a ticket that is called to ${game}.`
      : `Joined the queue for ${game} ${roughly(tx.now - ticket.since)} ago, and is at place ${position}.`,
    ticket.state === 'gathering' && awaited.length > 0 && `The ticket waits for ${awaited.join(', ')}.`,
    !playerIdsOf(ticket).includes(playerId) && 'It asks for no seat for this player.',
  ]
    .filter(Boolean)
    .join(' ');
}
