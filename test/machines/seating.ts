// Many parties on game servers that are kept in memory. given.ts has only one party, with all of its rules.
import fc from 'fast-check';
import { chooseArena } from '../../machines/game-server/placement.ts';
import { reported } from '../../machines/game-server/reports.ts';
import { unreported } from '../../machines/game-server/schema.ts';
import { afterSeatEffect } from '../../machines/game-server/seat-effects.ts';

const LEASE_MS = 45_000;

/** `report` has the `arenas`, and may have a `runId`. */
export const afterReport = (server, report, now = 0) =>
  reported(server, { name: server.name, ...report }, now, LEASE_MS);

export const serverNamed = (name, ...arenas) => afterReport(unreported(name), { arenas });
export const serverWith = (...arenas) => serverNamed('bw-1', ...arenas);

export const idsFor = (name, size) => Array.from({ length: size }, (_, i) => `${name}-${i}`);

/**
 * Holds seats for a party. Gives the `servers` afterwards, and the party's `arenaId` and `teams` if it was placed.
 * `ahead` are the earlier tickets, and the other `terms` are those of a placement.
 */
export function place(servers, ids, { ahead = [], ...terms } = {}) {
  const placement = { actorId: ids[0], game: 'bedwars', tries: 1, refusedBy: [], ...terms };
  const isListed = (id) => (server) => server.arenas.some(({ playerIds }) => playerIds.includes(id));
  const players = ids.map((id) => ({ id, server: servers.find(isListed(id))?.name ?? 'lobby-1', via: [] }));
  const chosen = chooseArena({ servers, ahead }, placement, players);
  if (!chosen) return { servers };
  const effect = { type: 'holdSeats', place: chosen.place, players, placement };
  const after = servers.map((server) => afterSeatEffect(server, effect, 0));
  const holds = after.flatMap((server) => server.holds);
  const teams = ids.map((id) => holds.findLast(({ playerId }) => playerId === id).team);
  return { servers: after, arenaId: chosen.place.arenaId, teams };
}

/** Places parties of these sizes one after the other, and gives the result of each. */
export function placeAll(start, sizes) {
  let servers = start;
  return sizes.map((size, i) => {
    const placed = place(servers, idsFor(`party${i}`, size));
    servers = placed.servers;
    return placed;
  });
}

/** Up to four teams of up to four, or as many seats without teams. */
export const anyShape = fc
  .record({
    teams: fc.integer({ min: 1, max: 4 }),
    teamSize: fc.integer({ min: 1, max: 4 }),
    hasTeams: fc.nat(3).map(Boolean),
    maxPartySize: fc.option(fc.integer({ min: 1, max: 8 }), { nil: undefined, freq: 2 }),
  })
  .map(({ teams, teamSize, hasTeams, maxPartySize }) => ({
    seats: teams * teamSize,
    teamSize: hasTeams ? teamSize : undefined,
    maxPartySize,
  }));
