// One member's moves. The party's rules say who is called or offered to follow, and send this machine the result.
// A transition's description is what designers read on its arrow.

import { assign, setup } from 'xstate';
import { isSameServer, type Place } from '../game-server/schema.ts';
import { merged } from '../immutable.ts';
import { PROMPT_WINDOW_MS, withPrompt } from '../player/prompts.ts';
import { stepperOf } from '../step.ts';
import { followLaterOf, type Move } from './schema.ts';

/** Longer than a proxy takes to give up on a server. */
export const MOVE_MS = 45_000;
/** A call that reaches a proxy later than this moves nobody: by then the player has chosen where to be. */
export const LATEST_CALL_MS = 10_000;
/** How long the report to the leader waits for the other members' results, after the first failure. */
const REPORT_WAIT_MS = 5000;
/** Longer than a match. */
export const LONGEST_WAIT_MS = 2 * 3_600_000;
const MAX_PENDING_MOVES = 8;

export type MoveEvent =
  | { type: 'called' | 'sentAlone' | 'offered' | 'arrived' | 'moveFailed'; place: Place }
  | { type: 'movedElsewhere'; isByChoice: boolean }
  | { type: 'notCalled' | 'calledInMatch' | 'leaderLeftGame' | 'matchEnded' | 'cameToLobby' }
  | { type: 'reported' | 'timedOut' | 'disconnected' };

type Event = MoveEvent & { now: number };

/** For the actions that the chart uses only under events that have a place. */
const placeIn = (event: Event) => (event as { place: Place }).place;

const to = <const More>(target: string, description: string, more = {} as More) => ({ target, description, ...more });
const lasts = (ms: number) => ({ type: 'setDeadline', params: { ms } }) as const;

const arrival = to('idle', 'arrives', { actions: 'endPendingMove' });
const arrivalAtDestination = { ...arrival, guard: 'isDestination' } as const;
const lastGameLeft = to('nextLobby', 'the leader leaves their game');
const lobbyReached = to('idle', 'comes to a lobby', { actions: 'forgetOffers' });
const matchEnd = to('nextLobby', 'the match ends', { actions: 'forgetOffers' });
const afterFailure = {
  arrived: arrival,
  notCalled: to('idle', 'the leader moves on without them'),
  movedElsewhere: to('idle', 'goes elsewhere', { guard: 'isByChoice' }),
  leaderLeftGame: lastGameLeft,
};

