import type { DeadlineCommand } from './commands.ts';
import { inLineToLead } from './roles.ts';
import type { Party } from './schema.ts';

export type PartyTimerKind =
  'invite' | 'join-request' | 'alone-timeout' | 'reconnect-grace' | 'warp-report' | 'move-timeout' | 'join-report';

export interface Deadline {
  readonly at: number;
  readonly command: DeadlineCommand;
  /** Absent if the deadline tells nobody anything, or if another timer fires then. Timer ids are never reused. */
  readonly timer?: { readonly kind: PartyTimerKind; readonly id: string };
}

const NEVER = Number.POSITIVE_INFINITY;

const timerOf = ({ id }: Party, kind: PartyTimerKind, subject: string) => ({ kind, id: `${kind}_${id}_${subject}` });

/** Members who dropped out together share a timer. Successors leave first, so that the leader changes only once. */
function graceOf(party: Party, until: number): Deadline[] {
  const members = party.members.filter(({ awayUntil }) => awayUntil !== undefined && awayUntil <= until);
  if (members.length === 0) return [];
  const timed = new Set<number>();
  return inLineToLead({ ...party, members })
    .reverse()
    .map(({ id, awayUntil: at = 0 }) => {
      const timer = timed.has(at) ? undefined : timerOf(party, 'reconnect-grace', `${at}`);
      timed.add(at);
      return { at, command: { type: 'graceExpired', actorId: id }, timer };
    });
}

/** The first deadline of the members who are on their way, of those who were turned away, and of all other waits. */
function endsOfMoves({ members }: Party) {
  const ends = { moving: NEVER, failed: NEVER, other: NEVER };
  for (const { move } of members) {
    const which = move?.state === 'moving' || move?.state === 'failed' ? move.state : 'other';
    ends[which] = Math.min(ends[which], move?.until ?? NEVER);
  }
  return ends;
}

/** All that happens to a party by `until` if nobody does anything. Timers are derived from these deadlines. */
export function deadlinesOf(party: Party, now: number, until = NEVER): Deadline[] {
  const deadlines: Deadline[] = [];
  const add = (kind: PartyTimerKind, subject: string, at: number, command: DeadlineCommand) =>
    deadlines.push({ at, command, timer: timerOf(party, kind, subject) });

  for (const { target, expiresAt } of party.invites.filter(({ expiresAt }) => expiresAt <= until)) {
    add('invite', `${target.id}_${expiresAt}`, expiresAt, { type: 'inviteExpired', targetId: target.id });
  }
  for (const { requester, expiresAt } of party.requests.filter(({ expiresAt }) => expiresAt <= until)) {
    add('join-request', `${requester.id}_${expiresAt}`, expiresAt, { type: 'requestExpired', targetId: requester.id });
  }
  deadlines.push(...graceOf(party, until));
  for (const { playerId, endsAt } of party.cooldowns) {
    deadlines.push({ at: endsAt, command: { type: 'cooldownEnded', targetId: playerId } });
  }
  const { moving, failed, other } = endsOfMoves(party);
  if (moving < NEVER) add('move-timeout', `${moving}`, moving, { type: 'stragglersDue' });
  if (failed < NEVER) add('warp-report', `${failed}`, failed, { type: 'stragglersDue' });
  if (other < NEVER) deadlines.push({ at: other, command: { type: 'waitsEnded' } });
  if (party.stayers)
    add('warp-report', `stayers_${party.stayers.reportAt}`, party.stayers.reportAt, { type: 'stayersDue' });
  if (party.newcomers)
    add('join-report', `${party.newcomers.reportAt}`, party.newcomers.reportAt, { type: 'newcomersDue' });
  if (party.lonely) {
    // One timer rings twice: for the warning, and for the end. A warning that is overdue by the end is skipped.
    const { since, sinceVersion, warnAt, warned, endsAt } = party.lonely;
    const period = `${sinceVersion}_${since}`;
    if (warnAt !== undefined && !warned && now < endsAt) add('alone-timeout', period, warnAt, { type: 'aloneWarning' });
    else add('alone-timeout', period, endsAt, { type: 'aloneTimeout' });
  }
  return deadlines.filter(({ at }) => at <= until);
}
