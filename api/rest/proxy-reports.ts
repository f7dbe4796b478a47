import type { RequestHandler } from 'express';
import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import * as plans from '../../actors/plans/party-plans.ts';
import type { Move, PlayerNews } from '../../actors/presence/batches.ts';
import type { Proxies } from '../../actors/presence/proxies.ts';
import type { Schemas } from '../../actors/records/views.ts';
import { lockTimeout } from '../../infra/store/locks.ts';
import type { Login } from '../../machines/player/presence.ts';
import { type Admission, OVERLOADED } from '../admission.ts';
import { sendProblem } from '../problems.ts';
import { isSnapshot } from './bodies.ts';
import { noted, type Operations } from './operation.ts';

// Java's generated clients send null for each field that is not set.
const loginOf = ({ name, connectionId, server, locale, permissions, prefix, hidden }: Schemas['Login']): Login => ({
  name,
  connectionId: connectionId ?? undefined,
  server: server ?? undefined,
  locale: locale ?? undefined,
  permissions: permissions ?? undefined,
  prefix: prefix ?? undefined,
  hidden: hidden ?? undefined,
});

const moveOf = ({ server, connectionId, afterKick }: Schemas['Move']): Move => ({
  server,
  connectionId: connectionId ?? undefined,
  isByChoice: !afterKick,
});

function newsOf(proxyId: string, { id: playerId, login, move, disconnect }: Schemas['BatchEntry']): PlayerNews {
  if (login) return { proxyId, playerId, login: loginOf(login) };
  if (move) return { proxyId, playerId, move: moveOf(move) };
  return { proxyId, playerId, connectionId: disconnect?.connectionId ?? undefined };
}

function faultIn(batch: Schemas['ReportBatch']): string | undefined {
  for (const [i, { id, login, move, disconnect }] of batch.entries()) {
    if ([login, move, disconnect].filter(Boolean).length !== 1)
      return `The entry on the player ${id} must have exactly one of login, move and disconnect.`;
    if (batch.findIndex((entry) => entry.id === id) < i) return `The batch names the player ${id} twice.`;
  }
  return undefined;
}

export const resyncIfRefused =
  (admission: Admission, proxies: Proxies): RequestHandler =>
  (req, res, next) => {
    // A roster that will be refused is not worth parsing.
    if (!admission.hasRefused(req) && !(proxies.rosters.isFull && isSnapshot(req))) return next();
    const [, , , proxyId = ''] = req.path.split('/');
    proxies.resyncs.soon(decodeURIComponent(proxyId).slice(0, 64));
    sendProblem(req, res, OVERLOADED);
  };

export const proxyReports = (dispatcher: Dispatcher, proxies: Proxies) =>
  ({
    playerLogin: ({ params, body }) => proxies.login(params.proxyId, params.playerId, loginOf(body)).then(noted),
    playerDisconnect: ({ params, query }) =>
      proxies.disconnect(params.proxyId, params.playerId, query().connectionId ?? undefined).then(noted),
    replaceProxyPlayers: ({ params, body }) =>
      proxies.roster(params.proxyId, new Map(body.map((entry) => [entry.id, loginOf(entry)]))).then(noted),
    compareDigest: async ({ params, body }) => ({
      status: 200,
      body: { isSame: await proxies.isDigestSame(params.proxyId, body.digest) },
    }),
    proxyHeartbeat: ({ params }) => proxies.heartbeat(params.proxyId).then(noted),

    playerMoved: ({ params, body }) => proxies.moved(params.proxyId, params.playerId, moveOf(body)).then(noted),
    async reportBatch({ params: { proxyId }, body }) {
      const detail = faultIn(body);
      if (detail) return { refused: 'validation-failed', detail };
      const batch = body.map((entry) => newsOf(proxyId, entry));
      return proxies.batch(proxyId, batch).then(noted);
    },
    async playerMoveFailed({ params, req, body: { server, reason, detail, detailArguments } }) {
      const report = {
        type: 'moveFailed',
        actorId: params.playerId,
        server,
        failure: { reason, detail: detail ?? undefined, detailArguments: detailArguments ?? undefined },
      } as const;
      return dispatcher.run(async (tx) => {
        await plans.moveFailed(tx, params.proxyId, report);
        // Abort if the proxy has disconnected: it has retried elsewhere, and this copy could give back a later seat.
        if (!req.socket.writable) throw lockTimeout('The client has stopped waiting.');
        return noted();
      });
    },
  }) satisfies Partial<Operations>;
