// A proxy goes on moving a player whose party or held seat has ended. Those moves are kept here until they must be over.
import { z } from 'zod';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { MOVE_MS } from '../../machines/move/chart.ts';
import { type PendingMove, pendingMoveSchema } from '../../machines/move/schema.ts';
import { recordFormat } from './formats.ts';
import { ifReadable, mapRead, readStored } from './reads.ts';

const format = recordFormat<{ moves: readonly PendingMove[] }>(z.object({ moves: z.array(pendingMoveSchema) }), []);

export const keepPendingMoves = (keys: Keys, playerId: string, moves: readonly PendingMove[] = []): Op[] =>
  moves.length > 0 ? [['SET', keys.pendingMoves(playerId), format.encode({ moves }), 'PX', `${MOVE_MS}`]] : [];

export const readPendingMoves = (playerId: string) =>
  mapRead(ifReadable(readStored((keys) => ['GET', keys.pendingMoves(playerId)], format)), (kept) => kept?.moves);
