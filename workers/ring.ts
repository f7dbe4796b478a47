import type { CommandPath } from '../actors/command-path.ts';
import type { Proxies } from '../actors/proxies.ts';
import { Reader } from '../actors/reader.ts';
import type { Timer } from '../infra/timers.ts';
import { deadlinesOf } from '../machines/deadlines.ts';
import type { Party } from '../machines/party.ts';

export interface Woken {
  readonly path: CommandPath;
  readonly proxies: Proxies;
}

const deadlineOf = ({ id }: Timer, party: Party, now: number) =>
  deadlinesOf(party, now).find(({ timer }) => timer?.id === id);

/**
 * What a timer does when it rings: it has its subject look at the clock. So a repeated or stale one does nothing.
 * Gives the time until it must ring again, if its deadline still lies ahead.
 */
export async function ring({ path, proxies }: Woken, timer: Timer, subject: string): Promise<number | undefined> {
  if (timer.kind === 'proxy-heartbeat') return proxies.checkOn(subject, timer.id);

  // Most timers find their deadline gone, and need no lock to see that. But a held lock may be about to commit it.
  const reader = new Reader(path.store);
  const { also } = await reader.load({ parties: [subject], also: [['EXISTS', path.store.keys.lock(subject)]] });
  if (also[0] === 0 && !deadlineOf(timer, reader.storedParty(subject), reader.now)) return undefined;

  const { party, now } = await path.catchUp(subject);
  const pending = deadlineOf(timer, party, now);
  return pending && pending.at - now;
}
