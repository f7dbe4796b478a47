// What the network, rather than the player, has decided about a player.
import { z } from 'zod';
import type { Immutable } from '../immutable.ts';
import type { Session } from './schema.ts';

export const STAFF_PERMISSION = 'quelea.staff';

export const isStaff = (session: Pick<Session, 'permissions'> | undefined): boolean =>
  session?.permissions?.includes(STAFF_PERMISSION) === true;

/** This is also how a mute is stored. */
export const muteSchema = z.object({
  /** Absent if the mute lasts until it is lifted. */
  until: z.number().optional(),
  /** The player's name at the time, by which staff can find them while the mute lasts. */
  name: z.string().optional(),
  isByStaff: z.literal(true).optional(),
});

export type Mute = Immutable<z.infer<typeof muteSchema>>;

export const inForce = (mute: Mute | undefined, now: number): Mute | undefined =>
  mute && now < (mute.until ?? Number.POSITIVE_INFINITY) ? mute : undefined;
