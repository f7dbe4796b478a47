// What a ticket's players are told when it changes.
import type { PlayerEvent, QueueStatus } from '../player/events.ts';
import { idsOf } from '../player/schema.ts';
import { ANSWER_MS } from './lineup.ts';
import { type Entry, isQueued, playerIdsOf, type Standing, type Ticket } from './schema.ts';

export type News = PlayerEvent & { readonly playerIds: readonly string[] };

/** Where a ticket stands in its queue, which only the store can say. */
export type Progress = Pick<QueueStatus, 'position' | 'estimateSeconds' | 'hasServers'>;

export const statusOf = (ticket: Ticket, progress: Progress, occasion: QueueStatus['occasion']): QueueStatus => ({
  ...progress,
  game: ticket.game,
  isPrivate: ticket.isPrivate,
  occasion,
  countedIds: playerIdsOf(ticket),
});

/** The players who have to be told that the ticket is in the queue: those who are new to it, or have just been left out. */
export function whoNeedsStatus(before: Ticket, after: Ticket): string[] {
  const was = new Map(isQueued(before) ? before.lineup.map(({ id, standing }) => [id, standing]) : []);
  const isNews = ({ id, standing }: Entry, earlier = was.get(id) ?? 'absent') =>
    standing !== 'absent' && standing !== earlier && (earlier === 'absent' || standing === 'left-out');
  return isQueued(after) ? idsOf(after.lineup.filter((entry) => isNews(entry))) : [];
}

/** All but the status. */
export function newsOf(before: Ticket, after: Ticket): News[] {
  const [{ game, lineup, leaderId, ending, isPrivate }, playerIds] = [after, idsOf(after.lineup)];
  if (after.state === 'ended') {
    // A ticket that is too large has just come back from its call.
    const wasCalled = before.state === 'called' && ending !== 'too-large';
    // Players who are on their way no longer think of themselves as waiting.
    if (before.state === 'ended' || !ending || ending === 'placed' || (wasCalled && ending !== 'cancelled')) return [];
    return [{ type: 'queue.ended', payload: { game, isPrivate, ending: wasCalled ? 'too-late' : ending }, playerIds }];
  }
  if (!isQueued(after)) return [];

  const was = new Map(isQueued(before) ? before.lineup.map(({ id, standing }) => [id, standing]) : []);
  const newly = (wanted: Standing) =>
    lineup
      .filter(({ id, standing }) => standing === wanted && was.get(id) !== wanted)
      .map(({ id, name }) => ({ id, name }));
  const news = (['in-match', 'asked', 'unanswered'] as const).flatMap((standing): News[] => {
    const payload = { game, isPrivate, leaderId, standing, players: newly(standing), seconds: ANSWER_MS / 1000 };
    return payload.players.length > 0 ? [{ type: 'queue.gathering', payload, playerIds }] : [];
  });
  const isGathered = before.state === 'gathering' && after.state === 'waiting' && before.leaderId && lineup.length > 1;
  return isGathered ? [...news, { type: 'queue.ready', payload: { game }, playerIds: playerIdsOf(after) }] : news;
}
