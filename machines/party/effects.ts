// What a decision asks for outside its own party. The actors carry these out in the same commit.
import type { SeatEffect } from '../game-server/seat-effects.ts';
import type { PendingMove } from '../move/schema.ts';
import type { PlayerEvent } from '../player/events.ts';

export type Effect =
  | SeatEffect
  /** The player has got into this party, and gives up their party of one. */
  | { readonly type: 'endPartyOfOne'; readonly partyId: string; readonly playerId: string }
  /** For each player who was prompted, the new list of times at which the sender has prompted them. */
  | { readonly type: 'countPrompts'; readonly senderId: string; readonly times: ReadonlyMap<string, number[]> }
  | { readonly type: 'noteDecline'; readonly inviterId: string; readonly targetId: string; readonly until: number }
  /** The ticket's call has failed. `servers` have turned the party away. */
  | { readonly type: 'returnToQueue'; readonly servers: readonly string[] }
  /** The player has no party, and their seat has ended, but their proxy is still moving them. */
  | { readonly type: 'keepMoves'; readonly playerId: string; readonly moves: readonly PendingMove[] }
  | { readonly type: 'notify'; readonly playerId: string; readonly event: PlayerEvent };
