// One ticket's life. lineup.ts says who is ready, and matcher.ts whose turn it is.
// A transition's description is what designers read on its arrow.

import { assign, setup } from 'xstate';
import { merged } from '../immutable.ts';
import { stepperOf } from '../step.ts';
import { countedIn, type Ending, type Entry, type Ticket } from './schema.ts';

const FIRST_AVOIDANCE_MS = 10_000;
const LONGEST_AVOIDANCE_MS = 2 * 60_000;

export interface Review {
  readonly lineup: readonly Entry[];
  readonly leaderId: string | undefined;
  /** No arena that the game has had would take these players. */
  readonly isTooLarge: boolean;
  /** How long the ticket lasts while none of its players is there. */
  readonly graceMs: number;
}

export type TicketEvent =
  | ({ type: 'reviewed' } & Review)
  /** `servers` have turned the party away. There are none if its seats were lost in another way. */
  | { type: 'turnedAway'; servers: readonly string[] }
  | { type: 'called' | 'playerArrived' | 'holdsEnded' | 'avoidanceEnded' }
  | {
      type:
        | 'cancelled'
        | 'replaced'
        | 'placedWithoutTicket'
        | 'partyEnded'
        | 'joinedParty'
        | 'timedOut'
        | 'graceExpired';
    };

type Event = TicketEvent & { now: number };

/** For the guards and actions that the chart uses under one type of event only. */
const as = <Type extends Event['type']>(_: Type, event: Event) => event as Extract<Event, { type: Type }>;

const to = <const More>(target: string, description: string, more = {} as More) => ({ target, description, ...more });
const ends = <const More>(ending: Ending, description: string, more = {} as More) =>
  to('ended', description, { actions: { type: 'end', params: { ending } }, ...more } as const);

const untilTheEnd = {
  cancelled: ends('cancelled', 'is cancelled'),
  replaced: ends('replaced', 'the party plays something else'),
  partyEnded: ends('party-ended', 'the party ends'),
  joinedParty: ends('joined-party', 'a solo player joins a party'),
} as const;

const inTheQueue = {
  ...untilTheEnd,
  reviewed: [
    ends('too-large', 'no arena takes a party of its size', { guard: 'isTooLarge' }),
    to('waiting', 'all are ready', { guard: 'allAreReady', actions: 'setLineup' }),
    to('gathering', 'somebody is playing, or is asked', { actions: 'setLineup' }),
  ],
  placedWithoutTicket: ends('placed', 'a play request without wait finds seats'),
  avoidanceEnded: { actions: 'forgetRefusals' },
  graceExpired: ends('absent', 'nobody is back within the reconnect grace'),
  timedOut: ends('timed-out', 'after the queue timeout'),
} as const;

export const ticketMachine = setup({
  types: { context: {} as Ticket, events: {} as Event },
  guards: {
    isTooLarge: ({ event }) => as('reviewed', event).isTooLarge,
    allAreReady({ event }) {
      const counted = countedIn(as('reviewed', event).lineup);
      return counted.length > 0 && counted.every(({ standing }) => standing === 'ready');
    },
    somebodyHasArrived: ({ context }) => context.hasArrived === true,
  },
  actions: {
    end: assign((_, { ending }: { ending: Ending }) => ({ ending })),
    setLineup: assign(({ context: { pausedAt, endsAt, absentUntil }, event }) => {
      const { lineup, leaderId, graceMs, now } = as('reviewed', event);
      const isPaused = lineup.some(({ standing }) => standing === 'in-match');
      return {
        lineup,
        leaderId,
        pausedAt: isPaused ? (pausedAt ?? now) : undefined,
        endsAt: isPaused ? endsAt : endsAt + now - (pausedAt ?? now),
        absentUntil: leaderId === undefined ? (absentUntil ?? now + graceMs) : undefined,
      };
    }),
    countCall: assign(({ context }) => ({ calls: context.calls + 1, hasArrived: undefined })),
    noteArrival: assign({ hasArrived: true }),
    // The only server of a game may have been restarted, so no refusal counts for good.
    avoidServers: assign(({ context: { calls }, event }) => {
      const { servers, now } = as('turnedAway', event);
      const until = now + Math.min(FIRST_AVOIDANCE_MS * 2 ** (calls - 1), LONGEST_AVOIDANCE_MS);
      return { avoided: servers.length > 0 ? { servers, until } : undefined };
    }),
    forgetRefusals: assign({ avoided: undefined }),
    checkAtOnce: assign({ checkAt: ({ event }) => event.now }),
  },
}).createMachine({
  id: 'ticket',
  // Never used: each event brings the ticket with it.
  context: {} as Ticket,
  initial: 'gathering',
  states: {
    gathering: {
      description: 'Somebody is in a match, or has not answered. Keeps its place, and holds no seat.',
      on: inTheQueue,
    },
    waiting: {
      description: 'All are ready, and no arena has room.',
      on: { ...inTheQueue, called: to('called', 'seats come free, and its turn has come', { actions: 'countCall' }) },
    },
    called: {
      description: 'Seats are held, and the players are on their way.',
      on: {
        ...untilTheEnd,
        called: { actions: 'countCall' },
        playerArrived: { actions: 'noteArrival' },
        turnedAway: to('waiting', 'is turned away, and keeps its old place', { actions: 'avoidServers' }),
        holdsEnded: [
          ends('placed', 'the players have arrived', { guard: 'somebodyHasArrived' }),
          to('gathering', 'nobody gets there', { actions: 'checkAtOnce' }),
        ],
      },
    },
    ended: { type: 'final', description: 'The members read why, unless they are in their match.' },
  },
});

const step = stepperOf(ticketMachine);

/** Gives the same object if the ticket has no use for the event. */
export function nextTicket(ticket: Ticket, event: TicketEvent, now: number): Ticket {
  if (ticket.state === 'ended') return ticket;
  const { value: state, context } = step(ticket.state, ticket, merged(event, { now }));
  return context === ticket ? ticket : { ...context, state };
}
