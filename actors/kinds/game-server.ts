// A game server is a record with its lease and its held seats, and a hash of arenas, which are its parts.
import { hash } from 'node:crypto';
import type { Op } from '../../infra/store/ops.ts';
import type { DueTimer } from '../../infra/timers.ts';
import { catchUpServer } from '../../machines/game-server/changes.ts';
import type { Arena, GameServer, ServerRecord } from '../../machines/game-server/schema.ts';
import { arenaSchema, foldServer, serverSchema, unreported } from '../../machines/game-server/schema.ts';
import { listedArenaIn, listingEntries, seatEntries } from '../records/arena-index.ts';
import { recordFormat } from '../records/formats.ts';
import { none, type RecordId, type RecordKind } from '../records/kind.ts';
import { mapRead, type Read, readHash, readStored } from '../records/reads.ts';
import { HOLDS } from '../records/server-index.ts';
import { FIELD, holdLinkFormat, unlink } from './player.ts';

const serverFormat = recordFormat<ServerRecord>(serverSchema, []);
const arenaFormat = recordFormat<Arena>(arenaSchema, []);

function read({ id: name, parts }: RecordId): Read<GameServer> {
  const record = readStored((keys) => ['GET', keys.gameServer(name)], serverFormat);
  const decodeAll = (hash: Map<string, string>, key: string) =>
    [...hash.values()].map((it) => arenaFormat.decode(key, it));
  const arenas = parts
    ? parts.map((id) => readStored((keys) => ['HGET', keys.arenas(name), id], arenaFormat))
    : readHash((keys) => keys.arenas(name), decodeAll);
  return mapRead([record, arenas], ([stored = unreported(name), found]) => ({
    ...stored,
    arenas: found.flatMap((it) => it ?? []),
  }));
}

const linksOf = ({ name, holds }: ServerRecord) =>
  new Map(
    holds.map(({ playerId, ...hold }) => [playerId, holdLinkFormat.encode({ server: foldServer(name), ...hold })]),
  );

const missing = 'has an arena that is missing from an index';

export const GAME_SERVER: RecordKind<'gameServer', GameServer> = {
  name: 'gameServer',
  noun: 'game server',
  order: 3,
  lockKey: (keys, name) => keys.serverLock(name),
  read,
  catchUp: (stored, { now, rules }) => ({ record: catchUpServer(stored, now, rules.proxyTimeoutMs), events: [] }),

  /** One timer for the lease, which is postponed as long as reports come, and one for each placement's seats. */
  timers({ name, lease, holds }) {
    // Job ids may not hold every character that a name may.
    const digest = hash('sha256', foldServer(name)).slice(0, 16);
    const ends = [...new Set(holds.map(({ until }) => until))];
    const timers = ends.map((at): DueTimer => ({ timer: { kind: 'seat-hold', id: `${digest}_${at}` }, at }));
    if (lease) timers.push({ timer: { kind: 'game-server', id: `${digest}_lease_${lease.since}` }, at: lease.until });
    return timers;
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
    seated: { entries: seatEntries, ownerOf: (entry, id) => ({ id, parts: entry.split('\t').slice(-1) }), missing },
  },

  /** Every arena whose holds have changed must be loaded. */
  writes({ id: name, before, after: { arenas, ...record } }, { store: { keys } }) {
    const [key, arenasKey] = [keys.gameServer(name), keys.arenas(name)];
    const [writes, links]: [Op[], Op[]] = [[], []];
    const gone = new Map(before.arenas.map((arena) => [arena.id, arenaFormat.encode(arena)]));
    for (const arena of arenas) {
      const stored = arenaFormat.encode(arena);
      if (gone.get(arena.id) !== stored) writes.push(['HSET', arenasKey, arena.id, stored]);
      gone.delete(arena.id);
    }
    for (const id of gone.keys()) writes.push(['HDEL', arenasKey, id]);
    // After the arenas, or a torn commit could end a hold without seating its player.
    writes.push(record.lease || record.holds.length > 0 ? ['SET', key, serverFormat.encode(record)] : ['DEL', key]);

    const [was, is] = [linksOf(before), linksOf(record)];
    for (const id of was.keys()) if (!is.has(id)) writes.push(unlink(keys, id, FIELD.hold));
    for (const [id, link] of is) if (was.get(id) !== link) links.push(['HSET', keys.player(id), FIELD.hold, link]);
    return { writes, links };
  },

  isAsRead: none,
  grows: ({ before, after }) => !before.lease && after.lease !== undefined,
  entries: none,
  serversToTell: ({ id, before, after }) => (before.holds === after.holds ? [] : [[foldServer(id), HOLDS]]),
  faults: ({ name, lease, arenas }, keys) =>
    !lease && arenas.length > 0 ? [['offers arenas, and has no lease', ['DEL', keys.arenas(name)]]] : [],
};
