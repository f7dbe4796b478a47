import type { MoveFailure } from '../../../machines/player/events.ts';
import { joined, type Markup } from '../markup/markup.ts';
import { serverText } from '../markup/server-text.ts';
import { listOf } from '../names.ts';
import { inOwnParty, type Narrations, type Subcommand } from '../topic.ts';
import type { Translator } from '../translator.ts';

const NOT_CALLED = [
  'asked',
  'asked-too-often',
  'playing',
  'in-match',
  'declining',
  'no-seat',
  'away',
  'logging-in',
  'unknown',
] as const;

/** A call that one of these has caused comes with lines of its own. */
const PLAY_CAUSES: readonly unknown[] = ['play', 'moveFailed', 'seatLost', 'rejoin'];

/** Passing the server that the leader last left makes this repeat a warp that was lost. */
const warp = inOwnParty(async ({ plans, viewer, say, actorId, presence, tell }, word, partyId) => {
  const [{ server, previousServer: from }, all] = [presence, word.trim() !== ''];
  if (server === undefined) return [say.line('command.warp.no-server')];
  return tell(await plans.warp(viewer, partyId, { actorId, server, from, all, isTyped: true }));
});

const go = inOwnParty(async ({ plans, actorId, tell }) => tell(await plans.go(actorId)));

export const subcommands: Subcommand[] = [
  {
    name: 'warp',
    suggestedFor: ['summon', 'teleport', 'tp'],
    argument: '[all]',
    completes: ['all'],
    actions: ['warp'],
    floods: 'other',
    run: warp,
  },
  { name: 'go', actions: ['go'], floods: 'other', run: go },
];

export const failedMove = (
  say: Translator,
  { server, reason, detail, detailArguments }: MoveFailure & { server: string },
  wasFollowing: boolean,
): Markup =>
  joined([
    say.line(wasFollowing ? `party.warp.${reason}` : `player.move.${reason}`, { server }),
    detail ? say.text('party.warp.reason', { reason: serverText(detail, detailArguments) }) : undefined,
  ]);

export const narrations = {
  'party.warp': () => [],

  'follow.summoned': ({ payload: { server }, cause, leaderId }, { id, say }) => [
    // A leader who has walked away from a call is only kept where they are.
    !PLAY_CAUSES.includes(cause) &&
      !(cause === 'move' && id === leaderId) &&
      say.line('party.warp.following', { server }),
  ],

  'follow.seated': ({ payload: { leaderName: leader } }, { say }) => [say.line('party.follow.seated', { leader })],

  'follow.no-seat': ({ payload: { leaderName: leader } }, { say }) => [say.line('party.follow.no-seat', { leader })],

  'follow.offered': ({ payload: { server, leaderName: leader, lacks } }, { say }) => [
    joined([
      say.line(lacks ? `party.follow.offer.no-${lacks}` : 'party.follow.offer', { leader, server }),
      say.button('party.follow.go', '/party go', { server }),
      say.text('party.follow.hint'),
    ]),
  ],

  'follow.decided'({ payload: { server, names } }, { say, typed }) {
    const reasons = NOT_CALLED.map((verdict) => {
      const those = names[verdict];
      return those !== undefined && say.line(`party.warp.not-called.${verdict}`, { names: listOf(say, those), server });
    });
    if (names.called) return [say.line('command.warp.done', { server, names: listOf(say, names.called) }), ...reasons];
    if (reasons.some(Boolean))
      return [typed !== undefined && !names.unknown && say.line('command.warp.nobody', { server }), ...reasons];
    return [say.line('command.warp.all-here', { server })];
  },

  'follow.restricted': ({ payload: { server } }, { say }) => [say.line('party.warp.restricted', { server })],

  'follow.no-room'({ payload: { playerId, playerName: leader, server, followers } }, { id, say }) {
    if (id !== playerId) return [say.line('party.warp.no-room.follower', { server, leader })];
    const names = followers.map(({ name }) => name);
    return [say.line('party.warp.no-room', { server, names: listOf(say, names) })];
  },

  'follow.failed': ({ payload, leaderId }, { id, say }) => [
    failedMove(say, payload, id !== leaderId && !payload.isLeaderElsewhere),
  ],

  'follow.reported': ({ payload: { playerNames, server, isLeaderElsewhere } }, { say }) => [
    say.line(isLeaderElsewhere ? 'party.warp.not-reached' : 'party.warp.stayed-behind', {
      names: listOf(say, playerNames),
      server,
    }),
  ],
} satisfies Partial<Narrations>;
