import type { Entry } from '../../infra/event-log.ts';
import { OUTSIDER, SEES_ALL, type Viewer } from '../../machines/hiding/viewer.ts';
import type { Person } from '../../machines/player/schema.ts';

/** Finished SSE messages. */
export interface Chunk {
  readonly bytes: Buffer;
  readonly frames: readonly string[];
}

/** What one kind of stream makes of a page of the log. */
export type Feed = (page: readonly Entry[]) => Chunk;

/** Where one entry makes several messages, the id of each but the last says how many the client has had. */
export const partWay = (position: string, had: number): string => `${position}/${had}`;

export const frame = (id: string, type: string, json: string): string => `id: ${id}\nevent: ${type}\ndata: ${json}\n\n`;

export const resetFrame = (position: string): string => frame(position, 'stream.reset', '{}');

export const chunkOf = (frames: readonly string[]): Chunk => ({
  bytes: Buffer.from(frames.join('')),
  frames,
});

/** Does the work for a page once, however many streams ask. */
export function oncePerPage<T>(make: (page: readonly Entry[]) => T): (page: readonly Entry[]) => T {
  const made = new WeakMap<readonly Entry[], T>();
  return (page) => {
    const result = made.get(page) ?? make(page);
    made.set(page, result);
    return result;
  };
}

/** The commit has written each event for both kinds of viewer, and its JSON is passed on unchanged. */
function framesOf({ position, type, publicEvent, withoutHidden }: Entry, viewer: Viewer): string[] {
  if (!viewer.seesHidden && withoutHidden !== undefined)
    return withoutHidden ? [frame(position, JSON.parse(withoutHidden).type, withoutHidden)] : [];
  return type && publicEvent ? [frame(position, type, publicEvent)] : [];
}

const feedFor = (viewer: Viewer, withChat: boolean): Feed =>
  oncePerPage((page) =>
    chunkOf(page.flatMap((entry) => (withChat || entry.type !== 'party.chat' ? framesOf(entry, viewer) : []))),
  );

const [FOR_PROXIES, FOR_STAFF, FOR_OTHERS] = [
  feedFor(SEES_ALL, true),
  feedFor(SEES_ALL, false),
  feedFor(OUTSIDER, false),
];

/** The events of every party. All streams with the same view share one feed. */
export const publicEvents = (viewer: Viewer, withChat: boolean): Feed =>
  !viewer.seesHidden ? FOR_OTHERS : withChat ? FOR_PROXIES : FOR_STAFF;

/** What is said in whichever party the player is in at the time. */
export const chatAround =
  (playerId: string, viewer: Viewer): Feed =>
  (page) =>
    chunkOf(
      page.flatMap((entry) => {
        // The substring search avoids parsing all the network's chat, but also matches a line that quotes an id.
        if (entry.type !== 'party.chat' || !entry.publicEvent?.includes(playerId)) return [];
        const { members }: { members: Person[] } = JSON.parse(entry.publicEvent);
        return members.some(({ id }) => id === playerId) ? framesOf(entry, viewer) : [];
      }),
    );
