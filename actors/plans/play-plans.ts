// Asking to play: at once, or with a ticket that waits for its turn.

import { randomUUID } from 'node:crypto';
import type { Candidates } from '../../machines/game-server/placement.ts';
import { merged } from '../../machines/immutable.ts';
import { undecided } from '../../machines/party/decide.ts';
import { contextNeededToPlay, type Playing } from '../../machines/party/play-rule.ts';
import { isRefusal, type Refusal } from '../../machines/party/refusals.ts';
import { unformed } from '../../machines/party/schema.ts';
import { nextTicket } from '../../machines/queue/chart.ts';
import { playFor, reviewed } from '../../machines/queue/lineup.ts';
import type { News } from '../../machines/queue/news.ts';
import { isQueued, type Ticket, wantOf } from '../../machines/queue/schema.ts';
import { newTicket } from '../../machines/queue/tickets.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PLAYER } from '../kinds/player.ts';
import { TICKET } from '../kinds/ticket.ts';
import { loadTicketOf, ownerOf, saveTicket, tellTicket, ticketIdOf } from '../queue/reviews.ts';
import { readPastShapes, readShapes } from '../records/known-games.ts';
import { readEndOfLine } from '../records/queue-index.ts';
import { lockCandidates, prepareSearch, type Search } from './candidates.ts';
import { type Decided, decide } from './decide.ts';
import { asGuest, OFFLINE } from './guests.ts';
import { lockParty, prepareOwnParty } from './locks.ts';
import { loadMoveContext } from './move-context.ts';
import { placementIn } from './seats.ts';

export interface PlayTerms {
  readonly waits?: boolean;
  readonly goesNow?: boolean;
  readonly isPrivate?: boolean;
  readonly isTyped?: boolean;
}

/** A party without a `placement` has a `ticket` that is in the queue. */
export interface Played extends Decided {
  readonly placement?: ReturnType<typeof placementIn>;
  readonly ticket?: Ticket;
  readonly news: readonly News[];
}

export interface TicketTerms {
  readonly findCandidates: (playing: Playing) => Promise<Candidates>;
  readonly pastShapes: Search['shapes'];
  readonly isQueueFull?: boolean;
}

/** Puts a reviewed ticket's `play` to its party. Gives the ticket as `called` if seats are held. */
export async function playWithTicket(
  tx: Transaction,
  ticket: Ticket,
  request: Playing,
  { findCandidates, pastShapes, isQueueFull = false }: TicketTerms,
) {
  const playing = playFor(ticket, request);
  const found = ticket.state === 'waiting' ? await findCandidates(playing) : undefined;
  const candidates = { servers: [], ahead: [], ...found, shapes: pastShapes };
  const wait = { size: wantOf(ticket).size, isQueueFull };
  const outcome = await decide(tx, ticket.partyId, { type: 'play', ...playing, candidates, wait });
  if (isRefusal(outcome)) return outcome;
  const isCalled = placementIn(tx, outcome.effects, playing.actorId) !== undefined;
  return merged(outcome, { ticket: isCalled ? nextTicket(ticket, { type: 'called' }, tx.now) : ticket });
}

const readGame = (game: string, waits: boolean | undefined) => ({
  shapes: readShapes(game),
  queue: waits && { pastShapes: readPastShapes(game), line: readEndOfLine(game) },
});

/** For a typed `play`, which always waits. */
export const preparePlay = (tx: Transaction, actorId: string, game: string) => {
  prepareOwnParty(tx, actorId);
  tx.readAhead(readGame(game, true));
};

/** Holds seats for a player, and for their party if they have one, and sends them there in the same commit. */
export async function play(
  tx: Transaction,
  actorId: string,
  name: string,
  terms: PlayTerms = {},
): Promise<Played | Refusal> {
  const [game, newId, isPrivate] = [name.toLowerCase(), randomUUID(), terms.isPrivate || undefined];
  prepareOwnParty(tx, actorId);
  const [{ partyId }, { shapes, queue }] = await tx.read([tx.record(PLAYER, actorId), readGame(game, terms.waits)]);
  const actor = asGuest(tx, actorId);
  if (!actor) return OFFLINE;

  const party = partyId ? await lockParty(tx, partyId) : unformed('');
  const [needs, earlierId] = [contextNeededToPlay(party, actor), ticketIdOf(tx, actorId)];
  prepareSearch(
    tx,
    game,
    shapes,
    needs.members.filter(({ session }) => session),
    isPrivate,
  );
  tx.readAhead([queue && TICKET.read({ id: newId }), earlierId !== undefined && TICKET.read({ id: earlierId })]);
  const context = await loadMoveContext(tx, party, needs);
  await tx.read(queue && tx.record(TICKET, newId));
  const earlier = await loadTicketOf(tx, actorId);
  const playing = { actorId, actor, context, game, tries: 1, refusedBy: [], isPrivate, isTyped: terms.isTyped };
  // A party that asks for the same game again keeps its place.
  const kept = earlier && isQueued(earlier) && earlier.game === game ? earlier : undefined;

  async function withoutTicket() {
    const candidates = await lockCandidates(tx, party, playing, { shapes, rank: kept?.rank });
    const outcome = await decide(tx, partyId, { type: 'play', ...playing, candidates });
    return isRefusal(outcome) ? outcome : { ...outcome, ticket: undefined };
  }

  function withTicket({ pastShapes, line }: NonNullable<typeof queue>) {
    const [owner, { permissions }] = [partyId ? { partyId } : { playerId: actorId }, playing.actor.session];
    const base =
      kept ?? newTicket({ id: newId, game, ...owner, permissions, lastRank: line.lastRank }, tx.rules, tx.nowUs);
    const situation = { ...ownerOf(tx, owner), decision: undecided(party, tx.rules, tx.now), play: playing, shapes };
    const ticket = reviewed(
      { ...base, isPrivate, goesNow: terms.goesNow || undefined },
      { ...situation, isRequest: true },
    );
    const isQueueFull = !kept && line.length >= tx.rules.queueLimit;
    const findCandidates = (each: Playing) => lockCandidates(tx, party, each, { shapes, rank: ticket.rank });
    return playWithTicket(tx, ticket, playing, { findCandidates, pastShapes, isQueueFull });
  }

  const outcome = await (queue ? withTicket(queue) : withoutTicket());
  if (isRefusal(outcome)) return outcome;
  const { ticket, effects } = outcome;
  const isReplaced = earlier && earlier.id !== ticket?.id;
  const news = [
    ...(isReplaced ? await tellTicket(tx, earlier.id, { type: kept ? 'placedWithoutTicket' : 'replaced' }, true) : []),
    ...(ticket ? await saveTicket(tx, ticket, true) : []),
  ];
  return { ...outcome, news, placement: placementIn(tx, effects, actorId) };
}
