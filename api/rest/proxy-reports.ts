import type { Proxies } from '../../actors/proxies.ts';
import type { Schemas } from '../../actors/views.ts';
import type { Login } from '../../machines/presence.ts';
import type { Operations } from './operation.ts';

const noted = () => ({ status: 204 }) as const;

const loginOf = ({ name, connectionId }: Schemas['Login']): Login => ({
  name,
  connectionId: connectionId ?? undefined,
});

export const proxyReports = (proxies: Proxies) =>
  ({
    playerLogin: ({ params, body }) => proxies.login(params.proxyId, params.playerId, loginOf(body)).then(noted),
    playerDisconnect: ({ params, query }) =>
      proxies.disconnect(params.proxyId, params.playerId, query().connectionId ?? undefined).then(noted),
    replaceProxyPlayers: ({ params, body }) =>
      proxies
        .snapshot(params.proxyId, new Map(body.map((entry) => [entry.id.toLowerCase(), loginOf(entry)])))
        .then(noted),
    proxyHeartbeat: ({ params }) => proxies.heartbeat(params.proxyId).then(noted),
  }) satisfies Partial<Operations>;
