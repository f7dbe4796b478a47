// The clock that runs while a party has one member.
import assert from 'node:assert';
import { amend, record, type Turn } from '../decision.ts';

export function startLonelyClock(turn: Turn): Turn {
  const { now, rules, party } = turn;
  const endsAt = now + rules.aloneTimeoutMs;
  const warnAt = rules.aloneWarningMs > 0 ? Math.max(now, endsAt - rules.aloneWarningMs) : undefined;
  return amend(turn, { lonely: { since: now, sinceVersion: party.version, warnAt, warned: false, endsAt } });
}

export const stopLonelyClock = (turn: Turn): Turn => amend(turn, { lonely: undefined });

export function warnOfExpiry(turn: Turn): Turn {
  const { lonely } = turn.party;
  assert(lonely, 'only a lonely party expires');
  return record(amend(turn, { lonely: { ...lonely, warned: true } }), 'party.expiring', { expiresAt: lonely.endsAt });
}
