// One server's own parties. The log says only which parties have changed, and we then read them. So changes that come
// close together are one message, and a slow client gets fewer messages rather than older ones.
import type { Response } from 'express';
import pMap from 'p-map';
import PQueue from 'p-queue';
import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import { partiesByIds, partyIdsOn } from '../../actors/queries/parties.ts';
import { HOLDS_OF, type ServerChanges, serversOf } from '../../actors/records/server-index.ts';
import { locatedPartyView } from '../../actors/records/views.ts';
import { Outage } from '../../infra/errors.ts';
import type { Entry } from '../../infra/event-log.ts';
import type { Logger } from '../../infra/logger.ts';
import { foldServer } from '../../machines/game-server/schema.ts';
import type { Viewer } from '../../machines/hiding/viewer.ts';
import { oncePerPage } from './feeds.ts';
import { ServerHolds } from './server-holds.ts';
import type { Stream } from './stream.ts';
import type { Streams } from './streams.ts';

const PARTIES_PER_READ = 250;

export interface ServerStreamParts {
  readonly dispatcher: Dispatcher;
  readonly streams: Streams;
  readonly logger: Logger;
}

/** Sorts a page by server once, so that a stream's cost goes by its own players and not by the network's. */
const changesIn = oncePerPage((page: readonly Entry[]) => {
  const byServer = new Map<string, string[]>();
  for (const [server, ids] of page.flatMap(({ servers }): ServerChanges => (servers ? JSON.parse(servers) : [])))
    byServer.set(server, [...(byServer.get(server) ?? []), ...ids]);
  return byServer;
});

const withoutVersion = (json: string | undefined) => json?.replace(/"version":\d+/, '');

export async function streamServerParties(
  { dispatcher, streams, logger }: ServerStreamParts,
  res: Response,
  { name, viewer, wantsChanges }: { name: string; viewer: Viewer; wantsChanges: boolean },
): Promise<undefined> {
  const server = foldServer(name);
  /** What the client has, as JSON. */
  const told = new Map<string, string>();
  const holds = new ServerHolds(dispatcher, server);
  const changed = new Set<string>();
  const turns = new PQueue({ concurrency: 1, autoStart: false });

  async function readParties(ids: string[]): Promise<Map<string, string>> {
    const batches = Array.from({ length: Math.ceil(ids.length / PARTIES_PER_READ) }, (_, i) => i * PARTIES_PER_READ);
    const read = (at: number) => dispatcher.run((tx) => partiesByIds(tx, viewer, ids.slice(at, at + PARTIES_PER_READ)));
    const seen = (await pMap(batches, read, { concurrency: 1 })).flat();
    return new Map(
      seen
        .filter((party) => serversOf(party, dispatcher.store.roughNow).has(server))
        .map((party) => [party.id, JSON.stringify(locatedPartyView(party))]),
    );
  }

  async function tellAll(stream: Stream): Promise<void> {
    const ids = await dispatcher.run((tx) => partyIdsOn(tx, server));
    for (const [id, json] of await readParties(ids)) told.set(id, json);
    await holds.read();
    stream.tell('snapshot', `{"parties":[${[...told.values()].join()}],"holds":${JSON.stringify(holds.all)}}`);
  }

  async function tellChanges(stream: Stream): Promise<void> {
    await stream.drained();
    const ids = [...changed].filter((id) => !id.startsWith(HOLDS_OF));
    const arenaIds = [...changed].filter((id) => id.startsWith(HOLDS_OF)).map((id) => id.slice(HOLDS_OF.length));
    changed.clear();
    const news = arenaIds.length > 0 && (await holds.read(arenaIds));
    if (news && wantsChanges) stream.tell('held', JSON.stringify(news));
    else if (news) stream.tell('holds', JSON.stringify({ holds: holds.all }));
    const parties = await readParties(ids);
    for (const id of ids) {
      const json = parties.get(id);
      // What a hidden member does changes only the version, and sending that would give them away.
      if (withoutVersion(json) === withoutVersion(told.get(id))) continue;
      if (json) told.set(id, json);
      else told.delete(id);
      stream.tell(json ? 'party' : 'gone', json ?? JSON.stringify({ partyId: id }));
    }
  }

  // Watch the log before the first read, so that no change falls between the two.
  const stream = await streams.watch(res, (page) => {
    for (const id of changesIn(page).get(server) ?? []) changed.add(id);
    if (changed.size > 0 && turns.size === 0) inTurn(tellChanges);
  });

  function inTurn(tell: (stream: Stream) => Promise<void>, priority = 0): void {
    turns
      .add(async () => stream && !stream.isEnded && tell(stream), { priority })
      .catch((err) => {
        if (!(err instanceof Outage)) logger.error({ err, server }, "A server's parties could not be read");
        stream?.end('outage');
      });
  }
  inTurn(tellAll, 1);
  turns.start();
}
