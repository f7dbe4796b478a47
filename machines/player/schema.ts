// What an online player is. This is also how they are stored: actors/records/formats.ts says what may change.
import { z } from 'zod';
import type { Immutable } from '../immutable.ts';

export const personSchema = z.object({ id: z.string(), name: z.string() });

/** Where an online player is, and how to talk to them. The original plugin reports none of it but the proxy. */
export const sessionSchema = z.object({
  proxyId: z.string(),
  server: z.string().optional(),
  locale: z.string().optional(),
  permissions: z.array(z.string()).optional(),
  /** The rank's prefix, as the proxy sent it. It is sanitised where it is shown. */
  prefix: z.string().optional(),
  hidden: z.boolean().optional(),
});

/** The fields of a presence that the player's party does not copy. */
const connectionSchema = z.object({
  name: z.string(),
  connectionId: z.string().optional(),
  previousServer: z.string().optional(),
  /** When this connection was first reported, in microseconds: of two players with one name, the later owns it. */
  sinceUs: z.number(),
  /** When a later report last changed this presence. */
  changedUs: z.number().optional(),
  /** Whether the first report was a login, which is never stale, rather than a roster. */
  isByLogin: z.boolean(),
  /** The player's data was erased during this connection, so its end must not store their name again. */
  isErased: z.literal(true).optional(),
  /** While the player is hidden: the sources that hide them. */
  hiddenBy: z.array(z.string()).optional(),
  /** The server of the match that the player has been offered to rejoin. */
  rejoinServer: z.string().optional(),
});

/** What is kept of a connection that counts as ended. Its proxy may only have been cut off, and report it again. */
export const endedSchema = connectionSchema
  .pick({ connectionId: true, isErased: true })
  .extend({ proxyId: z.string(), hiddenBy: z.array(z.string()) });

/** What a player has lost while offline. It has the id of a member who kicked them, and no name that erasure would miss. */
export const missedSchema = z.object({
  loss: z.enum(['place', 'place-and-lead', 'lead', 'kicked', 'removed-by-staff', 'party', 'ticket']),
  byId: z.string().optional(),
});

export const presenceSchema = sessionSchema.extend(connectionSchema.shape);

export type Person = Immutable<z.infer<typeof personSchema>>;
export type Session = Immutable<z.infer<typeof sessionSchema>>;
export type Presence = Immutable<z.infer<typeof presenceSchema>>;

export type Missed = Immutable<z.infer<typeof missedSchema>>;
export type Ended = Immutable<z.infer<typeof endedSchema>>;

export const person = ({ id, name }: Person): Person => ({ id, name });

export const idsOf = (people: readonly Pick<Person, 'id'>[]): string[] => people.map(({ id }) => id);

/** Omits known fields rather than picking them, so that fields which a newer release has added stay in the session. */
export function sessionOf(presence: Session): Session {
  const session: Record<string, unknown> = {};
  for (const [field, value] of Object.entries(presence))
    if (value !== undefined && !(field in connectionSchema.shape)) session[field] = value;
  return session as Session;
}
