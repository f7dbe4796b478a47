// /admin/staff. Even a look is a POST, since it goes into the audit, and another site must not be able to cause one.
import express, { type Request, type Response, Router } from 'express';
import { z } from 'zod';
import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import type { Transaction } from '../../actors/dispatch/transaction.ts';
import type { ReportWithLines } from '../../actors/plans/report-plans.ts';
import * as staff from '../../actors/plans/staff-plans.ts';
import { partyOf } from '../../actors/queries/parties.ts';
import { fileOn, identify } from '../../actors/queries/player-files.ts';
import { openReports, reportsByIds } from '../../actors/queries/player-reports.ts';
import { readAudit } from '../../actors/records/audit.ts';
import { isPosition } from '../../infra/event-log.ts';
import { isUuid } from '../../infra/uuid.ts';
import { isHiddenByPlugin, isHiddenByStaff } from '../../machines/hiding/sources.ts';
import { SEES_ALL } from '../../machines/hiding/viewer.ts';
import { isRefusal } from '../../machines/party/refusals.ts';
import { type ChatLine, withoutRepeats } from '../../machines/player/conversations.ts';
import { lengthAtStartOf } from '../players/typed-lengths.ts';
import { PROBLEMS, type Problem } from '../problems.ts';
import { chatAround } from '../streams/feeds.ts';
import type { Streams } from '../streams/streams.ts';
import { render } from './render.ts';

const AUDIT_PAGE = 50;
const CHAT_PAGE = 500;

const text = (what: string, most: number) =>
  z.string().trim().max(most, `${what} can have ${most} characters at most.`).default('');

const formSchema = z.object({
  by: text('Your name', 64).refine(Boolean, 'Give your name, for the audit.'),
  player: text('A name or id', 36),
  reason: text('The reason', 256),
  duration: text('A duration', 32),
  /** An action, and after spaces the id of its party or report, and for older chat the time of a line. */
  action: text('An action', 96),
});

type Form = z.infer<typeof formSchema>;

interface Result {
  readonly done?: string;
  readonly fault?: string;
  /** `older` is the action that shows the page before. */
  readonly chat?: { readonly title: string; readonly lines: ChatLine[]; readonly older: string | false };
  readonly report?: ReportWithLines;
}

const told = (outcome: unknown, done: string) => (isRefusal(outcome) ? outcome : { done });

async function mute(tx: Transaction, author: staff.Author, playerId: string, duration: string): Promise<Result> {
  const length = lengthAtStartOf(duration);
  if (length === 'none') return { fault: 'Say for how long, such as 30m, 1h, 7d or forever.' };
  if (length === 'unclear' || length.rest)
    return { fault: `“${duration}” can be read in more than one way. Write it like 30min, 2d 12h or 1mo.` };
  const others = await staff.mute(tx, author, playerId, Number.isFinite(length.ms) ? tx.now + length.ms : undefined);
  return {
    done: others.length > 0 ? "They are muted. Plugins' mutes stand too, and the longest counts." : 'They are muted.',
  };
}

/** Without a party's id, the player's conversation. */
async function chat(tx: Transaction, author: staff.Author, playerId: string, partyId: string, before?: string) {
  const page = { limit: CHAT_PAGE, beforeUs: Number(before) || undefined };
  const [title, lines] = isUuid(partyId)
    ? ["The party's chat", await staff.chatOfParty(tx, author, partyId, page)]
    : ['What they said, and what was said to them', await staff.chatOfPlayer(tx, author, playerId, page)];
  return { chat: { title, lines, older: lines.length === CHAT_PAGE && `chat ${partyId} ${lines[0]?.atUs}` } };
}

