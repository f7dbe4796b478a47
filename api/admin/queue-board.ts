import { createBullBoard } from '@bull-board/api';
import { BullMQAdapter } from '@bull-board/api/bullMQAdapter';
import { ExpressAdapter } from '@bull-board/express';
import type { Job } from 'bullmq';
import ejs from 'ejs';
import type { Express } from 'express';
import { KINDS } from '../../actors/kinds/kinds.ts';
import { TIMER_KINDS, TIMER_SUBJECTS, type TimerKind } from '../../infra/timer-kinds.ts';
import type { TimerData, Timers } from '../../infra/timers.ts';

export const TIMER_PURPOSES: Record<TimerKind, string> = {
  invite: 'Ends an invite that was not answered.',
  'join-request': 'Ends a join request that was not answered.',
  'alone-timeout': 'Warns a party of one, and then ends it.',
  'proxy-heartbeat': 'Disconnects the players of a proxy that has gone silent.',
  'reconnect-grace': 'Removes a member who did not come back.',
  'warp-report': 'Tells a leader who was turned away, or has stayed in a game.',
  'move-timeout': 'Tells a leader who has still not arrived.',
  'join-report': 'Tells a big party who has just joined.',
  'game-server': 'Withdraws the arenas of a silent game server, or tries a skipped one again.',
  'seat-hold': 'Gives back the seats of players who did not arrive.',
  ticket: 'Tells a waiting party how far it has come, and ends its waits.',
  upcoming: 'Gives the timers of moves, seats and tickets their jobs, shortly before they are due.',
};

/** Bull Board shows creation time plus first delay as the due time, which is wrong once a job has delayed itself. */
class TimerAdapter extends BullMQAdapter {
  override async getJob(id: string) {
    const job = await super.getJob(id);
    return job && withTrueDelay(job);
  }

  override async getJobs(...range: Parameters<BullMQAdapter['getJobs']>) {
    return (await super.getJobs(...range)).map(withTrueDelay);
  }
}

function withTrueDelay(job: Job<TimerData>): Job<TimerData> {
  const delay = Date.parse(job.data.dueAt) - job.timestamp;
  return Object.assign(job, { delay, opts: { ...job.opts, delay } });
}

/** The board is read-only: pausing, emptying or editing a queue would keep players' deadlines from being announced. */
export function queueBoard(timers: Timers, basePath: string): Express {
  const queues = TIMER_KINDS.map((kind) => {
    const adapter = new TimerAdapter(timers.queues[kind], { description: TIMER_PURPOSES[kind], readOnlyMode: true });
    const about = TIMER_SUBJECTS[kind];
    const noun = about === 'period' ? 'timers due from' : KINDS[about].noun;
    adapter.setFormatter('name', ({ data }: { data: TimerData }) => `${noun} ${data.subject}`);
    return adapter;
  });
  const serverAdapter = new ExpressAdapter().setBasePath(basePath);
  const uiConfig = {
    boardTitle: 'Quelea timers',
    miscLinks: [{ text: 'Overview', url: '/admin' }],
    showWorkers: false,
  };
  createBullBoard({ queues, serverAdapter, options: { uiConfig } });

  const board: Express = serverAdapter.getRouter();
  // Remove Bull Board's link to a Google font, so that the page loads nothing from another host.
  return board.disable('x-powered-by').engine('ejs', (file, data, done) => {
    ejs.renderFile(file, data).then((page) => done(null, page.replace(/<link href="https:[^>]*>/g, '')), done);
  });
}
