// One player's report on another, for staff: when it is taken, and which lines it keeps.
import { z } from 'zod';
import type { Immutable } from '../immutable.ts';
import { type Refusal, refusal } from '../party/refusals.ts';
import { weightOf } from './chat-allowance.ts';
import type { ChatLine } from './conversations.ts';
import { type Person, personSchema } from './schema.ts';

/** How long ago two players may have been in one party, and how far back a report's conversation goes. */
export const RECENT_MS = 3_600_000;
export const REPORT_KEPT_MS = 7 * 24 * 3_600_000;
export const MAX_OPEN_PER_REPORTER = 5;
/** Open and closed reports together. */
export const MAX_REPORTS = 500;

/** In lines of the chat allowance. The reported player's share is all that the default allowance lets them say. */
const SHARES = { target: 1000, reporter: 100, others: 100 };

/** This is also how a report is stored. Its lines are stored beside it. */
export const playerReportSchema = z.object({
  id: z.number(),
  at: z.number(),
  /** Absent once the reporter's data has been erased. */
  reporter: personSchema.optional(),
  target: personSchema,
  reason: z.string().optional(),
  /** The ids of the players whose lines the report keeps. */
  quotedIds: z.array(z.string()),
  /** The audit says who closed it. */
  closedAt: z.number().optional(),
});

export type PlayerReport = Immutable<z.infer<typeof playerReportSchema>>;

export const expiryOf = ({ at }: PlayerReport): number => at + REPORT_KEPT_MS;

/** `own` are the reporter's earlier reports. `openCount` counts everybody's. */
export function refusalForRoom(own: readonly PlayerReport[], openCount: number): Refusal | undefined {
  if (own.filter(({ closedAt }) => !closedAt).length >= MAX_OPEN_PER_REPORTER) return refusal('too-many-reports');
  return openCount >= MAX_REPORTS ? refusal('reports-are-full') : undefined;
}

/** A player can be reported again at once if they have said more since, so that those lines are kept too. */
export function isRepeat(own: readonly PlayerReport[], target: Person, lines: readonly ChatLine[], now: number) {
  const lastSpokeAt = Math.floor((lines.findLast(({ senderId }) => senderId === target.id)?.atUs ?? 0) / 1000);
  return own.some((report) => report.target.id === target.id && report.at >= Math.max(lastSpokeAt, now - RECENT_MS));
}

/** Each side has a share of its own, so that no flood pushes out the reported player's lines, or the reporter's. */
export function linesToKeep(lines: readonly ChatLine[], reporterId: string, targetId: string): ChatLine[] {
  const left = { ...SHARES };
  const fits = ({ senderId, message }: ChatLine) => {
    const side = senderId === targetId ? 'target' : senderId === reporterId ? 'reporter' : 'others';
    left[side] -= weightOf(message);
    return left[side] >= 0;
  };
  return lines.toReversed().filter(fits).reverse();
}

/** What is left of a report when a player's data is erased. Nothing is left of a report on that player. */
export function withoutPlayer(report: PlayerReport, playerId: string): PlayerReport | undefined {
  if (report.target.id === playerId) return undefined;
  const rest = { ...report, quotedIds: report.quotedIds.filter((id) => id !== playerId) };
  return report.reporter?.id === playerId ? { ...rest, reporter: undefined, reason: undefined } : rest;
}

/** In game, staff neither read nor close a report on themselves. `staffId` is absent over REST and on /admin. */
export const mayHandle = (staffId: string | undefined, { target }: PlayerReport): boolean => target.id !== staffId;
