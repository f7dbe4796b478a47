// Where a member stands in following their party. This is also how it is stored, inside the party's record.
import { z } from 'zod';
import { isSameServer, placeSchema } from '../game-server/schema.ts';
import type { Immutable } from '../immutable.ts';

export const pendingMoveSchema = z.object({ server: z.string(), until: z.number() });

export const moveSchema = z.object({
  /** A state of the statechart in chart.ts. */
  state: z.enum(['idle', 'offered', 'moving', 'movingAlone', 'failed', 'leftBehind', 'afterMatch', 'nextLobby']),
  /** The deadline of that state. Only `idle` has none. */
  until: z.number().optional(),
  /** Where the member was last sent. */
  to: placeSchema.optional(),
  /** While `movingAlone`: the state that the member returns to if the move fails. */
  followLater: z.enum(['afterMatch', 'nextLobby']).optional(),
  /** Every move that lacks a result. An arrival by an earlier one must not count as the member's own choice. */
  pendingMoves: z.array(pendingMoveSchema).optional(),
  /** The server that the member was last offered, and the times of the latest offers. */
  offers: z.object({ server: z.string(), times: z.array(z.number()) }).optional(),
});

export type Move = Immutable<z.infer<typeof moveSchema>>;

export type PendingMove = Immutable<z.infer<typeof pendingMoveSchema>>;

export const IDLE: Move = { state: 'idle' };

export const isPendingTo = ({ pendingMoves = [] }: Move, server: string, now: number): boolean =>
  pendingMoves.some((pending) => isSameServer(pending.server, server) && now < pending.until);

/** When a member who has stayed in a game will follow the leader, if at all. */
export const followLaterOf = ({ state, followLater }: Move): Move['followLater'] =>
  state === 'afterMatch' || state === 'nextLobby' ? state : followLater;

/** Whether the leader is still to hear of this member, if the member does not arrive. */
export const isAwaited = ({ state }: Move): boolean => state === 'moving' || state === 'failed';
