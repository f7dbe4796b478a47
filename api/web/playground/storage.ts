// Keeps the pretend network in the browser, and takes it off the service while no tab shows it.
import type { Saved } from '../network/saved.ts';
import type { View } from '../network/view.ts';

/** The number changes with the shape of `Saved`. */
const KEY = 'quelea-playground-1';
/** Of each player's chat. A browser gives a site about 5 MB. */
const LINES_KEPT = 40;

export const load = (): Saved | undefined => JSON.parse(localStorage.getItem(KEY) ?? 'null') ?? undefined;

export function save({ game, markerId, players, strangers: crowd, arenas }: View): void {
  const own = players.map((player) => ({ ...player, lines: player.lines.slice(-LINES_KEPT) }));
  const saved: Saved = { game, markerId, players: own, crowd, arenas: arenas.map(({ reported }) => reported) };
  localStorage.setItem(KEY, JSON.stringify(saved));
}

/**
 * The last tab sends this as it closes, since the worker cannot. The players keep their parties and their places in the
 * queue for the reconnect grace. A report of the next visit has a later sequence, so a late withdrawal does it no harm.
 */
export function sayFarewell({ proxyIds, arenas }: View): void {
  const headers = { 'content-type': 'application/json' };
  for (const id of proxyIds)
    fetch(`/v1/proxies/${id}/players`, { method: 'PUT', body: '[]', headers, keepalive: true });
  for (const { server } of arenas)
    fetch(`/v1/servers/${server}?sequence=${Date.now()}`, { method: 'DELETE', keepalive: true });
}
