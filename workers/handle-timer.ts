import type { Dispatcher } from '../actors/dispatch/dispatcher.ts';
import { KINDS } from '../actors/kinds/kinds.ts';
import { checkOnServer } from '../actors/plans/arena-reports.ts';
import type { Proxies } from '../actors/presence/proxies.ts';
import { checkOnTicket } from '../actors/queue/turns.ts';
import { TIMER_SUBJECTS, type Timer } from '../infra/timer-kinds.ts';
import type { Timers } from '../infra/timers.ts';

export interface TimerSubjects {
  readonly dispatcher: Dispatcher;
  readonly proxies: Proxies;
  readonly timers: Timers;
}

/**
 * A timer only makes its record apply the deadlines that have passed, so a repeated or stale timer does nothing.
 * Gives the time until the timer must run again, if its deadline still lies ahead.
 */
export async function handleTimer(
  { dispatcher, proxies, timers }: TimerSubjects,
  { kind, id }: Timer,
  subject: string,
) {
  const about = TIMER_SUBJECTS[kind];
  if (about === 'period') return timers.setUpcoming(subject);
  if (about === 'proxy') return proxies.checkOn(subject, id);
  if (about === 'gameServer') return checkOnServer(dispatcher, subject, id);
  if (about === 'ticket') return checkOnTicket(dispatcher, subject, id);
  const { timers: remaining, now } = await dispatcher.catchUp(KINDS[about], subject);
  const own = remaining.find(({ timer }) => timer.id === id);
  return own && own.at - now;
}
