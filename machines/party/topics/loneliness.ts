// The clock that runs while a party has one member.
import assert from 'node:assert';
import { amend, type Decision, emit } from '../decision.ts';

export type LonelyDeadline = { type: 'aloneWarning' | 'aloneTimeout' };

export const changes = {
  startLonelyClock(decision: Decision) {
    const { now, rules, party } = decision;
    const endsAt = now + rules.aloneTimeoutMs;
    const warnAt = rules.aloneWarningMs > 0 ? Math.max(now, endsAt - rules.aloneWarningMs) : undefined;
    return amend(decision, { lonely: { since: now, sinceVersion: party.version, warnAt, warned: false, endsAt } });
  },

  stopLonelyClock: (decision: Decision) => amend(decision, { lonely: undefined }),

  warnOfExpiry(decision: Decision) {
    const { lonely } = decision.party;
    assert(lonely, 'only a lonely party expires');
    const warned = amend(decision, { lonely: { ...lonely, warned: true } });
    return emit(warned, 'party.expiring', { expiresAt: new Date(lonely.endsAt) });
  },
};
