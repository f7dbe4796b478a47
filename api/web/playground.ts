// The playground's page. It shows the pretend network, which all of a browser's tabs share.
import { find } from './dom.ts';
import type { Act, View } from './network/view.ts';
import { showChart } from './playground/chart.ts';
import { PlayerCard } from './playground/player-card.ts';
import { drawQueue } from './playground/queue.ts';
import { drawServers } from './playground/servers.ts';

const { port } = new SharedWorker('/scripts/playground-network.js', { type: 'module' });
const act: Act = (name, ...values) => port.postMessage([name, ...values]);

const cards = new Map<string, PlayerCard>();
const form = find<HTMLFormElement>('#add');
const [nameField, proxyField] = [find<HTMLInputElement>('input', form), find<HTMLSelectElement>('select', form)];
let view: View | undefined;
/** The player whose card was last used. */
let chosenId: string | undefined;

function drawChart(): void {
  const online = view?.players.filter(({ server }) => server !== undefined) ?? [];
  showChart(online.find(({ id }) => id === chosenId) ?? online.find(({ party }) => party) ?? online[0]);
}

function draw(next: View): void {
  if (next.players.length !== cards.size) {
    nameField.value = next.nextName;
    proxyField.selectedIndex = next.players.length % proxyField.length;
  }
  for (const player of next.players) {
    const card = cards.get(player.id) ?? new PlayerCard(player, next, act);
    if (!cards.has(player.id)) find('#players').append(card.element);
    cards.set(player.id, card);
    card.draw(player);
  }
  drawServers(next, act);
  drawQueue(next);
  find<HTMLFieldSetElement>('fieldset', form).disabled = false;
  if (!view) document.querySelector<HTMLElement>('.line')?.focus();
  view = next;
  drawChart();
}

port.onmessage = ({ data }: MessageEvent<View | undefined>) => {
  find('#trouble').textContent = data?.trouble ?? 'The service does not answer. Start it, and load this page again.';
  if (data) draw(data);
};

form.onsubmit = (event) => {
  event.preventDefault();
  act('add', nameField.value.trim(), proxyField.selectedIndex);
};

find('#crowd').onclick = () => act('switchCrowd');

for (const type of ['focusin', 'pointerdown']) {
  find('#players').addEventListener(type, ({ target }) => {
    [chosenId] = [...cards].find(([, { element }]) => element.contains(target as Node)) ?? [];
    drawChart();
  });
}

addEventListener('pagehide', () => {
  for (const [method, path, body] of view?.farewells ?? [])
    fetch(path, { method, body, headers: body ? { 'content-type': 'application/json' } : {}, keepalive: true });
  port.postMessage(['leave']);
});
// A page restored from the back/forward cache has already left the shared worker's network, so reload it.
addEventListener('pageshow', ({ persisted }) => persisted && location.reload());
