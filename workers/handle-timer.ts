import type { CommandPath } from '../actors/dispatch/dispatcher.ts';
import type { Proxies } from '../actors/presence/proxies.ts';
import type { Timer } from '../infra/timers.ts';
import { deadlinesOf } from '../machines/party/deadlines.ts';

export interface Woken {
  readonly path: CommandPath;
  readonly proxies: Proxies;
}

/**
 * What a timer does when it rings: it has its subject look at the clock. So a repeated or stale one does nothing.
 * Gives the time until it must ring again, if its deadline still lies ahead.
 */
export async function ring({ path, proxies }: Woken, timer: Timer, subject: string): Promise<number | undefined> {
  if (timer.kind === 'proxy-heartbeat') return proxies.checkOn(subject, timer.id);
  const { party, now } = await path.catchUp(subject);
  const pending = deadlinesOf(party, now).find((deadline) => deadline.timer?.id === timer.id);
  return pending && pending.at - now;
}
