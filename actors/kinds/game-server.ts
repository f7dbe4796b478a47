// A game server is a record with its lease, a hash of its arenas, and a hash of each arena's holds. The arenas are its parts.
import { hash } from 'node:crypto';
import { z } from 'zod';
import type { Op } from '../../infra/store/ops.ts';
import type { DueTimer, TimerKind } from '../../infra/timers.ts';
import { catchUpServer } from '../../machines/game-server/deadlines.ts';
import { deadlineOf, isCurrent, unusedSince } from '../../machines/game-server/holds.ts';
import type { Arena, GameServer, Hold, ServerRecord } from '../../machines/game-server/schema.ts';
import { arenaSchema, foldServer, holdSchema, serverSchema, unreported } from '../../machines/game-server/schema.ts';
import { statusOf } from '../../machines/game-server/skipping.ts';
import { listedArenaIn, listingEntries, roomEntries, seatEntries } from '../records/arena-index.ts';
import { withFormerHolds } from '../records/format-1-servers.ts';
import { type Format, recordFormat } from '../records/formats.ts';
import { IN_LIST_OF_ALL, none, type RecordId, type RecordKind } from '../records/kind.ts';
import { playerEntry } from '../records/log-entries.ts';
import { mapRead, type Read, readHash, readStored } from '../records/reads.ts';
import { HOLDS_OF } from '../records/server-index.ts';
import { FIELD, holdLinkFormat, PLAYER, unlink } from './player.ts';

/** Longer than any client goes on retrying a report. */
const WITHDRAWAL_KEPT_MS = `${5 * 60_000}`;

type Former = { readonly formerHolds?: readonly Hold[] };
type StoredServer = GameServer & Former;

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

function read({ id, parts }: RecordId): Read<StoredServer> {
  const record = readStored((keys) => ['GET', keys.gameServer(id)], serverFormat);
  const reads = [record, readParts('arenas', { id, parts }, arenaFormat), readHolds(id, parts)] as const;
  return mapRead(reads, ([stored, arenas, holds]) => ({
    ...(stored ?? unreported(id)),
    arenas,
    holds: [...(stored?.formerHolds ?? []), ...holds],
  }));
}

const storedArenas = ({ arenas }: GameServer) => new Map(arenas.map((arena) => [arena.id, arenaFormat.encode(arena)]));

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

const missing = 'has an arena that is missing from an index';
const arenaInLastField = (entry: string, id: string) => ({ id, parts: entry.split('\t').slice(-1) });

export const GAME_SERVER: RecordKind<'gameServer', StoredServer> = {
  name: 'gameServer',
  noun: 'game server',
  order: 3,
  lockKey: (keys, name) => keys.serverLock(name),
  read,
  catchUp: (stored, { now, rules }) => ({
    record: catchUpServer(
      stored.formerHolds ? ({ ...stored, formerHolds: undefined } as GameServer) : stored,
      now,
      rules.proxyTimeoutMs,
    ),
    events: [],
  }),

  /** One timer for the lease, which is postponed as long as reports come, one for a pause, and one for each placement. */
  timers({ name, lease, refusals, holds }) {
    const timers = new Map<string, DueTimer>();
    function add(kind: TimerKind, subject: string, suffix: string, at: number | undefined): void {
      // Job ids may not hold every character that a name may.
      const id = `${hash('sha256', subject).slice(0, 16)}_${suffix}`;
      if (at !== undefined) timers.set(id, { timer: { kind, id }, at });
    }
    const server = foldServer(name);
    for (const hold of holds) add('seat-hold', `${server}\t${hold.arenaId}`, `${deadlineOf(hold)}`, deadlineOf(hold));
    add('game-server', server, `lease_${lease?.since}`, lease?.until);
    add('game-server', server, `pause_${refusals?.skippedUntil}`, refusals?.skippedUntil);
    return [...timers.values()];
  },

  indexes: {
    game: {
      entries: listingEntries,
      ownerOf(entry) {
        const { server, arenaId } = listedArenaIn(entry.split('\t'));
        return { id: server, parts: [arenaId] };
      },
      missing,
    },
    seated: { entries: seatEntries, ownerOf: arenaInLastField, isSame: (a, b) => a.arenas === b.arenas, missing },
    rooms: {
      entries: (server, keys) => (server.formerHolds ? [] : roomEntries(server, keys)),
      ownerOf: arenaInLastField,
      missing,
    },
    gameServers: {
      entries: (server, keys) =>
        server.lease && !server.formerHolds
          ? [[keys.gameServers, `${statusOf(server)}\t${encodeURIComponent(foldServer(server.name))}`]]
          : [],
      ownerOf: (entry) => ({ id: decodeURIComponent(entry.slice(entry.indexOf('\t') + 1)), parts: [] }),
      ...IN_LIST_OF_ALL,
    },
  },

  /** Every arena whose holds have changed must be loaded. */
  writes({ id: name, before, after }, { store: { keys } }) {
    const [key, { arenas, holds, ...record }] = [keys.gameServer(name), after];
    const expiry = record.lease ? [] : ['PX', WITHDRAWAL_KEPT_MS];
    const isKept = record.lease || record.withdrawnSequence !== undefined;
    // The holds go after the arenas, or a torn commit could end a hold without seating its player.
    const writes: Op[] = [
      ...hashWrites(keys.arenas(name), storedArenas(before), storedArenas(after)),
      ...hashWrites(keys.holds(name), storedHolds(before), storedHolds(after)),
      isKept ? ['SET', key, serverFormat.encode(record), ...expiry] : ['DEL', key],
    ];
    const links: Op[] = [];
    for (const [id, link] of changedFields(storedLinks(before), storedLinks(after)))
      if (link) links.push(['HSET', keys.player(id), FIELD.hold, link]);
      else writes.push(unlink(keys, id, FIELD.hold));
    return { writes, links };
  },

  isAsRead: none,
  grows: ({ before, after }) => !before.lease && after.lease !== undefined,
  async entries(changes, context) {
    const unused = changes.flatMap(({ before, after, now }) =>
      unusedSince(before, after).map((id) => ({ id, server: after.name, now })),
    );
    if (unused.length === 0) return [];
    const ids = unused.map(({ id }) => id);
    const players = await context.peek(PLAYER, ids);
    return unused.flatMap(({ id, server, now }) => {
      const presence = players.get(id)?.presence;
      return presence ? [playerEntry(id, presence, { type: 'player.seat-unused', payload: { server } }, now)] : [];
    });
  },
  serversToTell: ({ id, before, after }) =>
    before.holds === after.holds
      ? []
      : changedFields(storedHolds(before), storedHolds(after)).map(([arenaId]) => [foldServer(id), HOLDS_OF + arenaId]),
  faults: ({ name, lease, arenas }, keys) =>
    !lease && arenas.length > 0 ? [['offers arenas, and has no lease', ['DEL', keys.arenas(name)]]] : [],
};
