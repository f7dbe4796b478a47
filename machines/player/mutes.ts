// A player has at most one mute from each source: staff, each plugin that names itself, and all other plugins together.
import { z } from 'zod';
import type { Immutable } from '../immutable.ts';

export const muteSchema = z.object({
  /** Absent if the mute lasts until it is lifted. */
  until: z.number().optional(),
  isByStaff: z.literal(true).optional(),
  /** The name that a plugin has given itself. */
  source: z.string().optional(),
});

export type Mute = Immutable<z.infer<typeof muteSchema>>;
export type MuteSource = Omit<Mute, 'until'>;

export const BY_STAFF: MuteSource = { isByStaff: true };

/** Staff's mute does not count, so plugins cannot crowd it out. */
const MAX_PLUGIN_MUTES = 8;

export const endOf = ({ until = Number.MAX_SAFE_INTEGER }: Mute): number => until;

export const inForce = (mute: Mute | undefined, now: number): Mute | undefined =>
  mute && now < endOf(mute) ? mute : undefined;

/** The longest comes first, and is the one that counts. */
export const allInForce = (mutes: readonly Mute[], now: number): Mute[] =>
  mutes.filter((mute) => inForce(mute, now)).sort((a, b) => endOf(b) - endOf(a));

/** Replaces the mute of one source, or lifts it if there are no `terms`. The mutes of other sources stay. */
export function withMuteFrom(
  mutes: readonly Mute[],
  from: MuteSource,
  terms: Pick<Mute, 'until'> | undefined,
  now: number,
): Mute[] {
  const others = mutes.filter(({ isByStaff, source }) => isByStaff !== from.isByStaff || source !== from.source);
  return allInForce(terms ? [...others, { ...terms, ...from }] : others, now);
}

export const byPlugins = (mutes: readonly Mute[]): Mute[] => mutes.filter(({ isByStaff }) => !isByStaff);

export const areTooMany = (mutes: readonly Mute[]): boolean => byPlugins(mutes).length > MAX_PLUGIN_MUTES;
