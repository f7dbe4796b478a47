// What a decision asks for outside its own party. The actors carry these out in the same commit.
import type { SeatEffect } from '../game-server/seat-effects.ts';
import type { PlayerEvent } from '../player/events.ts';

export type Effect =
  | SeatEffect
  /** The player has got into this party, and gives up their party of one. */
  | { readonly type: 'endPartyOfOne'; readonly partyId: string; readonly playerId: string }
  /** For each player who was prompted, the new list of times at which the sender has prompted them. */
  | { readonly type: 'countPrompts'; readonly senderId: string; readonly times: Readonly<Record<string, number[]>> }
  | { readonly type: 'noteDecline'; readonly inviterId: string; readonly targetId: string; readonly until: number }
  /** The ticket's call has failed. `servers` have turned the party away. */
  | { readonly type: 'returnToQueue'; readonly servers: readonly string[] }
  | { readonly type: 'notify'; readonly playerId: string; readonly event: PlayerEvent };
