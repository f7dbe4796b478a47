import * as plans from '../../../actors/plans/party-plans.ts';
import { isRefusal } from '../../../machines/party/refusals.ts';
import { joined } from '../markup/markup.ts';
import { serverText } from '../markup/server-text.ts';
import { inOwnParty, type Narrations, type Subcommand } from '../topic.ts';

/** Naming the server that the leader last left is what makes this repeat a warp that was lost. */
const warp = inOwnParty(async ({ tx, say, actorId, presence: { server, previousServer: from } }, _, partyId) => {
  if (server === undefined) return [say.line('command.warp.no-server')];
  const outcome = await plans.command(tx, partyId, { type: 'warp', actorId, server, from });
  return isRefusal(outcome) ? outcome : [say.line('command.warp.done', { server })];
});

export const subcommands: Subcommand[] = [{ name: 'warp', actions: ['warp'], floods: 'other', run: warp }];

export const narrations = {
  'party.warp': () => [],

  'follow.summoned': ({ payload: { server } }, { say }) => [say.line('party.warp.following', { server })],

  'follow.failed': ({ payload: { playerId, server, reason, detail, detailArguments } }, { id, say }) => [
    id === playerId &&
      joined([
        say.line(`party.warp.${reason}`, { server }),
        detail ? say.text('party.warp.reason', { reason: serverText(detail, detailArguments) }) : undefined,
      ]),
  ],

  'follow.reported': ({ payload: { playerNames, server }, leaderId }, { id, say }) => [
    id === leaderId && say.line('party.warp.stayed-behind', { names: playerNames.join(', '), server }),
  ],
} satisfies Partial<Narrations>;
