// How a game server is stored: a record with its lease, a hash of its arenas, and a hash of each arena's holds.
import { z } from 'zod';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { isCurrent } from '../../machines/game-server/holds.ts';
import type { Arena, GameServer, Hold, ServerRecord } from '../../machines/game-server/schema.ts';
import { arenaSchema, foldServer, holdSchema, serverSchema, unreported } from '../../machines/game-server/schema.ts';
import { withFormerHolds } from '../records/format-1-servers.ts';
import { type Format, recordFormat } from '../records/formats.ts';
import type { Change, RecordId } from '../records/kind.ts';
import { mapRead, type Read, readHash, readStored } from '../records/reads.ts';
import { FIELD, holdLinkFormat, unlink } from './player.ts';

/** Longer than any client goes on retrying a report, and than players stay in a waiting room. */
const WITHDRAWAL_KEPT_MS = `${5 * 60_000}`;

type Former = { readonly formerHolds?: readonly Hold[] };
export type StoredServer = GameServer & Former;

const serverFormat = recordFormat<ServerRecord & Former>(
  serverSchema.extend({ formerHolds: z.array(holdSchema).optional() }),
  [withFormerHolds],
);
const arenaFormat = recordFormat<Arena>(arenaSchema, []);
const holdsFormat = recordFormat<{ holds: readonly Hold[] }>(z.object({ holds: z.array(holdSchema) }), []);

/** The values of a hash that has a field for each arena. */
function readParts<T>(kind: 'arenas' | 'holds', { id, parts }: RecordId, format: Format<T>): Read<T[]> {
  if (!parts)
    return readHash(
      (keys) => keys[kind](id),
      (hash, key) => [...hash.values()].map((it) => format.decode(key, it)),
    );
  const fields = parts.map((part) => readStored((keys) => ['HGET', keys[kind](id), part], format));
  return mapRead(fields, (found) => found.filter((it) => it !== undefined) as T[]);
}

export const readHolds = (id: string, parts?: readonly string[]): Read<Hold[]> =>
  mapRead(readParts('holds', { id, parts }, holdsFormat), (found) => found.flatMap(({ holds }) => holds));

export function readServer({ id, parts }: RecordId): Read<StoredServer> {
  const record = readStored((keys) => ['GET', keys.gameServer(id)], serverFormat);
  const reads = [record, readParts('arenas', { id, parts }, arenaFormat), readHolds(id, parts)] as const;
  return mapRead(reads, ([stored, arenas, holds]) => ({
    ...(stored ?? unreported(id)),
    arenas,
    holds: [...(stored?.formerHolds ?? []), ...holds],
  }));
}

/** Leaves out the arenas that `other` has too, since they need no write. */
function storedArenas({ arenas }: GameServer, other: GameServer): Map<string, string> {
  const shared = new Set(other.arenas);
  return new Map(arenas.filter((arena) => !shared.has(arena)).map((arena) => [arena.id, arenaFormat.encode(arena)]));
}

function storedHolds({ holds, formerHolds = [] }: StoredServer): Map<string, string> {
  const byArena = new Map<string, Hold[]>();
  for (const hold of holds.filter((each) => !formerHolds.includes(each)))
    if (!byArena.get(hold.arenaId)?.push(hold)) byArena.set(hold.arenaId, [hold]);
  return new Map([...byArena].map(([arenaId, own]) => [arenaId, holdsFormat.encode({ holds: own })]));
}

const storedLinks = ({ name, holds }: GameServer) =>
  new Map(
    holds
      .filter(isCurrent)
      .map(({ playerId, ...hold }) => [playerId, holdLinkFormat.encode({ server: foldServer(name), ...hold })]),
  );

/** The fields that differ, each with its new value, or with none if it is gone. */
function changedFields(was: Map<string, string>, is: Map<string, string>): [field: string, value?: string][] {
  const gone = [...was.keys()].filter((field) => !is.has(field)).map((field): [string] => [field]);
  return [...[...is].filter(([field, value]) => was.get(field) !== value), ...gone];
}

const hashWrites = (key: string, was: Map<string, string>, is: Map<string, string>): Op[] =>
  changedFields(was, is).map(([field, value]) => (value ? ['HSET', key, field, value] : ['HDEL', key, field]));

export const arenasWithChangedHolds = ({ before, after }: Change<StoredServer>): string[] =>
  before.holds === after.holds
    ? []
    : changedFields(storedHolds(before), storedHolds(after)).map(([arenaId]) => arenaId);

/** Every arena whose holds have changed must be loaded. */
export function serverWrites({ id: name, before, after }: Change<StoredServer>, keys: Keys) {
  const [key, { arenas, holds, ...record }] = [keys.gameServer(name), after];
  const expiry = record.lease ? [] : ['PX', WITHDRAWAL_KEPT_MS];
  const isKept = record.lease || record.withdrawnSequence !== undefined || record.waitingRooms;
  // The holds go after the arenas, or a torn commit could end a hold without seating its player.
  const writes: Op[] = [
    ...hashWrites(keys.arenas(name), storedArenas(before, after), storedArenas(after, before)),
    ...hashWrites(keys.holds(name), storedHolds(before), storedHolds(after)),
    isKept ? ['SET', key, serverFormat.encode(record), ...expiry] : ['DEL', key],
  ];
  const links: Op[] = [];
  for (const [id, link] of changedFields(storedLinks(before), storedLinks(after)))
    if (link) links.push(['HSET', keys.player(id), FIELD.hold, link]);
    else writes.push(unlink(keys, id, FIELD.hold));
  return { writes, links };
}
