// Which commands a nearly full store refuses.
import type { Command } from '../../machines/party/commands.ts';

/** An event with the command that caused it. What a deadline has brought has no cause. */
export type Caused<Event> = Event & { readonly cause?: Command['type'] };

/** Whatever frees memory, and what keeps members in their parties. */
const ALLOWED_WHEN_FULL: ReadonlySet<Command['type'] | undefined> = new Set([
  ...([undefined, 'leave', 'kick', 'kickAway', 'disband', 'deny', 'reject', 'revoke', 'graceExpired'] as const),
  ...(['disconnect', 'present', 'rename', 'hide', 'move', 'moveFailed', 'seatLost', 'matchEnded'] as const),
  ...(['staffDisband', 'staffRemove'] as const),
]);

export const needRoom = (events: readonly Caused<object>[]): boolean =>
  events.some(({ cause }) => !ALLOWED_WHEN_FULL.has(cause));
