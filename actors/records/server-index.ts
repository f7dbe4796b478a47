// Parties by the servers that their members are on, or are sent to.
import { isDeepStrictEqual } from 'node:util';
import { foldServer } from '../../machines/game-server/schema.ts';
import type { Party } from '../../machines/party/schema.ts';

/** With an arena's id after it, stands for that arena's held seats, among the ids of the parties that have changed. */
export const HOLDS_OF = 'holds:';

/** What the log says about a commit, for the streams of game servers. */
export type ServerChanges = [server: string, ids: string[]][];

/** Without `now`, expired moves count too: their expiry writes nothing, so the index cannot know of it. */
function placesOf({ members }: Party, now = 0): string[] {
  const places: string[] = [];
  for (const { session, move } of members) {
    const latest = move?.pendingMoves?.at(-1);
    places.push(session?.server ?? '', latest && now < latest.until ? latest.server : '');
  }
  return places;
}

export function serversOf(party: Party, now?: number): Set<string> {
  const servers = new Set<string>();
  for (const place of placesOf(party, now)) if (place) servers.add(foldServer(place));
  return servers;
}

/** The servers to which a party no longer looks the same. */
export const serversToTell = (before: Party, after: Party): string[] =>
  before.version === after.version &&
  (before.members === after.members || isDeepStrictEqual(placesOf(before), placesOf(after)))
    ? []
    : [...new Set([...serversOf(before), ...serversOf(after)])];
