import type { Person } from './schema.ts';

export type FollowPreference = 'on' | 'ask' | 'off';

/** What a player chooses for themselves. It outlives their logins. */
export interface Preferences {
  readonly invites: 'on' | 'off';
  readonly follow: FollowPreference;
  readonly ignored: readonly Person[];
}

export const DEFAULT_PREFERENCES: Preferences = { invites: 'on', follow: 'on', ignored: [] };

export const MAX_IGNORED = 200;
