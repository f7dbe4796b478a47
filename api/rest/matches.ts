// Games, their queues, and the ways into a match.
import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import type { Transaction } from '../../actors/dispatch/transaction.ts';
import * as plans from '../../actors/plans/party-plans.ts';
import { gameByName, games } from '../../actors/queries/games.ts';
import { progressOf, ticketOf } from '../../actors/queries/tickets.ts';
import type { Passes } from '../../actors/queue/passes.ts';
import { ticketView } from '../../actors/records/views.ts';
import { isRefusal, refusal } from '../../machines/party/refusals.ts';
import type { Ticket } from '../../machines/queue/schema.ts';
import { noted, type Operations } from './operation.ts';

const viewOf = async (tx: Transaction, ticket: Ticket) => ticketView(ticket, await progressOf(tx, ticket));

export const matchRoutes = (dispatcher: Dispatcher, passes: Passes) =>
  ({
    listGames: async () => ({ status: 200, body: await dispatcher.run(games) }),

    getGame: ({ params }) =>
      dispatcher.run(async (tx) => {
        const body = await gameByName(tx, params.game.toLowerCase());
        return body ? { status: 200, body } : refusal('unknown-game');
      }),

    async play({ params, body, idempotency }) {
      const terms = { waits: body.wait === true, goesNow: body.now === true, isPrivate: body.private === true };
      const attempt = () =>
        dispatcher.run(async (tx) => {
          const played = await plans.play(tx, params.playerId, body.game, terms);
          if (isRefusal(played)) return played;
          if (played.placement) return { status: 200, body: played.placement } as const;
          return { status: 202, body: await viewOf(tx, played.ticket as Ticket) } as const;
        }, idempotency);
      const answer = await attempt();
      if (!('reason' in answer && answer.reason === 'others-are-first')) return answer;
      // Earlier tickets are about to get their seats, and may leave enough.
      await passes.serve(body.game.toLowerCase());
      return attempt();
    },

    getTicket: ({ params, viewer }) =>
      dispatcher.run(async (tx) => {
        const ticket = await ticketOf(tx, viewer, params.playerId);
        return ticket ? { status: 200, body: await viewOf(tx, ticket) } : refusal('not-queued');
      }),

    cancelTicket: ({ params, viewer }) =>
      dispatcher.run(async (tx) => {
        const cancelled = await plans.cancel(tx, viewer, params.playerId);
        return isRefusal(cancelled) ? cancelled : noted();
      }),

    comeAlong: ({ params, viewer, idempotency }) =>
      dispatcher.run(async (tx) => {
        const agreed = await plans.comeAlong(tx, viewer, params.playerId);
        return isRefusal(agreed) ? agreed : ({ status: 200, body: await viewOf(tx, agreed.ticket) } as const);
      }, idempotency),

    rejoin: ({ params, idempotency }) =>
      dispatcher.run(async (tx) => {
        const sent = await plans.rejoin(tx, params.playerId);
        return isRefusal(sent) ? sent : ({ status: 200, body: sent.placement } as const);
      }, idempotency),
  }) satisfies Partial<Operations>;
