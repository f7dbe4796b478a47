// /admin/game: why a game fills, or does not.
import type { RequestHandler } from 'express';
import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import type { Transaction } from '../../actors/dispatch/transaction.ts';
import * as queries from '../../actors/queries/arenas.ts';
import { gameByName } from '../../actors/queries/games.ts';
import type { Outlook } from '../../machines/queue/outlook.ts';
import { arenasTable, explainDeath, serverRow } from './explain-arenas.ts';
import { queueTable } from './explain-ticket.ts';
import { pagerOf } from './pager.ts';
import { render } from './render.ts';

const OUTLOOKS: Record<Outlook, string> = {
  seats: 'Gets seats at once.',
  'others-are-first': 'Waits: there is room, but earlier tickets come first.',
  'no-room': 'Waits: no open arena has room for the whole party.',
  'party-too-large': 'Is refused: no arena takes a party of this size. Waiting does not help.',
};

const sizesOf = ({ from, to }: { from: number; to: number }) =>
  from === to ? `${from}` : Number.isFinite(to) ? `${from} to ${to}` : `${from} or more`;

async function gameView(tx: Transaction, game: string, ticketsFrom: number, arenasFrom: number) {
  const [summary, outlooks, tickets, arenas, troubled, deaths] = await Promise.all([
    gameByName(tx, game),
    queries.outlooksOfGame(tx, game),
    queries.ticketsOfGame(tx, game, ticketsFrom),
    queries.arenasOfGame(tx, game, arenasFrom),
    queries.serversThatAre(tx, queries.TROUBLED),
    queries.serverDeaths(tx),
  ]);
  return {
    summary,
    now: tx.now,
    largest: outlooks.findLast(({ outlook }) => outlook === 'seats')?.to,
    outlooks: [
      ['A party of', 'If it asked to play now'],
      ...outlooks.map((each) => [sizesOf(each), OUTLOOKS[each.outlook]]),
    ],
    queue: queueTable(tickets, tx.now),
    arenas: await arenasTable(tx, arenas),
    servers: troubled
      .filter((server) => server.arenas.some((arena) => arena.game === game))
      .map((server) => serverRow(server, tx.now, tx.rules.proxyTimeoutMs)),
    deaths: deaths
      .filter(({ isDead, games }) => isDead && games.includes(game))
      .map((death) => ({ at: death.at, text: explainDeath(death) })),
  };
}

export const gamePage =
  (dispatcher: Dispatcher): RequestHandler =>
  async (req, res) => {
    const game = String(req.query.name ?? '')
      .trim()
      .toLowerCase();
    const [tickets, arenas] = [pagerOf(req, 'tickets'), pagerOf(req, 'arenas')];
    const view = await dispatcher.rehearse((tx) => gameView(tx, game, tickets.from, arenas.from));
    await render(res.status(view.summary ? 200 : 404), 'game', {
      ...view,
      game,
      ticketPages: tickets.linksFor(view.summary?.waitingParties ?? 0),
      arenaPages: arenas.linksFor(view.summary?.arenas ?? 0),
    });
  };
