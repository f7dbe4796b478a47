// For each thing that players ask: which party it goes to, and what that party must be told about them.
import { randomUUID } from 'node:crypto';
import type { Command, MessageOf } from '../../machines/party/commands.ts';
import type { Conditional, Decision, Guest } from '../../machines/party/decision.ts';
import type { Refusal } from '../../machines/party/refusals.ts';
import { sessionOf } from '../../machines/player/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import type { Player } from '../records/records.ts';

export type Outcome = Decision | Refusal;

const OFFLINE: Refusal = { refused: 'player-not-online' };

const asGuest = ({ id, presence, partyId, invitedTo }: Player, hostPartyId: string): Guest | undefined =>
  presence && {
    id,
    name: presence.name,
    session: sessionOf(presence),
    inAParty: partyId !== undefined,
    holdsInvite: invitedTo.includes(hostPartyId),
  };

/** Locks a party, and describes a player for it, unless they are offline. */
async function lockWithGuest(tx: Transaction, partyId: string, playerId: string): Promise<Guest | undefined> {
  await tx.lock(partyId, { players: [playerId] });
  return asGuest(tx.player(playerId), partyId);
}

/** For the commands that concern nobody but members. */
export async function command(tx: Transaction, partyId: string, command: Command): Promise<Outcome> {
  await tx.lock(partyId);
  return tx.decide(command);
}

export async function create(tx: Transaction, leaderId: string): Promise<Outcome> {
  const founder = await lockWithGuest(tx, randomUUID(), leaderId);
  return founder ? tx.decide({ type: 'create', founder }) : OFFLINE;
}

export async function invite(tx: Transaction, actorId: string, targetName: string): Promise<Outcome> {
  const { ownerId } = await tx.load({ players: [actorId], name: targetName });
  const partyId = tx.player(actorId).partyId ?? randomUUID();
  const founder = asGuest(tx.player(actorId), partyId);
  if (!founder || !ownerId) return OFFLINE;
  const guest = await lockWithGuest(tx, partyId, ownerId);
  return guest ? tx.decide({ type: 'invite', actorId, founder, guest }) : OFFLINE;
}

export async function answerInvite(
  tx: Transaction,
  type: 'accept' | 'deny',
  playerId: string,
  partyId: string,
): Promise<Outcome> {
  return tx.decide({ type, guest: await lockWithGuest(tx, partyId, playerId) });
}

/** Joins, or asks to join, the party of any of its members. */
export async function joinOrRequest(
  tx: Transaction,
  type: 'join' | 'request',
  playerId: string,
  targetName: string,
): Promise<Outcome> {
  const { ownerId: targetId } = await tx.load({ name: targetName });
  if (!targetId) return OFFLINE;
  await tx.load({ players: [targetId] });
  const target = tx.player(targetId);
  if (!target.presence) return OFFLINE;
  const guest = await lockWithGuest(tx, target.partyId ?? randomUUID(), playerId);
  return guest ? tx.decide({ type, guest, targetId }) : OFFLINE;
}

export async function answerRequest(
  tx: Transaction,
  partyId: string,
  answer: { type: 'approve' | 'reject'; actorId: string } & Conditional,
  requesterName: string,
): Promise<Outcome> {
  const { ownerId } = await tx.lock(partyId, { name: requesterName });
  if (!ownerId) return tx.decide({ ...answer, guest: undefined });
  await tx.load({ players: [ownerId] });
  return tx.decide({ ...answer, guest: asGuest(tx.player(ownerId), partyId) });
}

export async function leave(tx: Transaction, actorId: string): Promise<Outcome> {
  await tx.load({ players: [actorId] });
  const { partyId } = tx.player(actorId);
  return partyId ? command(tx, partyId, { type: 'leave', actorId }) : { refused: 'not-in-party' };
}

/** A proxy could not take a player where their party called them. */
export async function moveFailed(tx: Transaction, proxyId: string, report: MessageOf<'moveFailed'>): Promise<Outcome> {
  await tx.load({ players: [report.actorId] });
  const { presence, partyId } = tx.player(report.actorId);
  return partyId && presence?.proxyId === proxyId ? command(tx, partyId, report) : { refused: 'not-in-party' };
}
