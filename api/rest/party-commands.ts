import assert from 'node:assert';
import type { Dispatcher, Plan } from '../../actors/dispatch/dispatcher.ts';
import type { IdempotentRequest } from '../../actors/dispatch/idempotency.ts';
import * as plans from '../../actors/plans/party-plans.ts';
import { inviteView, partyView, requestView } from '../../actors/records/views.ts';
import type { Command } from '../../machines/party/commands.ts';
import type { Decision } from '../../machines/party/decision.ts';
import { isRefusal } from '../../machines/party/refusals.ts';
import { type Party, requestFrom } from '../../machines/party/schema.ts';
import type { Operations } from './operation.ts';

const theParty = ({ party }: Decision) => ({ status: 200, body: partyView(party) }) as const;
const theNewParty = ({ party }: Decision) => ({ status: 201, body: partyView(party) }) as const;
const accepted = () => ({ status: 202 }) as const;
const done = () => ({ status: 204 }) as const;

function theNewInvite({ party }: Decision) {
  const invite = party.invites.at(-1);
  assert(invite, 'a new invite comes last');
  return { status: 201, body: inviteView(party.id, invite) } as const;
}

function theRequestOf(playerId: string, party: Party) {
  const opened = requestFrom(party, playerId);
  return opened && ({ status: 201, body: requestView(party.id, opened) } as const);
}

export function partyCommands(dispatcher: Dispatcher) {
  /** The answer is made inside the plan, so that it is stored by the commit that it tells of. */
  const run = <Answer extends object>(
    idempotency: IdempotentRequest | undefined,
    answer: (decision: Decision) => Answer,
    plan: Plan<plans.Outcome>,
  ) =>
    dispatcher.run(async (tx) => {
      const outcome = await plan(tx);
      return isRefusal(outcome) ? outcome : answer(outcome);
    }, idempotency);

  const send = <Answer extends object>(
    { idempotency, params }: { idempotency: IdempotentRequest | undefined; params: { partyId: string } },
    answer: (decision: Decision) => Answer,
    command: Command,
  ) => run(idempotency, answer, (tx) => plans.command(tx, params.partyId, command));

  return {
    createParty: ({ idempotency, body }) => run(idempotency, theNewParty, (tx) => plans.create(tx, body.leaderId)),
    invite: ({ idempotency, body }) =>
      run(idempotency, theNewInvite, (tx) => plans.invite(tx, body.actorId, body.targetName)),
    acceptInvite: ({ idempotency, params }) =>
      run(idempotency, theParty, (tx) => plans.answerInvite(tx, 'accept', params.playerId, params.partyId)),
    denyInvite: ({ idempotency, params }) =>
      run(idempotency, done, (tx) => plans.answerInvite(tx, 'deny', params.playerId, params.partyId)),
    leaveParty: ({ idempotency, params }) => run(idempotency, done, (tx) => plans.leave(tx, params.playerId)),

    joinParty: ({ idempotency, params, body }) =>
      run(idempotency, theParty, (tx) => plans.joinOrRequest(tx, 'join', params.playerId, body.targetName)),
    requestJoin: ({ idempotency, params, body }) =>
      run(
        idempotency,
        (decision) => theRequestOf(params.playerId, decision.party) ?? theParty(decision),
        (tx) => plans.joinOrRequest(tx, 'request', params.playerId, body.targetName),
      ),
    acceptJoinRequest: ({ idempotency, params, ifMatch, body: { actorId, requesterName } }) =>
      run(idempotency, theParty, (tx) =>
        plans.answerRequest(tx, params.partyId, { type: 'approve', actorId, ifMatch }, requesterName),
      ),
    rejectJoinRequest: ({ idempotency, params, ifMatch, body: { actorId, requesterName } }) =>
      run(idempotency, done, (tx) =>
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
