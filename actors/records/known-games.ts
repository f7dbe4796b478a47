// Which games there are, and the shapes of their arenas. Every report adds its own again, and the entries expire by
// themselves, so no commit has to know whether it removes a game's last arena.
import { hash } from 'node:crypto';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import type { ReportedArena } from '../../machines/game-server/arenas.ts';
import type { Shape } from '../../machines/game-server/shapes.ts';
import { shapeIn, shapeText } from './arena-index.ts';
import { readScored } from './indexes.ts';
import { mapRead, type Read, readList, storeTimeUs } from './reads.ts';

/** Twenty servers that each report as many games as they may. Beyond that, the names that are longest unreported go. */
const MOST_NOTED = 20_000;
/** A game whose servers are scaled to zero overnight can still be waited for. */
const REMEMBERED_MS = 86_400_000;
const MOST_REMEMBERED_PER_KEY = 200;

/** Games share 256 keys, so that a server which invents names all day cannot fill the store. */
const pastKey = (keys: Keys, game: string) => keys.pastGames(hash('sha1', game).slice(0, 2));

export const readGames = readList(({ games }) => ['ZRANGEBYSCORE', games, '-inf', '+inf']);

/** Where to look in the game's index. The game may have no arena of some of them any more. */
export const readShapes = (game: string): Read<Shape[]> =>
  mapRead(
    readList((keys) => ['ZRANGEBYSCORE', keys.arenaSizes(game), '-inf', '+inf']),
    (texts) => texts.map(shapeIn),
  );

/** The shapes that the game has had within a day. */
export function readPastShapes(game: string): Read<Shape[]> {
  const readAll = readScored(
    (keys) => pastKey(keys, game),
    0,
    (entry, until) => ({ fields: entry.split('\t'), until }),
  );
  return mapRead([readAll, storeTimeUs, readShapes(game)], ([entries, nowUs, present]) => [
    ...present,
    ...entries.flatMap(({ fields: [name, text = ''], until }) =>
      name === game && nowUs < until * 1000 ? shapeIn(text) : [],
    ),
  ]);
}

export function noteGames(keys: Keys, arenas: readonly ReportedArena[], now: number, leaseMs: number): Op[] {
  const lists = new Map<string, { values: Set<string>; keptMs: number; most: number }>();
  function note(key: string, value: string, keptMs = leaseMs, most = MOST_NOTED): void {
    if (!lists.has(key)) lists.set(key, { values: new Set(), keptMs, most });
    lists.get(key)?.values.add(value);
  }
  for (const entry of new Set(arenas.map((arena) => `${arena.game}\t${shapeText(arena)}`))) {
    const [game = '', shape = ''] = entry.split('\t');
    note(keys.games, game);
    note(keys.arenaSizes(game), shape);
    note(pastKey(keys, game), entry, REMEMBERED_MS, MOST_REMEMBERED_PER_KEY);
  }
  return [...lists].flatMap(([key, { values, keptMs, most }]): Op[] => [
    ['ZADD', key, ...[...values].flatMap((value) => [String(now + keptMs), value])],
    ['ZREMRANGEBYSCORE', key, '-inf', String(now)],
    ['ZREMRANGEBYRANK', key, '0', `${-most - 1}`],
    ['PEXPIRE', key, String(keptMs)],
  ]);
}
