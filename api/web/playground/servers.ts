// Who is on which server, and in which arena.
import { find, make } from '../dom.ts';
import type { Act, ArenaView, View } from '../network/view.ts';
import { chipOf } from './chips.ts';

const TEAMS = ['Red', 'Blue'];

function arenaBox({ server, teams, reported: { id, teamSize, state, playerIds } }: ArenaView, view: View, act: Act) {
  const unseated = [...view.players, ...view.strangers.flat()].filter(
    (each) => each.server === server && !teams.flat().includes(each.id),
  );
  const bystanders = make(
    'ul',
    { className: 'unseated', ariaLabel: 'Without a seat' },
    ...unseated.flatMap((each) => chipOf(view, each.id)),
  );
  function teamList(ids: string[], team: number) {
    const taken = ids.flatMap((playerId) =>
      chipOf(view, playerId).map((chip) =>
        playerIds.includes(playerId) ? chip : Object.assign(chip, { className: 'chip held', title: 'Held' }),
      ),
    );
    const free = Array.from({ length: teamSize - taken.length }, () =>
      make('li', { className: 'chip free', ariaHidden: 'true' }),
    );
    return make('ul', { className: 'team', ariaLabel: TEAMS[team] }, ...taken, ...free);
  }
  const button = {
    className: 'match',
    onclick: () => act('startOrEndMatch', server),
    disabled: playerIds.length === 0,
  };
  return make(
    'section',
    { ariaLabel: id },
    make('h2', {}, `${server}: ${id}`, make('small', {}, ` teams of ${teamSize}, ${state}`)),
    make('div', {}, ...teams.map(teamList), ...(unseated.length > 0 ? [bystanders] : [])),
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

export function drawServers(view: View, act: Act): void {
  const { servers, arenas, players } = view;
  const serverBox = ([server, room]: [string, number | undefined]) =>
    make(
      'section',
      { ariaLabel: server },
      make('h2', {}, server, make('small', {}, room ? ` room for ${room}` : '')),
      make('ul', {}, ...players.filter((player) => player.server === server).flatMap(({ id }) => chipOf(view, id))),
    );
  show('#servers', Object.entries(servers).map(serverBox));
  show(
    '#arenas',
    arenas.map((arena) => arenaBox(arena, view, act)),
  );
}
