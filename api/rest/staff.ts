// The routes under /v1/staff, and the routes by which plugins mute or hide a player, and a player reports another.
import type { Response } from 'express';
import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import type { IdempotentRequest } from '../../actors/dispatch/idempotency.ts';
import type { Transaction } from '../../actors/dispatch/transaction.ts';
import { setPluginHiding } from '../../actors/plans/hiding-plans.ts';
import { setPluginMute } from '../../actors/plans/mute-plans.ts';
import { fileReport } from '../../actors/plans/report-plans.ts';
import * as staff from '../../actors/plans/staff-plans.ts';
import { partyOf } from '../../actors/queries/parties.ts';
import { identify } from '../../actors/queries/player-files.ts';
import { openReports } from '../../actors/queries/player-reports.ts';
import { readAudit } from '../../actors/records/audit.ts';
import { iso, isoIfAny, partyView, type Schemas } from '../../actors/records/views.ts';
import { isRefusal } from '../../machines/party/refusals.ts';
import type { ChatLine } from '../../machines/player/conversations.ts';
import { expiryOf, type PlayerReport } from '../../machines/player/player-reports.ts';
import { clientOf } from '../access.ts';
import { invalid } from '../errors.ts';
import { chatAround } from '../streams/feeds.ts';
import type { Streams } from '../streams/streams.ts';
import type { Operations } from './operation.ts';

const AUDIT_PAGE = 100;
const CHAT_PAGE = 1000;

function authorOf(res: Response, { by, reason }: { by?: string; reason?: string | null }): staff.Author {
  const clientId = clientOf(res).id;
  return { by: by ?? clientId, clientId, reason: reason ?? undefined };
}

const timeIn = (text: string | null | undefined) => (text ? Date.parse(text) : undefined);

/** The format allows a leap second, which JavaScript does not read. */
const faultOfTime = (field: string, text: string | null | undefined) =>
  Number.isNaN(timeIn(text)) ? invalid([{ field, message: 'must be a time such as 2030-01-31T18:00:00Z' }]) : undefined;

const linesView = (lines: readonly ChatLine[]) =>
  lines.map(({ atUs, ...line }) => ({ id: `${atUs}`, ...line, at: iso(Math.floor(atUs / 1000)) }));

const chatAnswer = (lines: ChatLine[]) => ({ status: 200 as const, body: linesView(lines) });

const pageOf = ({ before }: { before?: string }) => ({
  limit: CHAT_PAGE,
  beforeUs: before ? Number(before) : undefined,
});

const reportView = (report: PlayerReport): Schemas['PlayerReport'] => ({
  id: report.id,
  at: iso(report.at),
  expiresAt: iso(expiryOf(report)),
  closedAt: isoIfAny(report.closedAt),
  reporterId: report.reporter?.id,
  reporterName: report.reporter?.name,
  targetId: report.target.id,
  targetName: report.target.name,
  reason: report.reason,
});

