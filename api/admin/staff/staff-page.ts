// /admin/staff. Every button posts the one form, and is answered with a redirect to a page that only shows. So a reload
// or Back never repeats an action.
import cookieParser from 'cookie-parser';
import express, { type Request, type Response, Router } from 'express';
import type { Dispatcher } from '../../../actors/dispatch/dispatcher.ts';
import type { Transaction } from '../../../actors/dispatch/transaction.ts';
import { auditedOnce } from '../../../actors/plans/auditing.ts';
import { recordSpying } from '../../../actors/plans/staff-plans.ts';
import { reportsByIds } from '../../../actors/queries/player-reports.ts';
import { readAudit } from '../../../actors/records/audit.ts';
import { OPEN, readReportIds } from '../../../actors/records/player-reports.ts';
import { isHiddenByPlugin, isHiddenByStaff } from '../../../machines/hiding/sources.ts';
import { SEES_ALL } from '../../../machines/hiding/viewer.ts';
import { withoutRepeats } from '../../../machines/player/conversations.ts';
import { chatAround } from '../../streams/feeds.ts';
import type { Streams } from '../../streams/streams.ts';
import { render } from '../render.ts';
import { authorOf, carryOut } from './actions.ts';
import * as forms from './forms.ts';
import { lookAt } from './looks.ts';

const AUDIT_PAGE = 50;
const REPORTS_SHOWN = 20;
/** Above a player, a party or a report, which must not be pushed out of view. */
const REPORTS_SHOWN_ABOVE = 3;
const NAME_NEEDED = 'Give your name first, for the audit.';

const hasSubject = ({ find, player, party, report, chat }: forms.View) =>
  (find ?? player ?? party ?? report ?? chat) !== undefined;

async function listsIn(tx: Transaction, view: forms.View) {
  const [ids, audit] = await tx.read([readReportIds(OPEN), readAudit(AUDIT_PAGE, view.auditBefore)]);
  const shown = view.reports ? ids.length : hasSubject(view) ? REPORTS_SHOWN_ABOVE : REPORTS_SHOWN;
  const [reports, openCount] = [await reportsByIds(tx, ids.slice(0, shown)), ids.length];
  return { reports, openCount, audit, olderAudit: audit.length === AUDIT_PAGE ? audit.at(-1)?.id : undefined };
}

export function staffPage(dispatcher: Dispatcher, streams: Streams): Router {
  async function show(req: Request, res: Response): Promise<void> {
    const [view, by, notice] = [forms.viewSchema.parse(req.query), forms.moderatorIn(req), forms.noticeIn(req)];
    // The outage page shows the notice too.
    res.locals.notice = notice;
    // After a failed action, the reason is that action's.
    const author = authorOf(by, notice.fault ? undefined : notice.reason);
    const needsName = hasSubject(view) && !by;
    const seen = needsName ? {} : await dispatcher.run((tx) => lookAt(tx, author, view));
    const lists = await dispatcher.run((tx) => listsIn(tx, view));
    const helpers = { queryOf: forms.queryOf, withoutRepeats, isHiddenByStaff, isHiddenByPlugin };
    await render(forms.clearNotice(res), 'staff', { view, by, needsName, seen, ...lists, ...helpers });
  }

  async function spy(req: Request, res: Response, { by, reason, playerId }: forms.Form): Promise<unknown> {
    if (!by || !playerId) return res.status(400).type('text').send(NAME_NEEDED);
    const author = authorOf(by, reason);
    await dispatcher.run((tx) => auditedOnce(tx, author, `spy ${playerId}`, () => recordSpying(tx, author, playerId)));
    return streams.open(req, res, chatAround(playerId, SEES_ALL), undefined);
  }

  async function post(req: Request, res: Response): Promise<unknown> {
    const [current, { data: form, error }] = [
      forms.viewSchema.parse(req.query),
      forms.formSchema.safeParse(req.body ?? {}),
    ];
    const goTo = (view: forms.View, notice: forms.Notice) =>
      forms.keepNotice(res, notice).redirect(303, `/admin/staff?${forms.queryOf(view)}`);
    if (!form) return goTo(current, { fault: `${error.issues[0]?.message} Nothing was changed.` });

    const { by, find, reason, duration, action, playerId, show: query } = form;
    forms.keepModerator(res, by);
    if (action === 'spy') return spy(req, res, form);
    if (query !== undefined)
      return goTo(forms.viewSchema.parse(Object.fromEntries(new URLSearchParams(query))), { reason, duration });
    if (!action) return goTo(find ? { find } : current, {});

    const notice = by ? await carryOut(dispatcher, form) : { fault: `${NAME_NEEDED} Nothing was changed.` };
    // A name may be another player's by the next load, and an erased player has no name and no reports.
    const isErased = action === 'erase' && notice.done !== undefined;
    const next = playerId ? { ...(!isErased && current), find: undefined, player: playerId } : current;
    return goTo(next, notice.fault ? { ...notice, reason, duration } : notice);
  }

  return Router()
    .use(cookieParser())
    .get('/', show)
    .post('/', express.urlencoded({ limit: '16kb' }), post);
}
