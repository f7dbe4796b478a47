// The playground's page. It shows the pretend network, which all of a browser's tabs share.
import { find } from './dom.ts';
import type { Act, View } from './network/view.ts';
import { showChart } from './playground/chart.ts';
import { PlayerCard } from './playground/player-card.ts';
import { drawQueue } from './playground/queue.ts';
import { drawServers } from './playground/servers.ts';
import { load, save, sayFarewell } from './playground/storage.ts';

const { port } = new SharedWorker('/scripts/playground-network.js', { type: 'module' });
const act: Act = (name, ...values) => port.postMessage([name, ...values]);

port.postMessage(['enter', load()]);

const cards = new Map<string, PlayerCard>();
const form = find<HTMLFormElement>('#add');
const [nameField, proxyField] = [find<HTMLInputElement>('input', form), find<HTMLSelectElement>('select', form)];
let view: (View & { isOnlyTab: boolean }) | undefined;
/** The player whose card was last used. */
let chosenId: string | undefined;

function drawChart(): void {
  const online = view?.players.filter(({ server }) => server !== undefined) ?? [];
  showChart(online.find(({ id }) => id === chosenId) ?? online.find(({ party }) => party) ?? online[0]);
}

function draw(next: NonNullable<typeof view>): void {
  if (next.players.length !== cards.size) {
    nameField.value = next.nextName;
    proxyField.selectedIndex = next.players.length % proxyField.length;
  }
  for (const [id, card] of cards)
    if (!next.players.some((player) => player.id === id) && cards.delete(id)) card.element.remove();
  // Another browser may have taken the names that the steps begin with.
  for (const [i, { name }] of next.players.slice(0, 2).entries())
    for (const mention of document.querySelectorAll(`.intro .player-${i + 1}`)) mention.textContent = name;
  for (const player of next.players) {
    const card = cards.get(player.id) ?? new PlayerCard(player, next, act);
    if (!cards.has(player.id)) find('#players').append(card.element);
    cards.set(player.id, card);
    card.draw(player);
  }
  drawServers(next, act);
  drawQueue(next);
  find<HTMLFieldSetElement>('fieldset', form).disabled = false;
  if (!view) document.querySelector<HTMLElement>('.line')?.focus({ preventScroll: true });
  view = next;
  save(next);
  drawChart();
}

port.onmessage = ({ data }: MessageEvent<typeof view>) => {
  find('#trouble').textContent = data?.trouble ?? 'The service does not answer. Start it, and load this page again.';
  if (data) draw(data);
};

form.onsubmit = (event) => {
  event.preventDefault();
  act('add', nameField.value.trim(), proxyField.selectedIndex);
};

nameField.oninput = () => act('dismissTrouble');
find('#start-over').onclick = () => act('startOver');
find('#crowd').onclick = () => act('switchCrowd');

for (const type of ['focusin', 'pointerdown']) {
  find('#players').addEventListener(type, ({ target }) => {
    [chosenId] = [...cards].find(([, { element }]) => element.contains(target as Node)) ?? [];
    drawChart();
  });
}

addEventListener('pagehide', () => {
  if (view?.isOnlyTab) sayFarewell(view);
  port.postMessage(['leave']);
});
// A page restored from the back/forward cache has already left the shared worker's network, so reload it.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
