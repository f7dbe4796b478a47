// A player is hidden for as long as any source hides them, and each source lifts only its own hiding.
import type { Presence } from '../player/schema.ts';

/** `/party admin hide`, and the route and the page that do the same. */
export const STAFF_SOURCE = 'staff';

/** Plugins that give no name count as one source. `hidden` in a login or a roster is theirs too. */
export const pluginSource = (name = ''): string => `plugin:${name}`;

/** The name under which game servers pass on what their vanish plugins say. */
const VANISH = pluginSource('vanish');

/** The player logged out vanished, and no game server has said yet whether they still are. */
const LAST_VANISH = 'last-vanish';

const MAX_PLUGINS = 8;

/** Release 0.2.0 stored no sources. Its hiding counts as staff's, which no plugin can lift. */
export const sourcesOf = ({ hidden, hiddenBy = [STAFF_SOURCE] }: Presence): readonly string[] =>
  hidden ? hiddenBy : [];

export function withSource(sources: readonly string[], source: string, isHidden: boolean): readonly string[] {
  const others = sources.filter((each) => each !== source && (each !== LAST_VANISH || source !== VANISH));
  return (isHidden ? [...others, source] : others).sort();
}

/** Some vanish plugins keep a player vanished from one login to the next, and say so only once the player has joined. */
export const sourcesAtNextLogin = (sources: readonly string[]): readonly string[] =>
  sources.includes(VANISH) || sources.includes(LAST_VANISH) ? [LAST_VANISH] : [];

export const withoutLastVanish = (sources: readonly string[]) => withSource(sources, LAST_VANISH, false);

export const isHiddenByStaff = (presence: Presence): boolean => sourcesOf(presence).includes(STAFF_SOURCE);

export const isHiddenByPlugin = (presence: Presence): boolean => sourcesOf(presence).some((by) => by !== STAFF_SOURCE);

export const hasTooManySources = (presence: Presence): boolean =>
  sourcesOf(presence).filter((source) => source !== STAFF_SOURCE).length > MAX_PLUGINS;
