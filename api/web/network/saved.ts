// What a browser keeps of its pretend network between two visits, and how it notices that the service has kept nothing.
import type { Client, Schemas } from '../../../clients/typescript/index.ts';
import type { PlayerView } from './view.ts';

export type SavedPlayer = Pick<PlayerView, 'id' | 'name' | 'proxy' | 'settings' | 'server' | 'lines'>;

export interface Saved {
  readonly game: string;
  readonly markerId: string;
  readonly players: SavedPlayer[];
  /** By party. */
  readonly crowd: SavedPlayer[][];
  readonly arenas: Schemas['Arena'][];
}

/** Leaves a mark in the service's store, as a preference of a player who does not exist. Says whether the mark was there. */
export async function renewMark(client: Client, markerId: string): Promise<boolean> {
  const preferences = await client.preferencesOf(markerId);
  if (preferences.invites !== 'off') await client.setPreferences(markerId, { ...preferences, invites: 'off' });
  return preferences.invites === 'off';
}
