import * as plans from '../../../actors/plans/party-plans.ts';
import type { Verdict } from '../../../machines/party/events.ts';
import { isRefusal } from '../../../machines/party/refusals.ts';
import { actingLeaderOf } from '../../../machines/party/roles.ts';
import { joined } from '../markup/markup.ts';
import { serverText } from '../markup/server-text.ts';
import { listOf } from '../names.ts';
import { inOwnParty, type Narrations, type Subcommand } from '../topic.ts';

const NOT_CALLED = ['asked', 'playing', 'declining', 'away', 'logging-in', 'unknown'] as const satisfies Verdict[];

/** Naming the server that the leader last left is what makes this repeat a warp that was lost. */
const warp = inOwnParty(async ({ tx, say, actorId, presence: { server, previousServer }, tell }, word, partyId) => {
  if (server === undefined) return [say.line('command.warp.no-server')];
  const all = word.trim() !== '';
  return tell(
    await plans.warp(tx, partyId, { type: 'warp', actorId, server, from: previousServer, all, isTyped: true }),
  );
});

const go = inOwnParty(async ({ tx, say, actorId, tell }, _, partyId) => {
  const outcome = await plans.command(tx, partyId, { type: 'go', actorId });
  if (isRefusal(outcome) && outcome.refused === 'cannot-target-self') return [say.line('command.go.leader')];
  return tell(outcome, actingLeaderOf(tx.decisionOn(partyId).party)?.name);
});

export const subcommands: Subcommand[] = [
  { name: 'warp', argument: '[all]', completes: ['all'], actions: ['warp'], floods: 'other', run: warp },
  { name: 'go', actions: ['go'], floods: 'other', run: go },
];

export const narrations = {
  'party.warp': () => [],

  'follow.summoned': ({ payload: { server } }, { say }) => [say.line('party.warp.following', { server })],

  'follow.offered': ({ payload: { server, leaderName: leader } }, { say }) => [
    joined([
      say.line('party.follow.offer', { leader, server }),
      say.button('party.follow.go', '/party go', { server }),
      say.text('party.follow.hint'),
    ]),
  ],

  'follow.decided'({ payload: { server, names } }, { say, typed }) {
    const reasons = NOT_CALLED.map((verdict) => {
      const those = names[verdict];
      return those !== undefined && say.line(`party.warp.not-called.${verdict}`, { names: listOf(say, those) });
    });
    if (names.called) return [say.line('command.warp.done', { server, names: listOf(say, names.called) }), ...reasons];
    if (reasons.some(Boolean))
      return [typed !== undefined && !names.unknown && say.line('command.warp.nobody', { server }), ...reasons];
    return [say.line('command.warp.all-here', { server })];
  },

  'follow.restricted': ({ payload: { server } }, { say }) => [say.line('party.warp.restricted', { server })],

  'follow.failed': ({ payload: { playerId, server, reason, detail, detailArguments } }, { id, say }) => [
    id === playerId &&
      joined([
        say.line(`party.warp.${reason}`, { server }),
        detail ? say.text('party.warp.reason', { reason: serverText(detail, detailArguments) }) : undefined,
      ]),
  ],

  'follow.reported': ({ payload: { playerNames, server } }, { say }) => [
    say.line('party.warp.stayed-behind', { names: listOf(say, playerNames), server }),
  ],
} satisfies Partial<Narrations>;
