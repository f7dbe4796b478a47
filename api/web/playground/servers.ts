// Who is on which server, and in which arena.
import { find, make } from '../dom.ts';
import type { Act, ArenaView, PlayerView, View } from '../network/view.ts';

const chip = ({ id, name, party }: PlayerView) =>
  make('li', { className: party ? 'in-party' : '', title: name }, party?.leaderId === id ? `★ ${name}` : name);

function arenaBox({ id, server, seats, state, playerIds, heldFor }: ArenaView, players: PlayerView[], act: Act) {
  const taken = [
    ...players.filter((player) => playerIds.includes(player.id)).map(chip),
    ...players
      .filter((player) => heldFor.includes(player.id))
      .map(({ name }) => make('li', { className: 'held', title: 'Held' }, name)),
  ];
  const free = Array.from({ length: seats - taken.length }, () =>
    make('li', { className: 'free', ariaHidden: 'true' }),
  );
  const button = {
    className: 'match',
    onclick: () => act('startOrEndMatch', server),
    disabled: playerIds.length === 0,
  };
  return make(
    'section',
    { ariaLabel: id },
    make('h2', {}, `${server}: ${id}`, make('small', {}, ` ${seats} seats, ${state}`)),
    make('ul', {}, ...taken, ...free),
    make('button', button, state === 'open' ? 'Start the match' : 'End the match'),
  );
}

/** Replaces only the boxes that changed, so that a button keeps its focus and a click in progress is not lost. */
function show(selector: string, boxes: HTMLElement[]): void {
  const parent = find(selector);
  for (const [i, box] of boxes.entries()) {
    const old = parent.children[i];
    if (!old) parent.append(box);
    else if (!old.isEqualNode(box)) old.replaceWith(box);
  }
}

export function drawServers({ servers, arenas, players }: View, act: Act): void {
  const serverBox = ([server, room]: [string, number | undefined]) =>
    make(
      'section',
      { ariaLabel: server },
      make('h2', {}, server, make('small', {}, room ? ` room for ${room}` : '')),
      make('ul', {}, ...players.filter((player) => player.server === server).map(chip)),
    );
  show('#servers', Object.entries(servers).map(serverBox));
  show(
    '#arenas',
    arenas.map((arena) => arenaBox(arena, players, act)),
  );
}