export function staffRoutes(dispatcher: Dispatcher, streams: Streams) {
  const act = (
    { res, body, idempotency }: { res: Response; body: Schemas['StaffRequest']; idempotency?: IdempotentRequest },
    plan: (tx: Transaction, author: staff.Author) => Promise<unknown>,
  ) =>
    dispatcher.run(async (tx) => {
      const outcome = await plan(tx, authorOf(res, body));
      return isRefusal(outcome) ? outcome : ({ status: 204 } as const);
    }, idempotency);

  return {
    async setStanding({ params: { playerId }, body: { muted, mutedUntil, source, hidden } }) {
      if (muted === false && mutedUntil)
        return invalid([{ field: 'mutedUntil', message: 'must be left out when muted is false' }]);
      const mute = muted || mutedUntil ? { until: timeIn(mutedUntil) } : undefined;
      return (
        faultOfTime('mutedUntil', mutedUntil) ??
        dispatcher.run(async (tx) => {
          const name = source ?? undefined;
          const refused =
            (typeof hidden === 'boolean' && (await setPluginHiding(tx, playerId, name, hidden))) ||
            ((mute || muted === false) && (await setPluginMute(tx, playerId, name, mute)));
          return refused || ({ status: 204 } as const);
        })
      );
    },

    reportPlayer: ({ params, body: { targetName, reason }, idempotency }) =>
      dispatcher.run(async (tx) => {
        const filed = await fileReport(tx, params.playerId, [{ targetName, reason: reason?.trim() || undefined }]);
        return isRefusal(filed) ? filed : ({ status: 204 } as const);
      }, idempotency),
    staffListReports: async () => ({ status: 200, body: (await dispatcher.run(openReports)).map(reportView) }),
    staffReadReport: ({ params, query, res }) =>
      dispatcher.run(async (tx) => {
        const found = await staff.readReport(tx, authorOf(res, query()), Number(params.reportId));
        if ('refused' in found) return found;
        return { status: 200, body: { ...reportView(found.report), lines: linesView(found.lines) } } as const;
      }),
    staffCloseReport: (call) => act(call, (tx, author) => staff.closeReport(tx, author, Number(call.params.reportId))),

    staffDisband: (call) => act(call, (tx, author) => staff.disband(tx, author, call.params.partyId)),
    staffRemove: (call) => act(call, (tx, author) => staff.remove(tx, author, call.params.playerId)),
    staffMute: async (call) =>
      faultOfTime('until', call.body.until) ??
      act(call, (tx, author) => staff.mute(tx, author, call.params.playerId, timeIn(call.body.until))),
    staffUnmute: (call) => act(call, (tx, author) => staff.unmute(tx, author, call.params.playerId)),
    staffHide: (call) => act(call, (tx, author) => staff.hide(tx, author, call.params.playerId, call.body.hidden)),
    staffErase: (call) => act(call, (tx, author) => staff.erase(tx, author, call.params.playerId)),

    staffFindPlayer: ({ query, res, viewer }) =>
      dispatcher.run(async (tx) => {
        const playerId = await identify(tx, query().player);
        if (!playerId) return { refused: 'player-not-found' } as const;
        const { id, name, presence, mutes } = await staff.inspect(tx, authorOf(res, query()), playerId);
        const party = await partyOf(tx, viewer, id);
        const { proxyId, server, hidden = false } = presence ?? {};
        const moderation = {
          hidden,
          muted: mutes.length > 0,
          mutedUntil: isoIfAny(mutes[0]?.until),
          mutes: mutes.map(({ isByStaff = false, source, until }) => ({
            byStaff: isByStaff,
            source,
            until: isoIfAny(until),
          })),
        };
        const body = { id, name, online: presence !== undefined, proxyId, server, ...moderation };
        return { status: 200, body: { ...body, party: party && partyView(party) } } as const;
      }),
    staffChatOfPlayer: ({ params: { playerId }, query, res }) =>
      dispatcher
        .run((tx) =>
          staff.chatOfPlayer(tx, authorOf(res, query()), playerId, { ...pageOf(query()), senderId: playerId }),
        )
        .then(chatAnswer),
    staffConversation: ({ params, query, res }) =>
      dispatcher
        .run((tx) => staff.chatOfPlayer(tx, authorOf(res, query()), params.playerId, pageOf(query())))
        .then(chatAnswer),
    staffChatOfParty: ({ params, query, res }) =>
      dispatcher
        .run((tx) => staff.chatOfParty(tx, authorOf(res, query()), params.partyId, pageOf(query())))
        .then(chatAnswer),
    async staffSpy({ params: { playerId }, query, req, res, viewer }) {
      await dispatcher.run((tx) => staff.recordSpying(tx, authorOf(res, query()), playerId));
      return streams.open(req, res, chatAround(playerId, viewer), undefined);
    },

    async staffAudit({ query }) {
      const entries = await dispatcher.run((tx) =>
        tx.read(readAudit(Number(query().limit ?? AUDIT_PAGE), query().before)),
      );
      return { status: 200, body: entries.map((each) => ({ ...each, at: iso(each.at), until: isoIfAny(each.until) })) };
    },
  } satisfies Partial<Operations>;
}
