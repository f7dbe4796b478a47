// What the staff page's buttons change, and what the page then says.
import type { Dispatcher } from '../../../actors/dispatch/dispatcher.ts';
import type { Transaction } from '../../../actors/dispatch/transaction.ts';
import * as staff from '../../../actors/plans/staff-plans.ts';
import { fileOn } from '../../../actors/queries/player-files.ts';
import { Outage, UnreadableRecord } from '../../../infra/errors.ts';
import { isUuid } from '../../../infra/uuid.ts';
import { isRefusal, type Refusal } from '../../../machines/party/refusals.ts';
import { lengthAtStartOf } from '../../players/typed-lengths.ts';
import { PROBLEMS } from '../../problems.ts';
import type { Form, Notice } from './forms.ts';

export const authorOf = (by: string, reason?: string): staff.Author => ({
  by,
  clientId: '/admin',
  reason: reason || undefined,
});

const notDone = (why: string): Notice => ({ fault: `${why} Nothing was changed.` });

/** A refusal stays one, so that the transaction discards its entry in the audit. */
const told = (outcome: unknown, done: string): Notice | Refusal => (isRefusal(outcome) ? outcome : { done });

async function mute(tx: Transaction, author: staff.Author, playerId: string, duration: string): Promise<Notice> {
  const length = lengthAtStartOf(duration);
  if (length === 'none') return notDone('Say for how long, such as 30m, 1h, 7d or forever.');
  if (length === 'unclear' || length.rest)
    return notDone(`“${duration}” can be read in more than one way. Write it like 30min, 2d 12h or 1mo.`);
  const others = await staff.mute(tx, author, playerId, Number.isFinite(length.ms) ? tx.now + length.ms : undefined);
  return {
    done: others.length > 0 ? "They are muted. Plugins' mutes stand too, and the longest counts." : 'They are muted.',
  };
}

async function act(tx: Transaction, { by, reason, duration, action, playerId }: Form): Promise<Notice | Refusal> {
  const [author, [verb, id = '']] = [authorOf(by, reason), action.split(' ')];
  await tx.read([]);
  const file = playerId ? await fileOn(tx, playerId) : undefined;
  if (verb === 'disband' && isUuid(id)) return told(await staff.disband(tx, author, id, file), 'The party has ended.');
  if (verb === 'close' && /^\d{1,10}$/.test(id))
    return told(await staff.closeReport(tx, author, Number(id)), `Report ${id} is closed.`);

  if (!file) return notDone('Find a player first.');
  switch (verb) {
    case 'mute':
      return mute(tx, author, file.id, duration);
    case 'unmute':
      return told(await staff.unmute(tx, author, file.id), 'They are not muted.');
    case 'remove':
      // The page may be old, and the player in another party by now.
      if (file.partyId !== id) return notDone('They are no longer in the party that the page showed.');
      return told(await staff.remove(tx, author, file.id), 'They are out of their party.');
    case 'hide':
      return told(await staff.hide(tx, author, file.id, true), 'They are hidden until they log out.');
    case 'unhide': {
      const outcome = await staff.hide(tx, author, file.id, false);
      const isStillHidden = !isRefusal(outcome) && outcome.isHiddenByPlugin;
      return told(outcome, isStillHidden ? 'A plugin still hides them.' : 'They are not hidden.');
    }
    case 'erase':
      return told(
        await staff.erase(tx, author, file.id),
        'Their preferences, chat, mutes, reports and last name are erased.',
      );
    default:
      return notDone('This page has no such action.');
  }
}

/** The notice always says whether the action has happened, or else that this is not known. */
export async function carryOut(dispatcher: Dispatcher, form: Form): Promise<Notice> {
  let mayBeCommitted = false;
  try {
    return await dispatcher.run(async (tx) => {
      mayBeCommitted = false;
      const outcome = await tx.attempt(() => act(tx, form));
      const notice = isRefusal(outcome) ? notDone(PROBLEMS[outcome.refused].detail) : outcome;
      mayBeCommitted = notice.done !== undefined;
      return notice;
    });
  } catch (error) {
    if (!(error instanceof Outage || error instanceof UnreadableRecord)) throw error;
    if (!mayBeCommitted || (error instanceof Outage && error.code === 'lock-timeout')) return notDone(error.message);
    return {
      fault: `${error.message} It is not known whether your action took effect. Check the player and the audit before you repeat it.`,
    };
  }
}
