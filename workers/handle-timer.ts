import type { Dispatcher } from '../actors/dispatch/dispatcher.ts';
import { KINDS } from '../actors/kinds/kinds.ts';
import { checkOnServer } from '../actors/plans/arena-reports.ts';
import type { Proxies } from '../actors/presence/proxies.ts';
import { checkOnTicket } from '../actors/queue/turns.ts';
import { TIMER_SUBJECTS, type Timer } from '../infra/timers.ts';

export interface TimerSubjects {
  readonly dispatcher: Dispatcher;
  readonly proxies: Proxies;
}

/**
 * A timer only makes its record apply the deadlines that have passed, so a repeated or stale timer does nothing.
 * Gives the time until the timer must run again, if its deadline still lies ahead.
 */
export async function handleTimer({ dispatcher, proxies }: TimerSubjects, { kind, id }: Timer, subject: string) {
  if (TIMER_SUBJECTS[kind] === 'proxy') return proxies.checkOn(subject, id);
  if (TIMER_SUBJECTS[kind] === 'gameServer') return checkOnServer(dispatcher, subject, id);
  if (TIMER_SUBJECTS[kind] === 'ticket') return checkOnTicket(dispatcher, subject, id);
  const { timers, now } = await dispatcher.catchUp(KINDS[TIMER_SUBJECTS[kind]], subject);
  const own = timers.find(({ timer }) => timer.id === id);
  return own && own.at - now;
}
