import { randomUUID } from 'node:crypto';
import { isRefusal } from '../../machines/party/refusals.ts';
import { inviteFor } from '../../machines/party/schema.ts';
import { WAIT_AFTER_DECLINE_MS } from '../../machines/player/prompts.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { readIgnores, readInvites } from '../records/preferences.ts';
import {
  asGuest,
  decideAdmission,
  freeIfAlone,
  type GuestTerms,
  lockWithGuest,
  OFFLINE,
  type Outcome,
} from './guests.ts';
import { loadPrompts, UNLIMITED } from './prompts.ts';

/** May be called again in one transaction, for the next name. */
export async function invite(
  tx: Transaction,
  actorId: string,
  targetName: string,
  { evenIfAlone, isTyped }: GuestTerms = {},
): Promise<Outcome> {
  const { keys } = tx.store;
  const { ownerId: targetId } = await tx.load({ players: [actorId], name: targetName });
  const partyId = tx.player(actorId).partyId ?? [...tx.locked.keys()][0] ?? randomUUID();
  const founder = asGuest(tx.player(actorId), partyId);
  if (!founder || !targetId) return OFFLINE;

  const { party, also } = await tx.lock(partyId, {
    players: [targetId],
    also: [
      readInvites(keys, targetId),
      readIgnores(keys, targetId, actorId),
      ['GET', keys.declined(actorId, targetId)],
    ],
  });
  const found = asGuest(tx.player(targetId), partyId);
  if (!found) return OFFLINE;
  const guest = evenIfAlone ? await freeIfAlone(tx, found, partyId) : found;
  const prompts = isTyped ? await loadPrompts(tx, actorId, [targetId]) : UNLIMITED;
  const [invites, ignores, declinedUntil] = also;

  const outcome = await tx.decide(partyId, {
    type: 'invite',
    actorId,
    founder,
    guest,
    isUnwanted: invites === 'off' || ignores === 1,
    declineWaitMs: isTyped ? Math.min(Number(declinedUntil) - tx.now, WAIT_AFTER_DECLINE_MS) : 0,
    promptWaitMs: prompts.promptWaitMs,
  });
  const isRenewal = guest.holdsInvite && inviteFor(party, targetId);
  if (!isRefusal(outcome) && !isRenewal) prompts.count();
  return outcome;
}

export async function accept(
  tx: Transaction,
  playerId: string,
  partyId: string,
  terms: GuestTerms = {},
): Promise<Outcome> {
  const found = await lockWithGuest(tx, partyId, playerId);
  if (!found) return tx.decide(partyId, { type: 'accept', guest: undefined });
  return decideAdmission(tx, partyId, found, terms, (guest) => ({ type: 'accept', guest }));
}

export async function deny(tx: Transaction, playerId: string, partyId: string): Promise<Outcome> {
  const guest = await lockWithGuest(tx, partyId, playerId);
  const inviter = inviteFor(tx.decisionOn(partyId).party, playerId)?.inviter;
  const outcome = await tx.decide(partyId, { type: 'deny', guest });
  if (inviter && !isRefusal(outcome)) {
    const until = String(tx.now + WAIT_AFTER_DECLINE_MS);
    tx.count(['SET', tx.store.keys.declined(inviter.id, playerId), until, 'PX', String(WAIT_AFTER_DECLINE_MS)]);
  }
  return outcome;
}
