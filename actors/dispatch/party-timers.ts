import type { Timers } from '../../infra/timers.ts';
import { type Deadline, deadlinesOf } from '../../machines/party/deadlines.ts';
import type { Party } from '../../machines/party/schema.ts';

const onlyIn = (these: Deadline[], those: Deadline[]) => {
  const known = new Set(those.map(({ timer }) => timer?.id));
  return these.flatMap(({ timer, at }) => (timer && !known.has(timer.id) ? [{ timer, at }] : []));
};

/** What a change of a party means for its timers. */
export function timerChanges(timers: Timers, before: Party, after: Party, now: number) {
  const [old, current] = before === after ? [[], []] : [deadlinesOf(before, now), deadlinesOf(after, now)];
  return {
    setNew: () => Promise.all(onlyIn(current, old).map(({ timer, at }) => timers.set(timer, after.id, at, now))),
    cancelEnded() {
      // Even for a short one, this costs less than letting it ring.
      for (const { timer } of onlyIn(old, current)) timers.cancel(timer);
    },
  };
}
