// Parties and players as the store holds them.
import { UnreadableRecord } from '../../infra/errors.ts';
import { type Party, partySchema } from '../../machines/party/schema.ts';
import { type Presence, presenceSchema } from '../../machines/player/schema.ts';
import { recordFormat } from './formats.ts';

export const partyFormat = recordFormat<Party>(partySchema, []);
export const presenceFormat = recordFormat<Presence>(presenceSchema, []);

/** A player's record is a hash, so that invites can come and go without disturbing commands that read the rest. */
export const FIELD = { presence: 'presence', party: 'party', invite: (partyId: string) => `invite:${partyId}` };

export interface Player {
  readonly id: string;
  /** Absent while offline. */
  readonly presence?: Presence;
  /** The presence to the letter, for the commit to compare. */
  readonly storedPresence: string;
  readonly partyId?: string;
  /** The parties whose invites the player still holds. */
  readonly invitedTo: readonly string[];
}

/** The reply to HGETALL, as a map. */
export function hashOf(key: string, stored: unknown): Map<string, string> {
  if (!Array.isArray(stored)) throw new UnreadableRecord(key, 'it is not a hash');
  const hash = new Map<string, string>();
  for (let i = 0; i < stored.length; i += 2) hash.set(stored[i], stored[i + 1]);
  return hash;
}

export function decodePlayer(key: string, id: string, stored: unknown): Player {
  const hash = hashOf(key, stored);
  const storedPresence = hash.get(FIELD.presence) ?? '';
  const invite = FIELD.invite('');
  return {
    id,
    presence: storedPresence ? presenceFormat.decode(key, storedPresence) : undefined,
    storedPresence,
    partyId: hash.get(FIELD.party),
    invitedTo: [...hash.keys()].filter((field) => field.startsWith(invite)).map((field) => field.slice(invite.length)),
  };
}
