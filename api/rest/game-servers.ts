// What game servers read and report.

import { reportArenas, setDrained, withdrawArenas } from '../../actors/plans/arena-reports.ts';
import { lookUp } from '../../actors/queries/lookup.ts';
import { locatedPartyView, type Schemas } from '../../actors/records/views.ts';
import type { ReportedArena } from '../../machines/game-server/arenas.ts';
import { faultsIn } from '../../machines/game-server/faults.ts';
import { invalid } from '../errors.ts';
import { type ServerStreamParts, streamServerParties } from '../streams/server-parties.ts';
import { noted, type Operations } from './operation.ts';

const MOST_LOOKED_UP = 1000;

/** Picks the fields that we know, since the arena is stored. */
const arenaIn = (arena: Schemas['Arena']): ReportedArena => ({
  id: arena.id,
  game: arena.game.toLowerCase(),
  seats: arena.seats,
  state: arena.state,
  playerIds: arena.playerIds,
  teamSize: arena.teamSize ?? undefined,
  maxPartySize: arena.maxPartySize ?? undefined,
  teams: arena.teams ?? undefined,
  dropIn: arena.dropIn || undefined,
  match: arena.match ?? undefined,
  rejoin: arena.rejoin ?? undefined,
});

export function gameServerRoutes(parts: ServerStreamParts) {
  const { dispatcher } = parts;
  return {
    async lookUpPlayers({ body, viewer }) {
      const [ids, names] = [body.ids ?? [], body.names ?? []];
      if (ids.length + names.length > MOST_LOOKED_UP)
        return invalid([{ field: 'body', message: `must not have more than ${MOST_LOOKED_UP} ids and names` }]);
      const { players, parties } = await dispatcher.run((tx) => lookUp(tx, viewer, ids, names));
      return { status: 200, body: { players, parties: parties.map(locatedPartyView) } };
    },

    streamServerParties: ({ params, query, res, viewer }) =>
      streamServerParties(parts, res, { name: params.server, viewer, wantsChanges: query().holds === 'changes' }),

    async reportArenas({ params, body }) {
      const report = {
        name: params.server,
        arenas: body.arenas.map(arenaIn),
        sequence: body.sequence ?? undefined,
        runId: body.runId ?? undefined,
      };
      const faults = [...faultsIn(report, dispatcher.rules)];
      return faults.length > 0 ? invalid(faults) : reportArenas(dispatcher, report).then(noted);
    },

    async withdrawArenas({ params: { server: name }, query }) {
      const sequence = query().sequence === undefined ? undefined : Number(query().sequence);
      const faults = [...faultsIn({ name, arenas: [], sequence }, dispatcher.rules)];
      return faults.length > 0 ? invalid(faults) : withdrawArenas(dispatcher, name, sequence).then(noted);
    },

    drainServer: async ({ params }) =>
      (await setDrained(dispatcher, params.server, true)) ? noted() : { refused: 'server-not-found' },

    undrainServer: ({ params }) => setDrained(dispatcher, params.server, false).then(noted),
  } satisfies Partial<Operations>;
}
