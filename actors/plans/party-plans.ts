// For each thing that players ask: which party it goes to, and what that party must be told about them.
import { randomUUID } from 'node:crypto';
import { type Viewer, withoutHidden } from '../../machines/hiding/viewer.ts';
import type { Command, MessageOf } from '../../machines/party/commands.ts';
import { NO_CONTEXT } from '../../machines/party/move-context.ts';
import { refusal } from '../../machines/party/refusals.ts';
import { exists, findMember } from '../../machines/party/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PLAYER } from '../kinds/player.ts';
import { decide, type Outcome } from './decide.ts';
import { lockWithGuest, OFFLINE } from './guests.ts';
import { lockParty, prepareOwnParty } from './locks.ts';

export { chat } from './chat-plans.ts';
export { decide as command } from './decide.ts';
export { accept, acceptHeld, deny, invite, inviteAnother, inviteOrAccept } from './invite-plans.ts';
export { moveFailed } from './lost-seats.ts';
export { play } from './play-plans.ts';
export { rejoin } from './rejoin-plans.ts';
export { answerRequest, askOrAccept, joinOrRequest } from './request-plans.ts';
export { cancel, comeAlong } from './ticket-plans.ts';

async function inOwnParty(tx: Transaction, command: Command & { actorId: string }): Promise<Outcome> {
  prepareOwnParty(tx, command.actorId);
  return decide(tx, (await tx.read(tx.record(PLAYER, command.actorId))).partyId, command);
}

export const leave = (tx: Transaction, actorId: string) => inOwnParty(tx, { type: 'leave', actorId });

export const go = (tx: Transaction, actorId: string) => inOwnParty(tx, { type: 'go', actorId, context: NO_CONTEXT });

export async function create(tx: Transaction, leaderId: string): Promise<Outcome> {
  const partyId = randomUUID();
  const founder = await lockWithGuest(tx, partyId, leaderId);
  return founder ? decide(tx, partyId, { type: 'create', founder }) : OFFLINE;
}

type Call = Omit<MessageOf<'warp'>, 'type' | 'context'>;

/** Without `from`, the leader is taken to be leaving the server that they are on. */
export async function warp(tx: Transaction, viewer: Viewer, partyId: string, call: Call): Promise<Outcome> {
  const party = await lockParty(tx, partyId);
  if (!exists(withoutHidden(party, viewer))) return refusal('party-not-found');
  const from = call.from ?? findMember(party, call.actorId)?.session?.server;
  return decide(tx, partyId, { ...call, type: 'warp', from, isByOutsider: !viewer.seesHidden, context: NO_CONTEXT });
}
