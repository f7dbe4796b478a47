// The clock that runs while a party has one member.
import assert from 'node:assert';
import { type Decision, emit, update } from '../decision.ts';

export type LonelyDeadline = { type: 'aloneWarning' | 'aloneTimeout' };

export const changes = {
  startLonelyClock(decision: Decision) {
    const { now, rules, party } = decision;
    const endsAt = now + rules.aloneTimeoutMs;
    const warnAt = rules.aloneWarningMs > 0 ? Math.max(now, endsAt - rules.aloneWarningMs) : undefined;
    return update(decision, { lonely: { since: now, sinceVersion: party.version, warnAt, warned: false, endsAt } });
  },

  stopLonelyClock: (decision: Decision) => update(decision, { lonely: undefined }),

  warnOfExpiry(decision: Decision) {
    const { lonely } = decision.party;
    assert(lonely, 'only a lonely party expires');
    const warned = update(decision, { lonely: { ...lonely, warned: true } });
    return emit(warned, 'party.expiring', { expiresAt: new Date(lonely.endsAt) });
  },
};