async function act(
  tx: Transaction,
  playerId: string,
  { by, reason, duration, action }: Form,
): Promise<Result | Problem> {
  const author = { by, clientId: '/admin', reason: reason || undefined };
  const [verb, id = '', before] = action.split(' ');
  if (verb === 'disband' && isUuid(id)) return told(await staff.disband(tx, author, id), 'The party has ended.');

  switch (verb) {
    case 'chat':
      return chat(tx, author, playerId, id, before);
    case 'report': {
      const report = await staff.readReport(tx, author, Number(id));
      return 'refused' in report ? report : { report };
    }
    case 'close':
      return told(await staff.closeReport(tx, author, Number(id)), 'The report is closed.');
    case 'mute':
      return mute(tx, author, playerId, duration);
    case 'unmute':
      return told(await staff.unmute(tx, author, playerId), 'They are not muted.');
    case 'remove':
      return told(await staff.remove(tx, author, playerId), 'They are out of their party.');
    case 'hide':
      return told(await staff.hide(tx, author, playerId, true), 'They are hidden until they log out.');
    case 'unhide': {
      const outcome = await staff.hide(tx, author, playerId, false);
      const isStillHidden = !isRefusal(outcome) && outcome.isHiddenByPlugin;
      return told(outcome, isStillHidden ? 'A plugin still hides them.' : 'They are not hidden.');
    }
    case 'spy':
      await staff.recordSpying(tx, author, playerId);
      return {};
    case 'erase':
      return told(
        await staff.erase(tx, author, playerId),
        'Their preferences, chat, mutes, reports and last name are erased.',
      );
    default:
      await staff.inspect(tx, author, playerId);
      return {};
  }
}

const reportIdIn = ({ action }: Form) => Number(/^(?:report|close) (\d+)$/.exec(action)?.[1]);

/** The player whom the form is about: the one who was reported, or else the one whom it names. */
async function subjectOf(tx: Transaction, form: Form): Promise<string | undefined> {
  const reportId = reportIdIn(form);
  return reportId ? (await reportsByIds(tx, [reportId]))[0]?.target.id : identify(tx, form.player);
}

export function staffPage(dispatcher: Dispatcher, streams: Streams): Router {
  async function show(req: Request, res: Response, form: Partial<Form>, result: Result, playerId?: string) {
    const { before } = req.query;
    const { audit, ...found } = await dispatcher.run(async (tx) => ({
      reports: await openReports(tx),
      audit: await tx.read(
        readAudit(AUDIT_PAGE, typeof before === 'string' && isPosition(before) ? before : undefined),
      ),
      player: playerId && (await fileOn(tx, playerId)),
      party: playerId && (await partyOf(tx, SEES_ALL, playerId)),
    }));
    const olderThan = audit.length === AUDIT_PAGE && audit.at(-1)?.id;
    await render(res.set('Cache-Control', 'no-store'), 'staff', {
      ...found,
      form,
      result,
      audit,
      olderThan,
      withoutRepeats,
      isHiddenByStaff,
      isHiddenByPlugin,
    });
  }

  return Router()
    .get('/', (req, res) => show(req, res, { player: String(req.query.player ?? '') }, {}))
    .post('/', express.urlencoded({ limit: '16kb' }), async (req, res) => {
      const { data: form, error } = formSchema.safeParse(req.body ?? {});
      if (!form) return show(req, res.status(400), req.body ?? {}, { fault: error.issues[0]?.message });
      if (!form.player && !reportIdIn(form))
        return show(req, res.status(400), form, { fault: "Give a player's name or id." });
      const playerId = await dispatcher.run((tx) => subjectOf(tx, form));
      if (!playerId) {
        const fault = reportIdIn(form)
          ? PROBLEMS['report-not-found'].detail
          : `Nobody called “${form.player}” is online or has been lately. You can give a UUID instead.`;
        return show(req, res.status(404), form, { fault });
      }
      const outcome = await dispatcher.run((tx) => tx.read([]).then(() => act(tx, playerId, form)));
      const result = 'refused' in outcome ? { fault: PROBLEMS[outcome.refused].detail } : outcome;
      if (form.action === 'spy') await streams.open(req, res, chatAround(playerId, SEES_ALL), undefined);
      else await show(req, res, form, result, playerId);
    });
}
