// The playground: a small network of two proxies and six servers, all in this page.
import PQueue from 'p-queue';
import { createClient } from '../../clients/typescript/index.ts';
import { find, make } from './dom.ts';
import { showChart } from './playground/chart.ts';
import { PlayerCard } from './playground/player-card.ts';
import { type Game, PretendProxy } from './playground/pretend-proxy.ts';

/** How many players each server has room for. */
const SERVERS: Record<string, number> = { 'lobby-1': 99, 'lobby-2': 99, bedwars: 99, duel: 2, staff: 99, auth: 99 };
const NAMES = ['Ada', 'Bo', 'Cy', 'Di', 'Ed', 'Flo', 'Gus', 'Hal'];

const client = createClient({ url: location.origin });
const permissions = await client.permissions();
const cards: PlayerCard[] = [];
const form = find<HTMLFormElement>('#add');
const [nameField, proxyField] = [find<HTMLInputElement>('input', form), find<HTMLSelectElement>('select', form)];

const playersOn = (server: string) => cards.filter(({ connection }) => connection?.server === server);

const game: Game = {
  show(playerId, text) {
    cards.find(({ id }) => id === playerId)?.show(text);
    game.changed();
  },
  refusalBy(server) {
    const room = SERVERS[server];
    if (room === undefined) return { reason: 'unknown-server' };
    return playersOn(server).length < room ? undefined : { reason: 'refused', detail: 'The server is full.' };
  },
  changed() {
    find('#trouble').textContent = '';
    draw();
    if (looks.size === 0) looks.add(lookUpParties).catch(game.failed);
  },
  failed(error) {
    find('#trouble').textContent = error instanceof Error ? error.message : String(error);
  },
};

/** Looks up the parties, one look at a time, and once more if something changed meanwhile. */
const looks = new PQueue({ concurrency: 1 });
async function lookUpParties(): Promise<void> {
  await Promise.all(cards.map(async (card) => Object.assign(card, { party: await client.partyOf(card.id) })));
  draw();
  const shown =
    cards.find(({ party, element }) => party && element.contains(document.activeElement)) ??
    cards.find(({ party }) => party) ??
    cards[0];
  if (shown) await showChart(shown);
}

function draw(): void {
  for (const card of cards) card.draw();
  const chip = ({ id, name, party }: PlayerCard) =>
    make('li', { className: party ? 'in-party' : '' }, party?.leaderId === id ? `★ ${name}` : name);
  const box = ([server, room]: [string, number]) =>
    make(
      'section',
      { ariaLabel: server },
      make('h2', {}, server, make('small', {}, room < 99 ? ` room for ${room}` : '')),
      make('ul', {}, ...playersOn(server).map(chip)),
    );
  find('#servers').replaceChildren(...Object.entries(SERVERS).map(box));
}

const proxies = ['proxy-1', 'proxy-2'].map((name) => new PretendProxy(client, name, game));

/** Adds the player that the form describes, and fills the form in for the next. */
function addPlayer(): Promise<void> {
  const card = new PlayerCard(
    nameField.value.trim(),
    proxies[proxyField.selectedIndex] as PretendProxy,
    { servers: Object.keys(SERVERS), permissions },
    client,
    game,
  );
  cards.push(card);
  find('#players').append(card.element);
  nameField.value = NAMES.find((name) => cards.every((other) => other.name !== name)) ?? '';
  proxyField.selectedIndex = cards.length % proxies.length;
  return card.connect();
}

await Promise.all(proxies.map((proxy) => proxy.start()));
form.onsubmit = (event) => {
  event.preventDefault();
  addPlayer();
};
await Promise.all([addPlayer(), addPlayer()]);
find<HTMLFieldSetElement>('fieldset', form).disabled = false;
find('.line').focus();
