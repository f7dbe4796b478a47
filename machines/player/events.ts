// What a player is told that does not concern their party.
import type { Missed } from './schema.ts';

export interface MoveFailure {
  readonly reason: 'unknown-server' | 'refused' | 'unreachable';
  /** What the server said. */
  readonly detail?: string;
  /** The arguments of `detail`, if that is a translation key. */
  readonly detailArguments?: readonly string[];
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
  'chat.spied': { watchedName: string; senderName: string; message: string };
  'report.filed': { reportId: number; reporterName: string; targetName: string; reason?: string };
  'reports.waiting': { count: number };
}

export type PlayerEventType = keyof PlayerPayloads;

export type PlayerEvent = { [Type in PlayerEventType]: { type: Type; payload: PlayerPayloads[Type] } }[PlayerEventType];
