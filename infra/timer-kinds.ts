/** What each kind of timer checks when it fires: a kind of record, or a period of upcoming timers. */
export const TIMER_SUBJECTS = {
  invite: 'party',
  'join-request': 'party',
  'alone-timeout': 'party',
  'proxy-heartbeat': 'proxy',
  'reconnect-grace': 'party',
  'warp-report': 'party',
  'move-timeout': 'party',
  'join-report': 'party',
  'game-server': 'gameServer',
  'seat-hold': 'gameServer',
  ticket: 'ticket',
  upcoming: 'period',
} as const;

export type TimerKind = keyof typeof TIMER_SUBJECTS;

export const TIMER_KINDS = Object.keys(TIMER_SUBJECTS) as TimerKind[];

export interface Timer {
  readonly kind: TimerKind;
  readonly id: string;
}

export interface DueTimer {
  readonly timer: Timer;
  readonly at: number;
}

export interface SubjectTimer extends DueTimer {
  readonly subject: string;
}
