// Who waits for the game, and in which place.
import { find, make } from '../dom.ts';
import type { View } from '../network/view.ts';
import { chipOf } from './chips.ts';

export function drawQueue(view: View): void {
  const { game, queue, crowd } = view;
  const tickets = queue.tickets.map(({ position, playerIds, state, estimateSeconds }) => {
    const isOwn = view.players.some(({ id }) => playerIds.includes(id));
    const note = state === 'gathering' ? state : estimateSeconds !== undefined && `about ${estimateSeconds} s`;
    return make(
      'li',
      { className: isOwn ? 'own' : '' },
      make('b', {}, `${position}.`),
      ...playerIds.flatMap((id) => chipOf(view, id, 'span')),
      ...(isOwn && note ? [make('small', {}, note)] : []),
    );
  });
  const summary = tickets.length > 0 ? `arenas wanted: ${queue.arenasWanted}` : 'nobody waits';
  find('#queue h2').replaceChildren(`The queue for ${game}`, make('small', {}, ` ${summary}`));
  find('#queue ol').replaceChildren(...tickets);

  const button = find<HTMLButtonElement>('#crowd');
  const label = { away: 'Bring a crowd', changing: button.textContent, here: 'Send the crowd home' }[crowd];
  // Replacing the text under the pointer would lose a click in progress.
  if (button.textContent !== label) button.textContent = label;
  button.disabled = crowd === 'changing';
}
