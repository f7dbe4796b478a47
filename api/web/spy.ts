// Shows the live chat of a player's party on /admin/staff.
import { EventSourceParserStream } from 'eventsource-parser/stream';
import type { Schemas } from '../../clients/typescript/index.ts';
import { find, make } from './dom.ts';

const MAX_LINES = 200;

function lineOf(json: string): HTMLElement {
  const { occurredAt, payload }: Schemas['Event'] = JSON.parse(json);
  const time = make('span', { className: 'time' }, `${occurredAt.slice(11, 19)} UTC`);
  return make('li', {}, time, ' ', make('b', {}, payload.senderName ?? ''), ' ', payload.message ?? '');
}

/** Uses fetch, since EventSource cannot POST. It does not reconnect, since each start is written to the audit log. */
async function readAlong(form: HTMLFormElement, signal: AbortSignal): Promise<void> {
  const body = new URLSearchParams([...new FormData(form), ['action', 'spy']] as string[][]);
  const response = await fetch(new URL('/admin/staff', location.origin), { method: 'POST', body, signal });
  if (!response.ok || !response.body) throw new Error(response.statusText);
  find('#spying p').textContent = 'New lines of whichever party they are in appear here, until you leave this page.';

  const lines = find('#spying ol');
  const messages = response.body.pipeThrough(new TextDecoderStream()).pipeThrough(new EventSourceParserStream());
  await messages.pipeTo(
    new WritableStream({
      write({ event, data }) {
        if (event === 'party.chat') lines.prepend(lineOf(data));
        lines.children[MAX_LINES]?.remove();
      },
    }),
  );
}

const start = find<HTMLButtonElement>('#spy');
const stop = find<HTMLButtonElement>('#spying button');

start.onclick = async () => {
  const spying = new AbortController();
  stop.onclick = () => spying.abort();
  [start.hidden, stop.hidden, find('#spying').hidden] = [true, false, false];
  find('#spying p').replaceChildren();
  await readAlong(find('form:has(#spy)'), spying.signal).catch(console.info);
  [start.hidden, stop.hidden] = [false, true];
  find('#spying p').replaceChildren(
    spying.signal.aborted
      ? 'You have stopped spying.'
      : make('span', { className: 'bad' }, 'The connection is lost, so you see no new lines. Start again to go on.'),
  );
};
