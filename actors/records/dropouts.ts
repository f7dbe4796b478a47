// For a few minutes, on which game server a player's last connection ended.
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { type Dropout, dropoutSchema, KEPT_FOR_REJOIN_MS } from '../../machines/game-server/rejoining.ts';
import { recordFormat } from './formats.ts';
import { ifReadable, readStored } from './reads.ts';

const dropoutFormat = recordFormat<Dropout>(dropoutSchema, []);

export const keepDropout = (keys: Keys, playerId: string, dropout: Dropout, now: number): Op => [
  'SET',
  keys.dropout(playerId),
  dropoutFormat.encode(dropout),
  'PX',
  `${Math.min(Math.max(dropout.at - now, 1 - KEPT_FOR_REJOIN_MS), 0) + KEPT_FOR_REJOIN_MS}`,
];

export const forgetDropout = (keys: Keys, playerId: string): Op => ['DEL', keys.dropout(playerId)];

export const readDropout = (playerId: string) =>
  ifReadable(readStored((keys) => ['GET', keys.dropout(playerId)], dropoutFormat));
