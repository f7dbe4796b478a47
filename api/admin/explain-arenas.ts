// Arenas and game servers in words.
import type { Transaction } from '../../actors/dispatch/transaction.ts';
import { MOST_NAMED_IN_AN_ARENA, namesIn, type ServersArena } from '../../actors/queries/arenas.ts';
import type { DeadServer } from '../../actors/records/dead-servers.ts';
import { isAwaited } from '../../machines/game-server/holds.ts';
import type { GameServer } from '../../machines/game-server/schema.ts';
import { isPrivate, takenSeats } from '../../machines/game-server/seats.ts';
import { statusOf, takesPlacements } from '../../machines/game-server/skipping.ts';
import { roomIn, teamsIn } from '../../machines/game-server/teams.ts';
import { outlooksBySize } from '../../machines/queue/outlook.ts';
import { gameLink, joinedBy, type Link, searchLink, type Table } from './tables.ts';

/** A share of the proxy timeout. Three heartbeats fit into a timeout, so by then one is missing. */
const SILENT_FROM = 0.5;

export const silenceSince = (seenAt: number, now: number, timeoutMs: number) => ({
  silentMs: now - seenAt,
  isSilent: now - seenAt > SILENT_FROM * timeoutMs,
});

/** What the template `servers` draws. */
export const serverRow = (server: GameServer, now: number, timeoutMs: number) => ({
  name: server.name,
  status: statusOf(server),
  isDrained: server.isDrained === true,
  held: server.holds.filter(isAwaited).length,
  ...silenceSince((server.lease?.until ?? 0) - timeoutMs, now, timeoutMs),
});

export const explainDeath = ({ name, arenas, games }: DeadServer): string =>
  `Game server ${name} fell silent, and counts as dead. Arenas lost with it: ${arenas}${games.length > 0 ? `, of ${games.join(', ')}` : ''}.`;

/** One line for each team, and one for the players whose team is not known. */
function playersIn({ server, arena }: ServersArena, names: Map<string, string>): (string | Link)[] {
  const [taken, teams] = [[...takenSeats(server, arena)], teamsIn(server, arena)];
  const byTeam = new Map<number, (string | Link)[][]>();
  for (const id of taken.slice(-MOST_NAMED_IN_AN_ARENA)) {
    const [team, link] = [teams.get(id) ?? Number.POSITIVE_INFINITY, searchLink(names.get(id) ?? id.slice(0, 8), id)];
    byTeam.set(team, [...(byTeam.get(team) ?? []), arena.playerIds.includes(id) ? [link] : [link, ' (held)']]);
  }
  const labelOf = (team: number) => (Number.isFinite(team) ? `Team ${team}: ` : arena.teamSize ? 'No team yet: ' : '');
  const lines = [...byTeam]
    .sort(([a], [b]) => a - b)
    .map(([team, players]) => [labelOf(team), ...joinedBy(', ', players)]);
  const unnamed = taken.length - MOST_NAMED_IN_AN_ARENA;
  return joinedBy('\n', unnamed > 0 ? [...lines, [`and ${unnamed} more`]] : lines);
}

function arenaRow(each: ServersArena, names: Map<string, string>) {
  const { server, arena } = each;
  const [room, isOffered] = [roomIn(server, arena), takesPlacements(server)];
  const held = takenSeats(server, arena).size - new Set(arena.playerIds).size;
  const largest = outlooksBySize([room], isOffered ? [room] : [], []).findLast(({ outlook }) => outlook === 'seats');
  const state = [
    arena.state,
    isPrivate(server, arena) && 'private',
    arena.dropIn && 'drop-in',
    !isOffered && `server ${statusOf(server)}`,
  ];
  return [
    [`${arena.id} on `, searchLink(server.name)],
    gameLink(arena.game),
    state.filter(Boolean).join(', '),
    `${arena.seats}${arena.teamSize ? ` in teams of ${arena.teamSize}` : ''}: ${arena.playerIds.length} taken, ${held} held`,
    largest?.to ?? 'none',
    playersIn(each, names),
  ];
}

export async function arenasTable(tx: Transaction, arenas: readonly ServersArena[]): Promise<Table> {
  const names = await namesIn(tx, arenas);
  return [
    ['Arena', 'Game', 'State', 'Seats', 'Largest party that fits', 'Players'],
    ...arenas.map((each) => arenaRow(each, names)),
  ];
}
