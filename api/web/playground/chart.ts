import PQueue from 'p-queue';
import { find } from '../dom.ts';
import type { PlayerView } from '../network/view.ts';

const loads = new PQueue({ concurrency: 1 });
let wanted: string | undefined;

async function load(player: PlayerView | undefined): Promise<void> {
  const response = await fetch(`/admin/machine.svg?party=${player?.endedPartyId ?? player?.id ?? ''}`);
  if (!response.ok) throw new Error(`The statechart could not be had (${response.status})`);
  const picture = new DOMParser().parseFromString(await response.text(), 'image/svg+xml');
  find('#chart').replaceChildren(picture.documentElement);
  find('#chart-title').textContent = player
    ? `The statechart, with the states of ${player.name}'s party in yellow`
    : 'The statechart';
}

export function showChart(player: PlayerView | undefined): void {
  // `party.expiring` changes a party's state but not its version, so the key includes the latest chat line too.
  const key = JSON.stringify([player?.id, player?.party?.id, player?.party?.version, player?.lines.at(-1)?.number]);
  if (key === wanted) return;
  wanted = key;
  loads.clear();
  // Ignore a failure: the page already shows that the service is down, and the next redraw retries.
  loads
    .add(() => load(player))
    .catch(() => {
      wanted = undefined;
    });
}
