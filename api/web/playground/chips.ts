// How a player's name looks in a box.
import { make } from '../dom.ts';
import type { View } from '../network/view.ts';

/** Gives nothing for a player who has left the playground. */
export function chipOf({ players, strangers }: View, playerId: string, tag: 'li' | 'span' = 'li'): HTMLElement[] {
  const own = players.find(({ id }) => id === playerId);
  const name = own?.name ?? strangers.flat().find(({ id }) => id === playerId)?.name;
  if (name === undefined) return [];
  const className = `chip ${own ? (own.party ? 'in-party' : '') : 'stranger'}`;
  return [make(tag, { className, title: name }, own?.party?.leaderId === playerId ? `★ ${name}` : name)];
}
