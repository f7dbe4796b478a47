// Reading a ticket, and where it stands in its queue.
import type { Viewer } from '../../machines/hiding/viewer.ts';
import { findMember } from '../../machines/party/schema.ts';
import { catchUpTicket } from '../../machines/queue/deadlines.ts';
import { estimateSeconds, groupOf, isEnoughToGoBy } from '../../machines/queue/estimate.ts';
import type { Progress } from '../../machines/queue/news.ts';
import { type Ticket, wantOf } from '../../machines/queue/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PLAYER } from '../kinds/player.ts';
import { TICKET } from '../kinds/ticket.ts';
import { readAheadInClass, readPace, readTicketsAhead, readWaiting } from '../records/queue-index.ts';
import { readFlag } from '../records/reads.ts';
import { partyOf } from './parties.ts';

export async function progressOf(tx: Transaction, ticket: Ticket): Promise<Progress> {
  if (ticket.state === 'called') return { position: 0, hasServers: true };
  const [ahead, hasServers, pace, classes] = await tx.read([
    readTicketsAhead(ticket),
    readFlag((keys) => ['EXISTS', keys.game(ticket.game)]),
    readPace(ticket, tx.now),
    readWaiting(ticket.game),
  ]);
  const progress = { position: ahead + 1, hasServers };
  // Nobody knows how long a member's match will last, or when a server will start.
  if (ticket.state !== 'waiting' || !hasServers || !isEnoughToGoBy(pace)) return progress;
  const alike = classes.filter((each) => groupOf(each) === groupOf(wantOf(ticket)));
  const counts = await tx.read(alike.map((each) => readAheadInClass(each, ticket.rank)));
  const aheadInGroup = counts.reduce((sum, count) => sum + count, 0);
  return { ...progress, estimateSeconds: estimateSeconds(pace, aheadInGroup, ticket, tx.now) };
}

/**
 * The ticket of a player or of their party, with the members that the viewer may see. A solo player's ticket looks the
 * same while they are hidden as while they are offline.
 */
export async function ticketOf(tx: Transaction, viewer: Viewer, playerId: string): Promise<Ticket | undefined> {
  const { partyId, ticketId: soloId } = await tx.read(tx.record(PLAYER, playerId));
  const party = partyId ? await partyOf(tx, viewer, playerId) : undefined;
  const id = partyId ? party?.ticketId : soloId;
  const ticket = id && catchUpTicket(await tx.read(TICKET.read({ id })), tx.now);
  if (!ticket || ticket.state === 'ended') return undefined;
  return party ? { ...ticket, lineup: ticket.lineup.filter((entry) => findMember(party, entry.id)) } : ticket;
}
