// How a game server is stored: a record with its lease, a hash of its arenas, and a hash of each arena's holds.
import { z } from 'zod';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { isCurrent } from '../../machines/game-server/holds.ts';
import type { Arena, GameServer, Hold, ServerRecord } from '../../machines/game-server/schema.ts';
import { arenaSchema, foldServer, holdSchema, serverSchema, unreported } from '../../machines/game-server/schema.ts';
import { isSameData, merged } from '../../machines/immutable.ts';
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

/** What a hash holds, before it is encoded. */
type Fields<T> = Map<string, T>;

const arenasOf = ({ arenas }: GameServer): Fields<Arena> => new Map(arenas.map((arena) => [arena.id, arena]));

function holdsOf({ holds, formerHolds = [] }: StoredServer): Fields<{ holds: Hold[] }> {
  const byArena = new Map<string, { holds: Hold[] }>();
  for (const hold of holds.filter((each) => !formerHolds.includes(each)))
    if (!byArena.get(hold.arenaId)?.holds.push(hold)) byArena.set(hold.arenaId, { holds: [hold] });
  return byArena;
}

const currentHoldsOf = ({ holds }: GameServer): Fields<Hold> =>
  new Map(holds.filter(isCurrent).map((hold) => [hold.playerId, hold]));

/** The fields that differ, each with its new value, or with none if it is gone. */
function changedFields<T>({ before, after }: Change<StoredServer>, fieldsOf: (server: StoredServer) => Fields<T>) {
  const [was, is] = [fieldsOf(before), fieldsOf(after)];
  const changed: [field: string, value?: T][] = [...is].filter(([field, value]) => !isSameData(was.get(field), value));
  for (const field of was.keys()) if (!is.has(field)) changed.push([field]);
  return changed;
}

const hashWrites = <T>(key: string, changed: [field: string, value?: T][], { encode }: Format<T>): Op[] =>
  changed.map(([field, value]) => (value ? ['HSET', key, field, encode(value)] : ['HDEL', key, field]));

export const arenasWithChangedHolds = (change: Change<StoredServer>): string[] =>
  change.before.holds === change.after.holds ? [] : changedFields(change, holdsOf).map(([arenaId]) => arenaId);

/** Every arena whose holds have changed must be loaded. */
export function serverWrites(change: Change<StoredServer>, keys: Keys) {
  const { id: name, after } = change;
  const [key, { arenas, holds, ...record }] = [keys.gameServer(name), after];
  const expiry = record.lease ? [] : ['PX', WITHDRAWAL_KEPT_MS];
  const isKept = record.lease || record.withdrawnSequence !== undefined || record.waitingRooms;
  // The holds go after the arenas, or a torn commit could end a hold without seating its player.
  const writes: Op[] = [
    ...hashWrites(keys.arenas(name), changedFields(change, arenasOf), arenaFormat),
    ...hashWrites(keys.holds(name), changedFields(change, holdsOf), holdsFormat),
    isKept ? ['SET', key, serverFormat.encode(record), ...expiry] : ['DEL', key],
  ];
  const links: Op[] = [];
  const linkTo = (hold: Hold) => holdLinkFormat.encode(merged(hold, { server: foldServer(name), playerId: undefined }));
  for (const [id, hold] of changedFields(change, currentHoldsOf))
    if (hold) links.push(['HSET', keys.player(id), FIELD.hold, linkTo(hold)]);
    else writes.push(unlink(keys, id, FIELD.hold));
  return { writes, links };
}
