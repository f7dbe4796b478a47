// What a party must be told about a player who is not its member.
import type { Guest } from '../../machines/party/parts.ts';
import { refusal } from '../../machines/party/refusals.ts';
import { isLoggingIn } from '../../machines/party/rules.ts';
import type { Party } from '../../machines/party/schema.ts';
import { sessionOf } from '../../machines/player/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PARTY } from '../kinds/party.ts';
import { PLAYER } from '../kinds/player.ts';
import { readFollow } from '../records/preferences.ts';
import { lockParties } from './locks.ts';

export const OFFLINE = refusal('player-not-online');

export interface GuestTerms {
  /** A player who is alone in a party counts as having none. */
  readonly evenIfAlone?: boolean;
  readonly isTyped?: boolean;
}

export const TYPED: GuestTerms = { evenIfAlone: true, isTyped: true };

/** Describes a loaded player to the party `hostId`. `own` is their own party, if they would give it up when alone. */
export function asGuest(tx: Transaction, playerId: string, hostId = '', own?: Party): Guest | undefined {
  const { presence, partyId, invitedTo } = tx.get(PLAYER, playerId);
  const isAlone = own?.id !== hostId && own?.members.length === 1 && own.leaderId === playerId;
  return (
    presence && {
      id: playerId,
      name: presence.name,
      session: sessionOf(presence),
      isLoggingIn: isLoggingIn(tx.rules, presence),
      inAParty: partyId !== undefined && !isAlone,
      givesUpId: isAlone ? partyId : undefined,
      holdsInvite: invitedTo.includes(hostId),
      follow: 'on',
    }
  );
}

/** Locks a party that a player may join. Also locks the party that they would give up, so that nobody joins it. */
export async function lockWithGuest(tx: Transaction, hostId: string, playerId: string, terms: GuestTerms = {}) {
  const ownId = terms.evenIfAlone ? (await tx.read(tx.record(PLAYER, playerId))).partyId : undefined;
  const [follow] = await lockParties(
    tx,
    [hostId, ownId ?? hostId],
    [readFollow(playerId), tx.record(PLAYER, playerId)],
  );
  const guest = asGuest(tx, playerId, hostId, ownId ? tx.get(PARTY, ownId) : undefined);
  return guest && { ...guest, follow };
}
