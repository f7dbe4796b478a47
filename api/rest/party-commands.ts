import assert from 'node:assert';
import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import type { IdempotentRequest } from '../../actors/dispatch/idempotency.ts';
import type { Plan } from '../../actors/dispatch/transaction.ts';
import type { Decided, Outcome } from '../../actors/plans/decide.ts';
import * as plans from '../../actors/plans/party-plans.ts';
import { inviteView, partyView, requestView } from '../../actors/records/views.ts';
import type { Command } from '../../machines/party/commands.ts';
import { isRefusal } from '../../machines/party/refusals.ts';
import { type Party, requestFrom } from '../../machines/party/schema.ts';
import type { Operations } from './operation.ts';

const theParty = ({ party }: Decided) => ({ status: 200, body: partyView(party) }) as const;
const theNewParty = ({ party }: Decided) => ({ status: 201, body: partyView(party) }) as const;
const accepted = () => ({ status: 202 }) as const;
const done = () => ({ status: 204 }) as const;

const termsIn = (body: { evenIfAlone?: boolean | null } | undefined) => ({ evenIfAlone: body?.evenIfAlone === true });

function theNewInvite({ party }: Decided) {
  const invite = party.invites.at(-1);
  assert(invite, 'a new invite comes last');
  return { status: 201, body: inviteView(party.id, invite) } as const;
}

function theRequestOf(playerId: string, party: Party) {
  const opened = requestFrom(party, playerId);
  return opened && ({ status: 201, body: requestView(party.id, opened) } as const);
}

export function partyCommands(dispatcher: Dispatcher) {
  /** The answer is made inside the plan, so that the same commit stores it. */
  const run = <Answer extends object>(
    idempotency: IdempotentRequest | undefined,
    answer: (decision: Decided) => Answer,
    plan: Plan<Outcome>,
  ) =>
    dispatcher.run(async (tx) => {
      const outcome = await plan(tx);
      return isRefusal(outcome) ? outcome : answer(outcome);
    }, idempotency);

  const send = <Answer extends object>(
    { idempotency, params }: { idempotency: IdempotentRequest | undefined; params: { partyId: string } },
    answer: (decision: Decided) => Answer,
    command: Command,
  ) => run(idempotency, answer, (tx) => plans.command(tx, params.partyId, command));

  return {
    createParty: ({ idempotency, body }) => run(idempotency, theNewParty, (tx) => plans.create(tx, body.leaderId)),
    invite: ({ idempotency, body }) =>
      run(idempotency, theNewInvite, (tx) => plans.invite(tx, body.actorId, body.targetName, termsIn(body))),
    acceptInvite: ({ idempotency, params, body }) =>
      run(idempotency, theParty, (tx) => plans.accept(tx, params.playerId, params.partyId, termsIn(body))),
    denyInvite: ({ idempotency, params }) =>
      run(idempotency, done, (tx) => plans.deny(tx, params.playerId, params.partyId)),
    revokeInvite: ({ ifMatch, body: { actorId, targetId }, ...call }) =>
      send(call, done, { type: 'revoke', actorId, targetId, ifMatch }),
    leaveParty: ({ idempotency, params }) => run(idempotency, done, (tx) => plans.leave(tx, params.playerId)),
    goToLeader: ({ idempotency, params }) => run(idempotency, accepted, (tx) => plans.go(tx, params.playerId)),

    joinParty: ({ idempotency, params, body }) =>
      run(idempotency, theParty, (tx) =>
        plans.joinOrRequest(tx, 'join', params.playerId, body.targetName, termsIn(body)),
      ),
    requestJoin: ({ idempotency, params, body }) =>
      run(
        idempotency,
        (decision) => theRequestOf(params.playerId, decision.party) ?? theParty(decision),
        (tx) => plans.joinOrRequest(tx, 'request', params.playerId, body.targetName, termsIn(body)),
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
    kickAway: ({ ifMatch, body: { actorId }, ...call }) => send(call, theParty, { type: 'kickAway', actorId, ifMatch }),
    setRole: ({ ifMatch, body: { actorId, targetId, role }, ...call }) =>
      send(call, theParty, { type: role === 'moderator' ? 'mod' : 'demote', actorId, targetId, ifMatch }),
    setAllInvite: ({ ifMatch, body: { actorId, enabled }, ...call }) =>
      send(call, theParty, { type: 'allInvite', actorId, isOn: enabled ?? undefined, ifMatch }),
    setMuted: ({ ifMatch, body: { actorId, enabled }, ...call }) =>
      send(call, theParty, { type: 'mute', actorId, isOn: enabled ?? undefined, ifMatch }),
    warp: ({ idempotency, params, ifMatch, viewer, body: { actorId, server, fromServer, all } }) =>
      run(idempotency, accepted, (tx) =>
        plans.warp(tx, viewer, params.partyId, {
          actorId,
          server,
          from: fromServer ?? undefined,
          all: all === true,
          ifMatch,
        }),
      ),
    chat: ({ idempotency, params, body }) =>
      run(idempotency, accepted, (tx) => plans.chat(tx, params.partyId, body.actorId, body.message)),
  } satisfies Partial<Operations>;
}