export const moveMachine = setup({
  types: { context: {} as Move, events: {} as Event },
  guards: {
    isDestination: ({ context, event }) => isSameServer(context.to?.server, placeIn(event).server),
    isByChoice: ({ event }) => event.type === 'movedElsewhere' && event.isByChoice,
    isOtherDestination: ({ context, event }) =>
      'place' in event && !isSameServer(context.to?.server, event.place.server),
    followsAfterMatch: ({ context }) => context.followLater === 'afterMatch',
    followsLater: ({ context }) => context.followLater !== undefined,
  },
  actions: {
    setDeadline: assign(({ event }, { ms }: { ms: number }) => ({ until: event.now + ms })),
    clearDeadline: assign({ until: undefined, to: undefined }),
    addPendingMove: assign(({ context: { pendingMoves = [] }, event }) => {
      const added = { server: placeIn(event).server, until: event.now + MOVE_MS };
      const open = [...pendingMoves.filter(({ until }) => event.now < until), added];
      return { to: placeIn(event), pendingMoves: open.slice(-MAX_PENDING_MOVES), offers: undefined };
    }),
    endPendingMove: assign(({ context, event }) => {
      // A proxy carries out calls in order, and reports nothing about one that a later call has replaced.
      const isThat = ({ server }: { server: string }) => isSameServer(server, placeIn(event).server);
      const later = context.pendingMoves?.slice(context.pendingMoves.findIndex(isThat) + 1);
      const rest = later?.every(isThat) ? undefined : later;
      return { pendingMoves: rest?.length ? rest : undefined };
    }),
    noteOffer: assign(({ context, event }) => ({
      offers: { server: placeIn(event).server, times: withPrompt(context.offers?.times ?? [], event.now) },
    })),
    forgetOffers: assign({ offers: undefined }),
    forgetPendingMoves: assign({ pendingMoves: undefined }),
    keepFollowLater: assign({ followLater: ({ context }) => followLaterOf(context) }),
    followFromNextLobby: assign({ followLater: ({ context }) => context.followLater ?? 'nextLobby' }),
  },
}).createMachine({
  id: 'move',
  context: { state: 'idle' },
  initial: 'idle',
  on: {
    called: to('.moving', 'is called with the party', { actions: 'addPendingMove' }),
    sentAlone: to('.movingAlone', 'is sent to the leader', { actions: ['keepFollowLater', 'addPendingMove'] }),
    calledInMatch: to('.afterMatch', 'the leader moves during their match'),
    disconnected: to('.idle', 'disconnects', { actions: ['forgetOffers', 'forgetPendingMoves'] }),
    // These change the state only where a state below says so.
    offered: { actions: 'noteOffer' },
    arrived: { actions: 'endPendingMove' },
    moveFailed: { actions: 'endPendingMove' },
  },
  states: {
    idle: {
      description: 'Nothing is asked of the member.',
      entry: 'clearDeadline',
      on: {
        offered: to('offered', 'is offered [Follow]', { actions: 'noteOffer' }),
        moveFailed: to('leftBehind', 'a late report says that the move failed', { actions: 'endPendingMove' }),
        leaderLeftGame: lastGameLeft,
      },
    },
    offered: {
      description: 'May click [Follow].',
      entry: lasts(PROMPT_WINDOW_MS),
      on: {
        offered: { target: 'offered', reenter: true, actions: 'noteOffer' },
        leaderLeftGame: lastGameLeft,
        timedOut: to('idle', 'after 1 min', { actions: 'forgetOffers' }),
      },
    },
    moving: {
      description: 'On the way with the party.',
      entry: lasts(MOVE_MS),
      on: {
        arrived: arrivalAtDestination,
        moveFailed: to('failed', 'is turned away', { guard: 'isDestination', actions: 'endPendingMove' }),
        movedElsewhere: to('idle', 'goes elsewhere'),
        notCalled: afterFailure.notCalled,
        reported: to('idle', "no result after 45 s, or 5 s after another member's move failed"),
      },
    },
    movingAlone: {
      description: 'On the way, and nobody waits for the result.',
      entry: lasts(MOVE_MS),
      on: {
        arrived: arrivalAtDestination,
        moveFailed: [{ guard: 'isOtherDestination', actions: 'endPendingMove' }, ...comeBack('endPendingMove')],
        timedOut: comeBack('forgetOffers'),
        movedElsewhere: [to('nextLobby', 'goes elsewhere', { guard: 'followsLater' }), to('idle', 'goes elsewhere')],
        leaderLeftGame: { actions: 'followFromNextLobby' },
        matchEnded: matchEnd,
        cameToLobby: lobbyReached,
      },
    },
    failed: {
      description: 'Turned away. The leader has not been told yet.',
      entry: lasts(REPORT_WAIT_MS),
      on: { ...afterFailure, reported: to('leftBehind', 'all moves have a result, or after 5 s') },
    },
    leftBehind: {
      description: "Was turned away, and is called at the leader's next move.",
      entry: lasts(LONGEST_WAIT_MS),
      on: { ...afterFailure, timedOut: to('idle', 'after 2 h') },
    },
    afterMatch: {
      description: 'Follows when their match is over.',
      entry: lasts(LONGEST_WAIT_MS),
      on: {
        arrived: arrival,
        matchEnded: matchEnd,
        cameToLobby: lobbyReached,
        // Otherwise the next report of that server would take the member out of the game that they have chosen.
        movedElsewhere: to('nextLobby', 'goes to another game'),
        timedOut: to('nextLobby', 'after 2 h'),
      },
    },
    nextLobby: {
      description: 'Plays on, and follows from the next lobby.',
      entry: lasts(LONGEST_WAIT_MS),
      on: { arrived: arrival, cameToLobby: lobbyReached, timedOut: to('idle', 'after 2 h') },
    },
  },
});

/** A member who does not get through by themselves goes back to what they were waiting for. */
function comeBack<const Action>(actions: Action) {
  const cause = 'is turned away, or after 45 s';
  return [
    to('afterMatch', cause, { guard: 'followsAfterMatch', actions }),
    to('nextLobby', cause, { guard: 'followsLater', actions }),
    to('idle', cause, { actions }),
  ] as const;
}

const step = stepperOf(moveMachine);

/** Gives the same object if the event changes nothing. */
export function nextMove(move: Move, event: MoveEvent, now: number): Move {
  // A wait that follows another begins at the first one's deadline, however late that deadline is applied.
  const at = event.type === 'timedOut' ? (move.until ?? now) : now;
  const { value: state, context } = step(move.state, move, merged(event, { now: at }));
  if (context === move) return move;
  return merged(context, { state, followLater: state === 'movingAlone' ? context.followLater : undefined });
}
