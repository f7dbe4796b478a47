// What game servers read and report.

import { reportArenas, setDrained, withdrawArenas } from '../../actors/plans/arena-reports.ts';
import * as plans from '../../actors/plans/party-plans.ts';
import { games } from '../../actors/queries/games.ts';
import { lookUp } from '../../actors/queries/lookup.ts';
import { locatedPartyView } from '../../actors/records/views.ts';
import { faultsIn } from '../../machines/game-server/faults.ts';
import { isRefusal } from '../../machines/party/refusals.ts';
import { invalid } from '../errors.ts';
import { type ServerStreamParts, streamServerParties } from '../streams/server-parties.ts';
import { noted, type Operations } from './operation.ts';

const MOST_LOOKED_UP = 1000;

export function gameServerRoutes(parts: ServerStreamParts) {
  const { dispatcher } = parts;
  return {
    async lookUpPlayers({ body, viewer }) {
      const [ids, names] = [body.ids ?? [], body.names ?? []];
      if (ids.length + names.length > MOST_LOOKED_UP)
        return invalid([{ field: 'body', message: `must not have more than ${MOST_LOOKED_UP} ids and names` }]);
      const found = await dispatcher.run((tx) => lookUp(tx, viewer, ids, names));
      const players = found.players.map(({ hold, ...player }) => ({
        ...player,
        arena: hold?.arenaId,
        arenaServer: hold?.server,
      }));
      return { status: 200, body: { players, parties: found.parties.map(locatedPartyView) } };
    },

    streamServerParties: ({ params, query, res, viewer }) =>
      streamServerParties(parts, res, { name: params.server, viewer, wantsChanges: query().holds === 'changes' }),

    async reportArenas({ params, body }) {
      const arenas = body.arenas.map(({ id, game, seats, state, playerIds }) => ({
        id,
        game: game.toLowerCase(),
        seats,
        state,
        playerIds,
      }));
      const report = {
        name: params.server,
        arenas,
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

    listGames: async () => ({ status: 200, body: await dispatcher.run(games) }),

    play: ({ params, body, idempotency }) =>
      dispatcher.run(async (tx) => {
        const placed = await plans.play(tx, params.playerId, body.game);
        return isRefusal(placed) ? placed : ({ status: 200, body: placed.placement } as const);
      }, idempotency),
  } satisfies Partial<Operations>;
}
