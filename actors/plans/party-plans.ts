// For each thing that players ask: which party it goes to, and what that party must be told about them.
import { randomUUID } from 'node:crypto';
import { isSameServer } from '../../machines/game-server/schema.ts';
import type { Command, MessageOf } from '../../machines/party/commands.ts';
import { outwardParty } from '../../machines/party/hidden.ts';
import { exists, findMember } from '../../machines/party/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { lockWithGuest, OFFLINE, type Outcome } from './guests.ts';
import { holdSeatsWithLeader, releaseSeats } from './holds.ts';
import { loadSurroundings, loadWayToLeader } from './surroundings.ts';

export { chat } from './chat-plans.ts';
export { accept, deny, hasPrompted, invite, invitePlayer } from './invite-plans.ts';
export { play } from './play-plans.ts';
export { answerRequest, joinOrRequest, joinOrRequestPlayer } from './request-plans.ts';
export type { Outcome };

/** For the commands that need nothing but the party. */
export async function command(tx: Transaction, partyId: string, command: Command): Promise<Outcome> {
  await tx.lock(partyId);
  return tx.decide(partyId, command);
}

export async function leave(tx: Transaction, actorId: string): Promise<Outcome> {
  await tx.load({ players: [actorId] });
  const { partyId } = tx.player(actorId);
  return partyId ? command(tx, partyId, { type: 'leave', actorId }) : { refused: 'not-in-party' };
}

export async function go(tx: Transaction, actorId: string): Promise<Outcome> {
  await tx.load({ players: [actorId] });
  const { partyId } = tx.player(actorId);
  if (!partyId) return { refused: 'not-in-party' };
  const { destination } = await loadWayToLeader(tx, (await tx.lock(partyId)).party);
  const outcome = await tx.decide(partyId, { type: 'go', actorId });
  await holdSeatsWithLeader(tx, partyId, destination);
  return outcome;
}

export async function create(tx: Transaction, leaderId: string): Promise<Outcome> {
  const partyId = randomUUID();
  const founder = await lockWithGuest(tx, partyId, leaderId);
  return founder ? tx.decide(partyId, { type: 'create', founder }) : OFFLINE;
}

/** For a client that sees no hidden player: as if they had left, and their successor led. */
export async function warpAsSeen(tx: Transaction, partyId: string, call: MessageOf<'warp'>): Promise<Outcome> {
  const { party } = await tx.lock(partyId);
  const seen = outwardParty(party);
  if (!exists(seen)) return { refused: 'party-not-found' };
  if (findMember(party, call.actorId)?.hidden) return { refused: 'not-leader' };
  return warp(tx, partyId, call.actorId === seen.leaderId ? { ...call, actorId: party.leaderId } : call);
}

/** Without `from`, the leader is taken to be leaving the server that they are on. */
export async function warp(tx: Transaction, partyId: string, call: MessageOf<'warp'>): Promise<Outcome> {
  const { party } = await tx.lock(partyId);
  const from = call.from ?? findMember(party, call.actorId)?.session?.server;
  // The original plugin's players have no server that we know of, and follow by its rule.
  const located = party.members.filter(({ id, session }) => id !== call.actorId && session?.server !== undefined);
  // A server that warps a party may have seats in mind that it does not report.
  const surroundings = await loadSurroundings(tx, located, call.isTyped ? call.server : undefined);
  const outcome = await tx.decide(partyId, { ...call, from, ...surroundings });
  await holdSeatsWithLeader(tx, partyId, surroundings.destination);
  return outcome;
}

/** A proxy could not take a player where they were called. */
export async function moveFailed(tx: Transaction, proxyId: string, report: MessageOf<'moveFailed'>): Promise<void> {
  const { actorId, server, failure } = report;
  await tx.load({ players: [actorId] });
  const player = tx.player(actorId);
  if (player.presence?.proxyId !== proxyId) return;
  if (player.partyId) await command(tx, player.partyId, report);
  if (isSameServer(player.hold?.server, server)) {
    await releaseSeats(tx, [actorId]);
    if (!player.partyId) tx.notify(player, { type: 'player.move-failed', payload: { server, ...failure } });
  }
}
