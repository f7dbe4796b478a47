import { find } from '../dom.ts';

/** A warning of loneliness changes a party's state and not its version, so this asks each time. */
export async function showChart({ id, name }: { id: string; name: string }): Promise<void> {
  const response = await fetch(`/admin/machine.svg?party=${id}`);
  if (!response.ok) throw new Error(`The statechart could not be had (${response.status})`);
  const picture = new DOMParser().parseFromString(await response.text(), 'image/svg+xml');
  find('#chart').replaceChildren(picture.documentElement);
  find('#chart-title').textContent = `The statechart, with the states of ${name}'s party in yellow`;
}
