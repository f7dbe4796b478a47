// The guards and changes that the statechart may name, and the types that let each stand only where it fits.
import assert from 'node:assert';
import { assign, raise } from 'xstate';
import type { Message, MessageOf, Signal } from './commands.ts';
import type { Decision } from './decision.ts';
import { type RefusalReason, refusal } from './refusals.ts';
import * as chat from './topics/chat.ts';
import * as followLater from './topics/follow-later.ts';
import * as following from './topics/following.ts';
import * as invites from './topics/invites.ts';
import * as leadership from './topics/leadership.ts';
import * as loneliness from './topics/loneliness.ts';
import * as lostSeats from './topics/lost-seats.ts';
import * as members from './topics/members.ts';
import * as moves from './topics/moves.ts';
import * as play from './topics/play.ts';
import * as presence from './topics/presence.ts';
import * as prompts from './topics/prompts.ts';
import * as queueing from './topics/queueing.ts';
import * as rejoin from './topics/rejoin.ts';
import * as requests from './topics/requests.ts';
import * as staff from './topics/staff.ts';
import * as stayers from './topics/stayers.ts';
import * as visibility from './topics/visibility.ts';

const MEMBERSHIP = [members, leadership, invites, requests, prompts, visibility, loneliness, staff] as const;
const MATCHES = [play, queueing, lostSeats, rejoin] as const;
const TOPICS = [...MEMBERSHIP, presence, chat, moves, following, followLater, stayers, ...MATCHES] as const;

type Intersection<Union> = (Union extends unknown ? (it: Union) => 0 : 0) extends (it: infer All) => 0 ? All : never;

/** All that the topics export under one name. */
type Merged<Part extends string> = Intersection<Extract<(typeof TOPICS)[number], Record<Part, object>>[Part]>;

const GUARDS: Merged<'guards'> = Object.assign({}, ...TOPICS.map((topic) => 'guards' in topic && topic.guards));
const CHANGES: Merged<'changes'> = Object.assign({}, ...TOPICS.map(({ changes }) => changes));

export type Guard = keyof typeof GUARDS;

/** The names of the functions that can take this type of message. */
type Fitting<Functions, Type extends Message['type']> = {
  [Name in keyof Functions]: Functions[Name] extends (decision: Decision, message: MessageOf<Type>) => unknown
    ? Name
    : never;
}[keyof Functions];

type ActionFor<Type extends Message['type']> = Fitting<typeof CHANGES, Type> | Signal['type'];

interface Otherwise<Type extends Message['type']> {
  readonly guard?: undefined;
  readonly target?: string;
  readonly actions?: ActionFor<Type> | readonly ActionFor<Type>[] | { type: 'refuse'; params: RefusalReason };
}

type Guarded<Type extends Message['type']> = Omit<Otherwise<Type>, 'guard'> & { guard: Fitting<typeof GUARDS, Type> };

/** A list of rules for each of these messages. The last has no guard, so that one of them always applies. */
export type RulesFor<Types extends Message['type']> = {
  readonly [Type in Types]: readonly [...Guarded<Type>[], Otherwise<Type>];
};

type Step = { context: Decision; event: Message };

/** XState's types let any message reach any guard or change. `RulesFor` makes sure that the message fits. */
function forXState<Name extends string, Result, Wrapped>(
  functions: Record<Name, (decision: Decision, message: never) => Result>,
  wrap: (run: (step: Step) => Result) => Wrapped,
): Record<Name, Wrapped> {
  const entries = Object.entries<(typeof functions)[Name]>(functions);
  const wrapped = entries.map(([name, run]) => [name, wrap(({ context, event }) => run(context, event as never))]);
  return Object.fromEntries(wrapped);
}

const change = (run: (step: Step) => Decision) => assign<Decision, Message, undefined, Message, never>(run);

const signal = (type: Signal['type']) => raise<Decision, Message, Message, undefined>({ type });

export const guards = forXState(GUARDS, (run) => run);

export const actions = {
  ...forXState(CHANGES, change),
  refuse: assign<Decision, Message, RefusalReason, Message, never>((_, reason) => ({ refusal: refusal(reason) })),
  failForLackOfARule: change(({ event }) => assert.fail(`the statechart has no rule for ${event.type}`)),
  memberJoined: signal('memberJoined'),
  memberLeft: signal('memberLeft'),
  leaderChanged: signal('leaderChanged'),
};
