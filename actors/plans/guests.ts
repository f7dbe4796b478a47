// What a party must be told about a player who is not its member.
import type { Command } from '../../machines/party/commands.ts';
import type { Decision, Guest } from '../../machines/party/decision.ts';
import { isRefusal, type Refusal } from '../../machines/party/refusals.ts';
import { findMember } from '../../machines/party/schema.ts';
import type { FollowPreference } from '../../machines/player/preferences.ts';
import { sessionOf } from '../../machines/player/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { ifReadable } from '../records/formats.ts';
import { followPreferenceIn, readFollow } from '../records/preferences.ts';
import type { Player } from '../records/records.ts';

export type Outcome = Decision | Refusal;

export const OFFLINE: Refusal = { refused: 'player-not-online' };

export interface GuestTerms {
  /** A player who is alone in a party counts as having none. */
  readonly evenIfAlone?: boolean;
  /** A sender is held to the limits on prompts. */
  readonly isTyped?: boolean;
}

export const asGuest = (
  { id, presence, partyId, invitedTo }: Player,
  hostId: string,
  follow: FollowPreference = 'on',
): Guest | undefined =>
  presence && {
    id,
    name: presence.name,
    session: sessionOf(presence),
    inAParty: partyId !== undefined,
    holdsInvite: invitedTo.includes(hostId),
    follow,
  };

/** The same guest as free, if their party is another one and has nobody else in it. It may have changed by the commit. */
export async function freeIfAlone(tx: Transaction, guest: Guest, hostId: string): Promise<Guest> {
  const { partyId } = tx.player(guest.id);
  if (!partyId || partyId === hostId) return guest;
  if (!tx.locked.has(partyId)) await tx.load({ parties: [partyId] });
  const isAlone = ifReadable(() => {
    const { party } = tx.currentParty(partyId, tx.rules);
    return party.members.length === 1 && findMember(party, guest.id) !== undefined;
  });
  return isAlone ? { ...guest, inAParty: false } : guest;
}

/** Locks a party, and describes a player for it, unless they are offline. */
export async function lockWithGuest(tx: Transaction, partyId: string, playerId: string): Promise<Guest | undefined> {
  const { also } = await tx.lock(partyId, { players: [playerId], also: [readFollow(tx.store.keys, playerId)] });
  return asGuest(tx.player(playerId), partyId, followPreferenceIn(also[0]));
}

/**
 * Puts a command to a locked party that may let the guest in. If it does, their party of one ends in the same commit,
 * and under its own lock, so that nobody joins it meanwhile.
 */
export async function decideAdmission(
  tx: Transaction,
  partyId: string,
  guest: Guest,
  { evenIfAlone }: GuestTerms,
  commandFor: (guest: Guest) => Command,
): Promise<Outcome> {
  const ownId = tx.player(guest.id).partyId;
  if (!evenIfAlone || !ownId || ownId === partyId) return tx.decide(partyId, commandFor(guest));

  await tx.lock(ownId);
  const outcome = await tx.decide(partyId, commandFor(await freeIfAlone(tx, guest, partyId)));
  if (!isRefusal(outcome) && findMember(outcome.party, guest.id))
    await tx.decide(ownId, { type: 'moveOut', actorId: guest.id });
  return outcome;
}
