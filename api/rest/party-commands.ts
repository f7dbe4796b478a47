import assert from 'node:assert';
import type { CommandPath, Plan } from '../../actors/dispatch/dispatcher.ts';
import type { Once } from '../../actors/dispatch/idempotency.ts';
import * as plans from '../../actors/plans/party-plans.ts';
import { inviteView, partyView, requestView } from '../../actors/records/views.ts';
import type { Command } from '../../machines/party/commands.ts';
import { isRefusal, type Turn } from '../../machines/party/decision.ts';
import { type Party, requestFrom } from '../../machines/party/schema.ts';
import type { Operations } from './operation.ts';

const theParty = ({ party }: Turn) => ({ status: 200, body: partyView(party) }) as const;
const theNewParty = ({ party }: Turn) => ({ status: 201, body: partyView(party) }) as const;
const accepted = () => ({ status: 202 }) as const;
const done = () => ({ status: 204 }) as const;

function theNewInvite({ party }: Turn) {
  const invite = party.invites.at(-1);
  assert(invite, 'a new invite comes last');
  return { status: 201, body: inviteView(party.id, invite) } as const;
}

function theRequestOf(playerId: string, party: Party) {
  const request = requestFrom(party, playerId);
  return request && ({ status: 201, body: requestView(party.id, request) } as const);
}

export function partyCommands(path: CommandPath) {
  /** The answer is made inside the plan, so that it is stored by the commit that it tells of. */
  const run = <Answer extends object>(
    once: Once | undefined,
    answer: (turn: Turn) => Answer,
    plan: Plan<plans.Outcome>,
  ) =>
    path.run(async (tx) => {
      const outcome = await plan(tx);
      return isRefusal(outcome) ? outcome : answer(outcome);
    }, once);

  const send = <Answer extends object>(
    { once, params }: { once: Once | undefined; params: { partyId: string } },
    answer: (turn: Turn) => Answer,
    command: Command,
  ) => run(once, answer, (tx) => plans.command(tx, params.partyId, command));

  return {
    createParty: ({ once, body }) => run(once, theNewParty, (tx) => plans.create(tx, body.leaderId)),
    invite: ({ once, body }) => run(once, theNewInvite, (tx) => plans.invite(tx, body.actorId, body.targetName)),
    acceptInvite: ({ once, params }) =>
      run(once, theParty, (tx) => plans.answerInvite(tx, 'accept', params.playerId, params.partyId)),
    denyInvite: ({ once, params }) =>
      run(once, done, (tx) => plans.answerInvite(tx, 'deny', params.playerId, params.partyId)),
    leaveParty: ({ once, params }) => run(once, done, (tx) => plans.leave(tx, params.playerId)),

    joinParty: ({ once, params, body }) =>
      run(once, theParty, (tx) => plans.approach(tx, 'join', params.playerId, body.targetName)),
    requestJoin: ({ once, params, body }) =>
      run(
        once,
        (turn) => theRequestOf(params.playerId, turn.party) ?? theParty(turn),
        (tx) => plans.approach(tx, 'request', params.playerId, body.targetName),
      ),
    acceptJoinRequest: ({ once, params, ifMatch, body: { actorId, requesterName } }) =>
      run(once, theParty, (tx) =>
        plans.answerRequest(tx, params.partyId, { type: 'approve', actorId, ifMatch }, requesterName),
      ),
    rejectJoinRequest: ({ once, params, ifMatch, body: { actorId, requesterName } }) =>
      run(once, done, (tx) =>
        plans.answerRequest(tx, params.partyId, { type: 'reject', actorId, ifMatch }, requesterName),
      ),

    kick: ({ ifMatch, body: { actorId, targetId }, ...call }) =>
      send(call, theParty, { type: 'kick', actorId, targetId, ifMatch }),
    promote: ({ ifMatch, body: { actorId, targetId }, ...call }) =>
      send(call, theParty, { type: 'promote', actorId, targetId, ifMatch }),
    disband: ({ ifMatch, body: { actorId }, ...call }) => send(call, done, { type: 'disband', actorId, ifMatch }),
    setPublic: ({ ifMatch, body, ...call }) =>
      send(call, theParty, { type: body.public ? 'makePublic' : 'makePrivate', actorId: body.actorId, ifMatch }),
    warp: ({ ifMatch, body: { actorId, server, fromServer }, ...call }) =>
      send(call, accepted, { type: 'warp', actorId, server, from: fromServer ?? undefined, ifMatch }),
    chat: ({ body: { actorId, message }, ...call }) => send(call, accepted, { type: 'chat', actorId, message }),
  } satisfies Partial<Operations>;
}
