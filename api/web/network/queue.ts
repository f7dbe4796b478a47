// Asks the service who waits for the playground's game.
import type { Client } from '../../../clients/typescript/index.ts';
import type { PretendPlayer } from './pretend-player.ts';
import type { View } from './view.ts';

export const NO_QUEUE: View['queue'] = { tickets: [], arenasWanted: 0 };

export async function readQueue(
  client: Client,
  game: string,
  players: readonly PretendPlayer[],
): Promise<View['queue']> {
  const { waitingParties = 0, arenasWanted = 0 } = (await client.game(game)) ?? {};
  if (waitingParties === 0) return NO_QUEUE;
  const oneOfEachParty = new Map(players.map(({ id, party }) => [party?.id ?? id, id]));
  const found = await Promise.all([...oneOfEachParty.values()].map((id) => client.ticketOf(id)));
  const tickets = found.flatMap((ticket) => (ticket?.game === game && ticket.state !== 'called' ? ticket : []));
  return { tickets: tickets.sort((a, b) => a.position - b.position), arenasWanted };
}
