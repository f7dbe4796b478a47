// How parties and players are written down. Each record carries the number of its format.
import { z } from 'zod';
import { UnreadableRecord } from '../../infra/errors.ts';
import type { Party } from '../../machines/party/schema.ts';
import type { Presence } from '../../machines/player/presence.ts';

const FORMAT = 1;

const person = z.object({ id: z.string(), name: z.string() });
const time = z.number().min(0).max(8e15);

const session = z.object({
  proxyId: z.string(),
  server: z.string().optional(),
  locale: z.string().optional(),
  permissions: z.array(z.string()).optional(),
});
const seat = person.extend({
  joinedAt: time,
  awayUntil: time.optional(),
  session: session.optional(),
  summonses: z.array(z.object({ server: z.string(), until: time, isAwaited: z.boolean() })).optional(),
});

const party: z.ZodType<Party> = z.object({
  id: z.string(),
  leaderId: z.string(),
  members: z.array(seat).min(1),
  createdAt: time,
  version: z.number(),
  versionFloor: z.number().optional(),
  public: z.boolean(),
  lonely: z
    .object({ since: time, sinceVersion: z.number(), warnAt: time.optional(), warned: z.boolean(), endsAt: time })
    .optional(),
  stragglers: z.object({ server: z.string(), playerIds: z.array(z.string()), reportAt: time }).optional(),
  invites: z.array(z.object({ inviter: person, target: person, expiresAt: time })),
  requests: z.array(z.object({ requester: person, expiresAt: time })),
  cooldowns: z.array(z.object({ playerId: z.string(), endsAt: time })),
  bans: z.array(z.string()),
});

const presence: z.ZodType<Presence> = session.extend({
  name: z.string(),
  previousServer: z.string().optional(),
  connectionId: z.string().optional(),
  sinceUs: z.number(),
  isByLogin: z.boolean(),
});

function parseJson(key: string, stored: unknown): { format?: unknown } | null {
  try {
    return JSON.parse(stored as string);
  } catch {
    // The parser's own message would quote the record.
    throw new UnreadableRecord(key, 'it is not JSON');
  }
}

function decode<T>(schema: z.ZodType<T>, key: string, stored: unknown): T {
  const json = parseJson(key, stored);
  if (json?.format !== FORMAT) throw new UnreadableRecord(key, `its format is not ${FORMAT}`);
  const { data, error } = schema.safeParse(json);
  if (error) throw new UnreadableRecord(key, `${error.issues[0]?.path.join('.')} is missing or of the wrong type`);
  return data;
}

/** For work that must go on without a record that cannot be read. */
export function ifReadable<T>(read: () => T, report?: (error: UnreadableRecord) => void): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof UnreadableRecord)) throw error;
    report?.(error);
    return undefined;
  }
}

export const encode = (record: Party | Presence): string => JSON.stringify({ format: FORMAT, ...record });

export const decodeParty = (key: string, stored: unknown): Party => decode(party, key, stored);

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
    presence: storedPresence ? decode(presence, key, storedPresence) : undefined,
    storedPresence,
    partyId: hash.get(FIELD.party),
    invitedTo: [...hash.keys()].filter((field) => field.startsWith(invite)).map((field) => field.slice(invite.length)),
  };
}
