import type { Dispatcher } from '../actors/dispatch/dispatcher.ts';
import type { Proxies } from '../actors/presence/proxies.ts';
import type { Timer } from '../infra/timers.ts';
import { deadlinesOf } from '../machines/party/deadlines.ts';

export interface TimerSubjects {
  readonly dispatcher: Dispatcher;
  readonly proxies: Proxies;
}

/**
 * A timer only has its party or proxy check its deadlines, so a repeated or stale one does nothing.
 * Gives the time until it must run again, if its deadline still lies ahead.
 */
export async function handleTimer(
  { dispatcher, proxies }: TimerSubjects,
  timer: Timer,
  subject: string,
): Promise<number | undefined> {
  if (timer.kind === 'proxy-heartbeat') return proxies.checkOn(subject, timer.id);
  const { party, now } = await dispatcher.catchUp(subject);
  const pending = deadlinesOf(party, now).find((deadline) => deadline.timer?.id === timer.id);
  return pending && pending.at - now;
}
