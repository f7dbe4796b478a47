// A game server has a lease, arenas and held seats. Its arenas, each with its holds, are parts that can be loaded alone.
import { hash } from 'node:crypto';
import type { DueTimer, TimerKind } from '../../infra/timer-kinds.ts';
import { catchUpServer } from '../../machines/game-server/deadlines.ts';
import { deadlineOf, unusedSince } from '../../machines/game-server/holds.ts';
import { type ArenaPlace, foldServer, type GameServer } from '../../machines/game-server/schema.ts';
import { statusOf, takesPlacements } from '../../machines/game-server/skipping.ts';
import {
  idEntries,
  listingEntries,
  occupancyEntries,
  placeIn,
  placeInIdEntry,
  roomEntries,
  seatEntries,
} from '../records/arena-index.ts';
import { IN_LIST_OF_ALL, none, type RecordKind } from '../records/kind.ts';
import { playersEntry } from '../records/log-entries.ts';
import { HOLDS_OF } from '../records/server-index.ts';
import { arenasWithChangedHolds, readServer, type StoredServer, serverWrites } from './game-server-storage.ts';
import { PLAYER } from './player.ts';

const missing = 'has an arena that is missing from an index';
const arenaInLastField = (entry: string, id: string) => ({ id, parts: entry.split('\t').slice(-1) });

const partAt = ({ server, arenaId }: ArenaPlace) => ({ id: server, parts: [arenaId] });
const arenaInLastFields = (entry: string) => partAt(placeIn(entry.split('\t')));

const isSilent = ({ lease }: StoredServer) => lease?.isSilent;
const hasSameArenas = (a: StoredServer, b: StoredServer) => a.arenas === b.arenas && a.formerHolds === b.formerHolds;
const hasSameRoom = (a: StoredServer, b: StoredServer) => hasSameArenas(a, b) && a.holds === b.holds;

export const GAME_SERVER: RecordKind<'gameServer', StoredServer> = {
  name: 'gameServer',
  noun: 'game server',
  order: 3,
  lockKey: (keys, name) => keys.serverLock(name),
  read: readServer,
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
      if (at === undefined) return;
      // Job ids may not hold every character that a name may.
      const id = `${hash('sha256', subject).slice(0, 16)}_${suffix}`;
      timers.set(id, { timer: { kind, id }, at });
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
      ownerOf: arenaInLastFields,
      isSame: (a, b) => hasSameRoom(a, b) && isSilent(a) === isSilent(b) && takesPlacements(a) === takesPlacements(b),
      missing,
    },
    occupancy: {
      entries: (server, keys) => (server.formerHolds ? [] : occupancyEntries(server, keys)),
      ownerOf: arenaInLastFields,
      isSame: (a, b) => hasSameArenas(a, b) && isSilent(a) === isSilent(b),
      missing,
    },
    seated: { entries: seatEntries, ownerOf: arenaInLastField, isSame: hasSameArenas, missing },
    rooms: {
      entries: (server, keys) => (server.formerHolds ? [] : roomEntries(server, keys)),
      ownerOf: arenaInLastField,
      isSame: hasSameRoom,
      missing,
    },
    arenaIds: {
      entries: (server, keys) => (server.formerHolds ? [] : idEntries(server, keys)),
      ownerOf: (entry) => partAt(placeInIdEntry(entry.split('\t'))),
      isSame: hasSameArenas,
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

  writes: (change, { store }) => serverWrites(change, store.keys),
  isAsRead: none,
  grows: ({ before, after }) => !before.lease && after.lease !== undefined,
  async entries(changes, context) {
    const unused = changes.flatMap(({ before, after, now }) =>
      unusedSince(before, after).map((id) => ({ id, server: after.name, now })),
    );
    if (unused.length === 0) return [];
    const ids = unused.map(({ id }) => id);
    const players = await context.peek(PLAYER, ids);
    return unused.flatMap(({ id, server, now }) =>
      playersEntry([players.get(id) ?? { id }], { type: 'player.seat-unused', payload: { server } }, now),
    );
  },
  serversToTell: (change) => arenasWithChangedHolds(change).map((id) => [foldServer(change.id), HOLDS_OF + id]),
  faults: ({ name, lease, arenas }, keys) =>
    !lease && arenas.length > 0 ? [['offers arenas, and has no lease', ['DEL', keys.arenas(name)]]] : [],
};
