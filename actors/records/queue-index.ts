// Tickets in their order, by what they want, and by their players' servers. Tickets that want the same form a class, and
// one step of the store finds a class's oldest ticket and its size, however many wait.

import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import type { Want } from '../../machines/game-server/shapes.ts';
import { merged } from '../../machines/immutable.ts';
import {
  FEWEST_PLACEMENTS,
  groupOf,
  MOST_PLACEMENTS_KEPT,
  PACE_WINDOW_MS,
  type Pace,
} from '../../machines/queue/estimate.ts';
import type { Contender } from '../../machines/queue/matcher.ts';
import { isQueued, type Ticket, wantOf } from '../../machines/queue/schema.ts';
import {
  allEntries,
  entriesFor,
  type IndexEntry,
  ONLY_ONE,
  readEntries,
  readTally,
  readWithScores,
} from './indexes.ts';
import { mapRead, type OpFor, type Read, readNumber } from './reads.ts';

const rankText = (rank: number) => String(rank).padStart(17, '0');

export const lineEntries = (ticket: Ticket, keys: Keys): IndexEntry[] =>
  isQueued(ticket) ? [[keys.line(ticket.game), `${rankText(ticket.rank)}\t${ticket.id}`]] : [];

/** How many tickets the game has, and the rank of the last. */
export const readEndOfLine = (game: string) =>
  mapRead(
    [
      readNumber((keys) => ['ZCARD', keys.line(game)]),
      readEntries(
        (keys) => ['ZREVRANGEBYLEX', keys.line(game), '+', '-', ...ONLY_ONE],
        ([rank]) => Number(rank),
      ),
    ],
    ([length, [lastRank = 0]]) => ({ length, lastRank }),
  );

export const readHasTickets = (game: string) =>
  mapRead(
    readNumber((keys) => ['EXISTS', keys.line(game)]),
    Boolean,
  );

export const readTicketsAhead = ({ game, rank, id }: Ticket) =>
  readNumber((keys) => ['ZLEXCOUNT', keys.line(game), '-', `(${rankText(rank)}\t${id}`]);

export function classEntries(ticket: Ticket, keys: Keys): IndexEntry[] {
  const [{ id, game, state, rank, avoided }, { size, isPrivate }] = [ticket, wantOf(ticket)];
  if (!isQueued(ticket) || size === 0) return [];
  const name = [state, size, isPrivate ? 'private' : '', ...(avoided?.servers.map(encodeURIComponent) ?? [])].join();
  return [[keys.queue, [game, name, rankText(rank), id].join('\t')]];
}

/** A class, by its oldest ticket. */
export interface TicketClass extends Contender {
  readonly game: string;
  readonly name: string;
  readonly isWaiting: boolean;
  readonly ticketId: string;
  readonly entry: string;
  readonly count: number;
}

function classIn(fields: string[]): Omit<TicketClass, 'count'> {
  const [game = '', name = '', rank, ticketId = ''] = fields;
  const [state, size, privacy, ...avoided] = name.split(',');
  const want = { size: Number(size), isPrivate: privacy === 'private', avoided: avoided.map(decodeURIComponent) };
  return merged(want, {
    game,
    name,
    isWaiting: state === 'waiting',
    rank: Number(rank),
    ticketId,
    entry: fields.join('\t'),
  });
}

/** Of one game, or of all. */
export const readClasses = (game?: string): Read<TicketClass[]> =>
  readTally((keys) => keys.queue, classIn, game === undefined ? '' : `${game}\t`);

/** The classes of the tickets that could take seats now. */
export const readWaiting = (game: string): Read<TicketClass[]> =>
  readTally((keys) => keys.queue, classIn, `${game}\twaiting,`);

export const readFirstInClass = ({ game, name }: TicketClass, count: number) =>
  readEntries((keys) => [...entriesFor(keys.queue, `${game}\t${name}`), 'LIMIT', '0', `${count}`], classIn);

export const readAheadInClass = ({ game, name }: TicketClass, rank: number) =>
  readNumber((keys) => ['ZLEXCOUNT', keys.queue, `[${game}\t${name}\t`, `(${game}\t${name}\t${rankText(rank)}`]);

export const serverEntries = (ticket: Ticket, keys: Keys): IndexEntry[] =>
  (isQueued(ticket) ? ticket.lineup : []).flatMap(({ id, server, isInMatch }): IndexEntry[] =>
    server === undefined ? [] : [[keys.queuedOn(server), [id, isInMatch ? 'playing' : 'free', ticket.id].join('\t')]],
  );

/** The players on that server who are in a queue, and whether their tickets take them to be in a match. */
export const readQueuedOn = (server: string) =>
  readEntries(
    (keys) => allEntries(keys.queuedOn(server)),
    ([playerId = '', state, ticketId = '']) => ({ playerId, ticketId, isInMatch: state === 'playing' }),
  );

const paceKey = (keys: Keys, game: string, want: Want) => keys.pace(`${game} ${groupOf(want)}`);

export function notePlacements(keys: Keys, tickets: readonly Ticket[], now: number): Op[] {
  const byKey = new Map<string, string[]>();
  for (const ticket of tickets) {
    const key = paceKey(keys, ticket.game, wantOf(ticket));
    byKey.set(key, [...(byKey.get(key) ?? []), `${now}`, `${ticket.since}\t${ticket.id}`]);
  }
  return [...byKey].flatMap(([key, entries]): Op[] => [
    ['ZADD', key, ...entries],
    ['ZREMRANGEBYRANK', key, '0', `${-MOST_PLACEMENTS_KEPT - 1}`],
    ['PEXPIRE', key, `${PACE_WINDOW_MS}`],
  ]);
}

export function readPace(ticket: Ticket, now: number): Read<Pace> {
  const [keyOf, from, to] = [
    (keys: Keys) => paceKey(keys, ticket.game, wantOf(ticket)),
    `${now - PACE_WINDOW_MS}`,
    `${now}`,
  ];
  const readWaits = (opFor: OpFor) =>
    readWithScores(opFor, (entry, placedAt) => ({ since: Number.parseInt(entry, 10), placedAt }));
  const reads = [
    readNumber((keys) => ['ZCOUNT', keyOf(keys), from, to]),
    readWaits((keys) => ['ZRANGEBYSCORE', keyOf(keys), from, to, ...ONLY_ONE]),
    readWaits((keys) => ['ZREVRANGEBYSCORE', keyOf(keys), to, from, 'LIMIT', '0', `${FEWEST_PLACEMENTS}`]),
  ] as const;
  return mapRead(reads, ([count, [first], latest]) => ({ count, first, latest }));
}
