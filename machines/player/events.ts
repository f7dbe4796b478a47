// What a player is told that is no event of their party.
import type { Ending } from '../queue/schema.ts';
import type { Missed, Person } from './schema.ts';

export interface MoveFailure {
  readonly reason: 'unknown-server' | 'refused' | 'unreachable';
  /** What the server said. */
  readonly detail?: string;
  /** The arguments of `detail`, if that is a translation key. */
  readonly detailArguments?: readonly string[];
}

type Wish = { readonly game: string; readonly isPrivate?: boolean };

export interface QueueStatus extends Wish {
  readonly occasion: 'joined' | 'returned' | 'progress';
  readonly position: number;
  readonly estimateSeconds?: number;
  readonly hasServers: boolean;
  /** The members who will get a seat. */
  readonly countedIds: readonly string[];
}

export interface PlayerPayloads {
  'player.muted': { forMs?: number; isOutlasted?: boolean };
  'player.missed': { loss: Missed['loss']; actorName?: string };
  'player.unmuted': Record<never, never>;
  'player.placed': { game: string; server: string };
  'player.summoned': { server: string };
  'player.move-failed': { server: string } & MoveFailure;
  'player.seat-lost': { server: string };
  'player.seat-unused': { server: string };
  'player.rejoin-offered': { game: string };
  'queue.status': QueueStatus;
  'queue.gathering': Wish & {
    leaderId?: string;
    standing: 'in-match' | 'asked' | 'unanswered';
    players: readonly Person[];
    /** The time in which to answer. */
    seconds: number;
  };
  'queue.ready': Wish;
  /** `too-late` is a cancellation after the call. */
  'queue.ended': Wish & { ending: Exclude<Ending, 'placed'> | 'too-late' };
  'chat.spied': { watchedName: string; senderName: string; message: string };
  'report.filed': { reportId: number; reporterName: string; targetName: string; reason?: string };
  'reports.waiting': { count: number };
}

export type PlayerEventType = keyof PlayerPayloads;

export type PlayerEvent = { [Type in PlayerEventType]: { type: Type; payload: PlayerPayloads[Type] } }[PlayerEventType];
