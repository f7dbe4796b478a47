// A party's members and timers, as the search shows them.
import type { Whereabouts } from '../../actors/queries/whereabouts.ts';
import type { DueTimer } from '../../infra/timer-kinds.ts';
import { isUpcoming } from '../../infra/upcoming-timers.ts';
import type { Verdict } from '../../machines/party/events.ts';
import type { Party } from '../../machines/party/schema.ts';
import type { Ticket } from '../../machines/queue/schema.ts';
import { ofMove } from './explain-player.ts';
import { STANDINGS } from './explain-ticket.ts';
import { TIMER_PURPOSES } from './queue-board.ts';
import { searchLink, type Table } from './tables.ts';
import { roughly } from './time-spans.ts';

const MOST_TIMERS_SHOWN = 50;

const WHY_LEFT_OUT: Record<Verdict, string> = {
  called: 'the next call would take them along',
  asked: 'has chosen to be asked before following',
  'asked-too-often': 'has been asked too often',
  playing: 'is on another game server, so is asked and not moved',
  'in-match': 'is in a running match',
  hidden: 'is hidden, and a held seat would show them',
  declining: 'has switched following off',
  away: 'is away',
  'logging-in': 'is still logging in',
  unknown: 'their server is not known',
  'no-seat': 'the arena has no seat for them',
  'seat-unused': 'has just let a held seat run out',
};

function notesOn({ member, verdict }: Whereabouts, ticket: Ticket | undefined): string {
  const standing = ticket?.lineup.find(({ id }) => id === member.id)?.standing ?? 'ready';
  const notes = [
    verdict && `Not in the leader's match: ${WHY_LEFT_OUT[verdict]}.`,
    standing !== 'ready' && `In the queue: ${STANDINGS[standing]}.`,
    ...ofMove(member),
  ];
  return notes.filter(Boolean).join(' ');
}

export function membersTable(
  party: Party,
  whereabouts: readonly Whereabouts[],
  ticket: Ticket | undefined,
  now: number,
): Table {
  const memberRow = (each: Whereabouts) => {
    const { id, name, role, session, joinedAt, awayUntil } = each.member;
    const { server, arenaId } = each.place ?? {};
    return [
      searchLink(name, id),
      id === party.leaderId ? '★ leader' : (role ?? 'member'),
      session?.proxyId,
      server && arenaId ? [`${arenaId} on `, searchLink(server)] : server,
      awayUntil ? `away, place kept for ${roughly(awayUntil - now)}` : `joined ${roughly(now - joinedAt)} ago`,
      notesOn(each, ticket),
    ];
  };
  const outsiders = [
    ...party.invites.map(({ target, expiresAt }) => [target, 'invited', expiresAt] as const),
    ...party.requests.map(({ requester, expiresAt }) => [requester, 'asks to join', expiresAt] as const),
  ];
  return [
    ['Player', 'Role', 'Proxy', 'Where', 'Time', 'Notes'],
    ...whereabouts.map(memberRow),
    ...outsiders.map(([{ id, name }, role, at]) => [
      searchLink(name, id),
      role,
      '',
      '',
      `${roughly(at - now)} left`,
      '',
    ]),
  ];
}

function linkToJob(due: DueTimer, now: number) {
  const { kind, id } = due.timer;
  const page = isUpcoming(due, now) ? 'upcoming?status=delayed' : `${kind}/${encodeURIComponent(id)}`;
  return { text: kind, href: `/admin/queues/queue/${page}` };
}

export const timersTable = (timers: readonly DueTimer[], now: number): Table => [
  ['Timer', 'Due in', 'What it does'],
  ...timers
    .slice(0, MOST_TIMERS_SHOWN)
    .map((due) => [linkToJob(due, now), roughly(due.at - now), TIMER_PURPOSES[due.timer.kind]]),
];
