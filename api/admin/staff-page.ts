// /admin/staff. Even a look is a POST, since it goes into the audit, and another site must not be able to cause one.
import express, { type Request, type Response, Router } from 'express';
import { z } from 'zod';
import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import type { Transaction } from '../../actors/dispatch/transaction.ts';
import * as staff from '../../actors/plans/staff-plans.ts';
import { partyOf } from '../../actors/queries/parties.ts';
import { fileOn, identify } from '../../actors/queries/player-files.ts';
import { readAudit } from '../../actors/records/audit.ts';
import type { ChatLine } from '../../actors/records/chat-history.ts';
import { isPosition } from '../../infra/event-log.ts';
import { isUuid } from '../../infra/uuid.ts';
import { SEES_ALL } from '../../machines/hiding/viewer.ts';
import { isRefusal, REFUSALS, type Refusal } from '../../machines/party/refusals.ts';
import { durationIn } from '../players/durations.ts';
import { chatAround } from '../streams/feeds.ts';
import type { Streams } from '../streams/streams.ts';
import { render } from './render.ts';

const AUDIT_PAGE = 50;

const text = (what: string, most: number) =>
  z.string().trim().max(most, `${what} can have ${most} characters at most.`).default('');

const formSchema = z.object({
  by: text('Your name', 64).refine(Boolean, 'Give your name, for the audit.'),
  player: text('A name or id', 36),
  reason: text('The reason', 256),
  duration: text('A duration', 32),
  /** An action, and for one on a party, a space and that party's id. */
  action: text('An action', 64),
});

type Form = z.infer<typeof formSchema>;

interface Result {
  readonly done?: string;
  readonly fault?: string;
  readonly chat?: { readonly title: string; readonly lines: ChatLine[] };
}

const told = (outcome: unknown, done: string): Result | Refusal => (isRefusal(outcome) ? outcome : { done });

async function act(
  tx: Transaction,
  playerId: string,
  { by, reason, duration, action }: Form,
): Promise<Result | Refusal> {
  const author = { by, clientId: '/admin', reason: reason || undefined };
  const [verb, partyId = ''] = action.split(' ');
  if (verb === 'disband' && isUuid(partyId))
    return told(await staff.disband(tx, author, partyId), 'The party has ended.');
  if (verb === 'chat' && isUuid(partyId))
    return { chat: { title: "The party's chat", lines: await staff.chatOfParty(tx, author, partyId) } };

  switch (action) {
    case 'chat':
      return { chat: { title: 'What they said', lines: await staff.chatOfPlayer(tx, author, playerId) } };
    case 'mute': {
      const ms = durationIn(duration);
      if (ms === undefined) return { fault: 'Say for how long, such as 30m, 1h, 7d or forever.' };
      return told(
        await staff.mute(tx, author, playerId, Number.isFinite(ms) ? tx.now + ms : undefined),
        'They are muted.',
      );
    }
    case 'unmute':
      return told(await staff.unmute(tx, author, playerId), 'They are not muted.');
    case 'remove':
      return told(await staff.remove(tx, author, playerId), 'They are out of their party.');
    case 'hide':
      return told(await staff.hide(tx, author, playerId, true), 'They are hidden until they log out.');
    case 'unhide':
      return told(await staff.hide(tx, author, playerId, false), 'They are not hidden.');
    case 'spy':
      await staff.recordSpying(tx, author, playerId);
      return {};
    case 'erase':
      return told(await staff.erase(tx, author, playerId), 'Their preferences, chat, mute and last name are erased.');
    default:
      await staff.inspect(tx, author, playerId);
      return {};
  }
}

export function staffPage(dispatcher: Dispatcher, streams: Streams): Router {
  async function show(req: Request, res: Response, form: Partial<Form>, result: Result, playerId?: string) {
    const { before } = req.query;
    const { audit, player, party } = await dispatcher.run(async (tx) => ({
      audit: await tx.read(
        readAudit(AUDIT_PAGE, typeof before === 'string' && isPosition(before) ? before : undefined),
      ),
      player: playerId && (await fileOn(tx, playerId)),
      party: playerId && (await partyOf(tx, SEES_ALL, playerId)),
    }));
    const olderThan = audit.length === AUDIT_PAGE && audit.at(-1)?.id;
    await render(res.set('Cache-Control', 'no-store'), 'staff', { form, result, player, party, audit, olderThan });
  }

  return Router()
    .get('/', (req, res) => show(req, res, { player: String(req.query.player ?? '') }, {}))
    .post('/', express.urlencoded({ limit: '16kb' }), async (req, res) => {
      const { data: form, error } = formSchema.safeParse(req.body ?? {});
      if (!form) return show(req, res.status(400), req.body ?? {}, { fault: error.issues[0]?.message });
      const playerId = await dispatcher.run((tx) => identify(tx, form.player));
      if (!playerId) {
        const fault = `Nobody called “${form.player}” is online or has been lately. You can give a UUID instead.`;
        return show(req, res.status(404), form, { fault });
      }
      const outcome = await dispatcher.run((tx) => tx.read([]).then(() => act(tx, playerId, form)));
      const result = isRefusal(outcome) ? { fault: REFUSALS[outcome.refused].detail } : outcome;
      if (form.action === 'spy') await streams.open(req, res, chatAround(playerId, SEES_ALL), undefined);
      else await show(req, res, form, result, playerId);
    });
}
