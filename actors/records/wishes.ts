// What a player was last refused, so that an operator's search can ask the rules about it again.
import { z } from 'zod';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { recordFormat } from './formats.ts';
import { ifReadable, readStored } from './reads.ts';

const KEPT_MS = `${10 * 60_000}`;

const wishSchema = z.union([
  z.object({ command: z.enum(['invite', 'join', 'request']), targetId: z.string() }),
  z.object({ command: z.literal('play'), game: z.string() }),
]);

export type Wish = z.infer<typeof wishSchema>;

const wishFormat = recordFormat<Wish>(wishSchema, []);

export const keepWish = (keys: Keys, playerId: string, wish: Wish): Op => [
  'SET',
  keys.wish(playerId),
  wishFormat.encode(wish),
  'PX',
  KEPT_MS,
];

export const readWish = (playerId: string) =>
  ifReadable(readStored((keys) => ['GET', keys.wish(playerId)], wishFormat));
