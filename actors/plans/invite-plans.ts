import { randomUUID } from 'node:crypto';
import { viewerFor } from '../../machines/hiding/viewer.ts';
import { crossingInvite, type HeldInvite } from '../../machines/party/held-invites.ts';
import { isRefusal, refusal } from '../../machines/party/refusals.ts';
import { findMember } from '../../machines/party/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PARTY } from '../kinds/party.ts';
import { FIELD, PLAYER } from '../kinds/player.ts';
import { firstSeenBy } from '../queries/names.ts';
import { invitesOf, partyOf } from '../queries/parties.ts';
import { readOwners } from '../records/name-index.ts';
import { readFollow, readIgnores, readInvites } from '../records/preferences.ts';
import { readDeclinedUntil, readPromptTimes } from '../records/prompts.ts';
import { ifReadable, readFlag } from '../records/reads.ts';
import { decide, type Outcome } from './decide.ts';
import { asGuest, type GuestTerms, lockWithGuest, OFFLINE, TYPED } from './guests.ts';
import { lockParties } from './locks.ts';

const readHoldsInvite = (playerId: string, partyId: string) =>
  readFlag((keys) => ['HEXISTS', keys.player(playerId), FIELD.invite(partyId)]);

export async function invite(tx: Transaction, actorId: string, name: string, terms?: GuestTerms): Promise<Outcome> {
  const [owners] = await tx.read([readOwners(name), tx.record(PLAYER, actorId)]);
  const target = await firstSeenBy(tx, actorId, owners);
  return target ? invitePlayer(tx, actorId, target.id, terms) : OFFLINE;
}

/** The party that a loaded player invites to: their own, or one that this transaction starts. */
const hostIdFor = (tx: Transaction, actorId: string) =>
  tx.get(PLAYER, actorId).partyId ?? tx.changesOf(PARTY)[0]?.id ?? randomUUID();

const readTarget = (tx: Transaction, actorId: string, targetId: string, partyId: string, isTyped?: boolean) => ({
  target: tx.record(PLAYER, targetId),
  invites: readInvites(targetId),
  ignores: readIgnores(targetId, actorId),
  // The target may have been loaded before the lock, and been invited since.
  holdsInvite: readHoldsInvite(targetId, partyId),
  declinedUntil: isTyped && readDeclinedUntil(actorId, targetId),
  promptTimes: isTyped && tx.watch(readPromptTimes(actorId, [targetId])),
});

/** The actor must be loaded. */
async function invitePlayer(
  tx: Transaction,
  actorId: string,
  targetId: string,
  terms?: GuestTerms,
  partyId = hostIdFor(tx, actorId),
): Promise<Outcome> {
  const { evenIfAlone, isTyped } = terms ?? {};
  const founder = asGuest(tx, actorId, partyId);
  if (!founder) return OFFLINE;

  const reads = readTarget(tx, actorId, targetId, partyId, isTyped);
  const { target, invites, ignores, holdsInvite, ...limits } = await lockParties(tx, [partyId], reads);
  const ownId = evenIfAlone && target.partyId;
  const guest = asGuest(tx, targetId, partyId, ownId ? await tx.read(ifReadable(tx.record(PARTY, ownId))) : undefined);
  if (!guest) return OFFLINE;
  const facts = { founder, guest: { ...guest, holdsInvite }, isUnwanted: invites === 'off' || ignores, ...limits };
  return decide(tx, partyId, { type: 'invite', actorId, ...facts });
}

/** One of several invites in a typed line. If an earlier one has started a party, this invite is to that party. */
export const inviteAnother = (tx: Transaction, actorId: string, targetId: string) =>
  invitePlayer(tx, actorId, targetId, TYPED);

/** A typed invite of one player, which accepts that player's own invite if the two have crossed. */
export async function inviteOrAccept(tx: Transaction, actorId: string, targetId: string): Promise<Outcome> {
  const [actor, hostId] = [await tx.read(tx.record(PLAYER, actorId)), hostIdFor(tx, actorId)];
  tx.lockAhead(PARTY, hostId, { ...readTarget(tx, actorId, targetId, hostId, true), target: false });
  const { partyId: theirs } = await tx.read(tx.record(PLAYER, targetId));
  if (theirs && actor.invitedTo.includes(theirs)) {
    const [held, own] = [await invitesOf(tx, viewerFor(actor), actorId), await partyOf(tx, viewerFor(actor), actorId)];
    const crossing = crossingInvite(held, own, targetId);
    if (crossing) return acceptHeld(tx, actorId, crossing);
  } else if (theirs) {
    // If the two invites are being committed at the same time, the second runs again, and then finds the first.
    tx.expectations.push([['HEXISTS', tx.store.keys.player(actorId), FIELD.invite(theirs)], '0']);
  }
  return invitePlayer(tx, actorId, targetId, TYPED, hostId);
}

export function prepareAnswerToInvite(tx: Transaction, playerId: string): void {
  const partyId = tx.hints.inviterOf(playerId);
  if (partyId) tx.lockAhead(PARTY, partyId, readFollow(playerId));
}

export const accept = async (tx: Transaction, playerId: string, partyId: string, terms?: GuestTerms) =>
  decide(tx, partyId, { type: 'accept', guest: await lockWithGuest(tx, partyId, playerId, terms) });

export async function acceptHeld(tx: Transaction, playerId: string, held: HeldInvite): Promise<Outcome> {
  const { inviter } = held.invite;
  const outcome = await accept(tx, playerId, held.party.id, TYPED);
  // The inviter may have accepted the player's own invite a moment ago.
  const own = isRefusal(outcome) && (await partyOf(tx, viewerFor(tx.get(PLAYER, playerId)), playerId));
  return own && findMember(own, inviter.id) ? refusal('already-together', inviter) : { ...outcome, subject: inviter };
}

export const deny = async (tx: Transaction, playerId: string, partyId: string): Promise<Outcome> =>
  decide(tx, partyId, { type: 'deny', guest: await lockWithGuest(tx, partyId, playerId) });
