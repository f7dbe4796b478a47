// What the search on /admin shows. One text may be the name of a player, a game, a game server and an arena at once.
import type { Request } from 'express';
import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import type { Transaction } from '../../actors/dispatch/transaction.ts';
import { arenasNamed, serverDeaths, serversNamed } from '../../actors/queries/arenas.ts';
import { gameByName } from '../../actors/queries/games.ts';
import { type Found, search } from '../../actors/queries/search.ts';
import { progressOf } from '../../actors/queries/tickets.ts';
import { timersOf, whereaboutsIn } from '../../actors/queries/whereabouts.ts';
import { UnreadableRecord } from '../../infra/errors.ts';
import { isSameServer } from '../../machines/game-server/schema.ts';
import type { Languages } from '../players/languages.ts';
import { arenasTable, explainDeath, serverRow } from './explain-arenas.ts';
import { explainPlayer } from './explain-player.ts';
import { explainTicket } from './explain-ticket.ts';
import { pagerOf } from './pager.ts';
import { membersTable, timersTable } from './party-card.ts';
import { gameLink } from './tables.ts';
import { whatIf } from './what-if.ts';

export const textIn = (req: Request, parameter: string): string => String(req.query[parameter] ?? '').trim();

/** Finds a player or a party. It writes nothing, and so works on a store that is over its limit. */
export async function find(dispatcher: Dispatcher, text: string): Promise<Found & { text: string; fault?: string }> {
  try {
    return { text, ...(text ? await dispatcher.rehearse((tx) => search(tx, text)) : {}) };
  } catch (error) {
    if (error instanceof UnreadableRecord) return { text, fault: error.message };
    throw error;
  }
}

async function aboutPlayers(tx: Transaction, { player, party, ticket }: Found) {
  const [whereabouts, timers] = party ? [await whereaboutsIn(tx, party), await timersOf(tx, party)] : [[], []];
  const progress = player && ticket && (await progressOf(tx, ticket));
  await tx.read([]);
  return {
    whereabouts,
    facts: player && [
      ...explainPlayer(player, party, tx.rules, tx.now),
      ...(progress ? [explainTicket(ticket, progress, player.id, tx.now)] : []),
    ],
    ticketGame: ticket && gameLink(ticket.game),
    members: party && membersTable(party, whereabouts, ticket, tx.now),
    timers: timersTable(timers, tx.now),
  };
}

async function aboutGames(tx: Transaction, text: string, pager: ReturnType<typeof pagerOf>) {
  const [game, [server], { arenas, total }, deaths] = await Promise.all([
    gameByName(tx, text.toLowerCase()),
    serversNamed(tx, [text]),
    arenasNamed(tx, text, pager.from),
    serverDeaths(tx),
  ]);
  const death = deaths.find(({ name, isDead }) => isDead && isSameServer(name, text));
  return {
    game: game && gameLink(game.game),
    server: server && serverRow(server, tx.now, tx.rules.proxyTimeoutMs),
    death: death && { at: death.at, text: explainDeath(death) },
    arenas: total > 0 ? await arenasTable(tx, arenas) : undefined,
    arenaPages: pager.linksFor(total),
  };
}

export async function searchResults(
  { dispatcher, languages }: { dispatcher: Dispatcher; languages: Languages },
  req: Request,
) {
  const [found, line] = [await find(dispatcher, textIn(req, 'q')), textIn(req, 'try')];
  if (!found.text) return found;
  const [players, games] = await Promise.all([
    dispatcher.rehearse((tx) => aboutPlayers(tx, found)),
    dispatcher.rehearse((tx) => aboutGames(tx, found.text, pagerOf(req, 'arenas'))),
  ]);
  const { player, party, ticket } = found;
  const answers = player && (await whatIf(dispatcher, languages, { ...players, player, party, ticket, line }));
  return {
    ...found,
    ...players,
    ...games,
    answers,
    line,
    isOfGames: Boolean(games.game ?? games.server ?? games.death ?? games.arenas),
  };
}
