// What the staff page's address, form and cookies may hold.
import type { Request, Response } from 'express';
import { z } from 'zod';
import { isPosition } from '../../../infra/event-log.ts';
import { isUuid } from '../../../infra/uuid.ts';

const optional = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);
const uuid = z.string().refine(isUuid).toLowerCase();
const count = z.coerce.number().int().positive();

/** The address says what the page shows, and never what it does. */
export const viewSchema = z.object({
  /** A player's name or id, or a party's id, as it was typed. */
  find: optional(z.string().trim().min(1)),
  /** The same, but an id of which nothing is known counts as a player's. */
  player: optional(z.string().trim().min(1)),
  party: optional(uuid),
  report: optional(count.max(2 ** 31)),
  /** The player's conversation, or the id of the party whose chat is shown. */
  chat: optional(z.union([z.literal('conversation'), uuid])),
  chatBeforeUs: optional(count),
  auditBefore: optional(z.string().refine(isPosition)),
  reports: optional(z.literal('all')),
});

export type View = z.infer<typeof viewSchema>;

export function queryOf(view: View): string {
  const given = Object.entries(view).filter(([, value]) => value !== undefined);
  return `${new URLSearchParams(given.map(([name, value]): [string, string] => [name, `${value}`]))}`;
}

const text = (what: string, most: number) =>
  z.string().trim().max(most, `${what} can have ${most} characters at most.`).default('');

const name = text('Your name', 64);

/** Each button sends one of `action` and `show`, except Find, which sends neither. */
export const formSchema = z.object({
  by: name,
  find: text('A name or id', 64),
  reason: text('The reason', 256),
  duration: text('A duration', 32),
  /** The player whom the page has shown. */
  playerId: uuid.optional(),
  /** A verb, and after a space the id of its party or report. */
  action: text('An action', 96),
  /** The query of the view to go to. */
  show: z.string().optional(),
});

export type Form = z.infer<typeof formSchema>;

/** What the page after a redirect says once, and the fields that it fills in again. */
const noticeSchema = z
  .object({ done: z.string(), fault: z.string(), reason: z.string(), duration: z.string() })
  .partial();

export type Notice = z.infer<typeof noticeSchema>;

const [MODERATOR, NOTICE] = ['quelea_moderator', 'quelea_notice'];
const COOKIE = { httpOnly: true, sameSite: 'strict', path: '/admin/staff' } as const;

export const keepModerator = (res: Response, by: string) => res.cookie(MODERATOR, by, COOKIE);

/** Nobody's, if another site has sent the browser here: a look goes into the audit, and that site must not cause one. */
export function moderatorIn(req: Request): string {
  const isFromElsewhere = /^(cross|same)-site$/.test(req.get('sec-fetch-site') ?? '');
  return isFromElsewhere ? '' : name.catch('').parse(req.cookies[MODERATOR]);
}

export const keepNotice = (res: Response, notice: Notice) => res.cookie(NOTICE, notice, COOKIE);

export const noticeIn = (req: Request): Notice => noticeSchema.catch({}).parse(req.cookies[NOTICE]);

export const clearNotice = (res: Response) => res.clearCookie(NOTICE, COOKIE);
