import type { DeadlineCommand } from './commands.ts';
import type { Party } from './schema.ts';

export type PartyTimerKind =
  'invite' | 'join-request' | 'alone-timeout' | 'reconnect-grace' | 'warp-report' | 'join-report';

export interface Deadline {
  readonly at: number;
  readonly command: DeadlineCommand;
  /** Absent if nobody has to be told when it passes. An id is never used again for a later deadline. */
  readonly timer?: { readonly kind: PartyTimerKind; readonly id: string };
}

/** All that will happen to a party if nobody does anything. The party is the truth; timers follow from it. */
export function deadlinesOf(party: Party, now: number): Deadline[] {
  const deadlines: Deadline[] = [];
  const add = (kind: PartyTimerKind, subject: string, at: number, command: DeadlineCommand) =>
    deadlines.push({ at, command, timer: { kind, id: `${kind}_${party.id}_${subject}` } });

  for (const { target, expiresAt } of party.invites) {
    add('invite', `${target.id}_${expiresAt}`, expiresAt, { type: 'inviteExpired', targetId: target.id });
  }
  for (const { requester, expiresAt } of party.requests) {
    add('join-request', `${requester.id}_${expiresAt}`, expiresAt, { type: 'requestExpired', targetId: requester.id });
  }
  for (const { id, awayUntil } of party.members) {
    if (awayUntil !== undefined)
      add('reconnect-grace', `${id}_${awayUntil}`, awayUntil, { type: 'graceExpired', actorId: id });
  }
  for (const { playerId, endsAt } of party.cooldowns) {
    deadlines.push({ at: endsAt, command: { type: 'cooldownEnded', targetId: playerId } });
  }
  if (party.stragglers)
    add('warp-report', `${party.stragglers.reportAt}`, party.stragglers.reportAt, { type: 'stragglersDue' });
  if (party.newcomers)
    add('join-report', `${party.newcomers.reportAt}`, party.newcomers.reportAt, { type: 'newcomersDue' });
  if (party.lonely) {
    // One timer rings twice. A warning that comes after the end is of no use to anyone.
    const { since, sinceVersion, warnAt, warned, endsAt } = party.lonely;
    const period = `${sinceVersion}_${since}`;
    if (warnAt !== undefined && !warned && now < endsAt) add('alone-timeout', period, warnAt, { type: 'aloneWarning' });
    else add('alone-timeout', period, endsAt, { type: 'aloneTimeout' });
  }
  return deadlines;
}
