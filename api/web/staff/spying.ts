// Shows the live chat of a player's party. Each action loads the page anew, so the tab remembers whom it spies on and
// how far it has read, and the next page goes on from there.
import type { Schemas } from '../../../clients/typescript/index.ts';
import { messagesOf } from '../../../clients/typescript/stream.ts';
import { find, make } from '../dom.ts';

const MAX_LINES = 200;
const STORAGE_KEY = 'quelea-spying';

type Line = [time: string, senderName: string, message: string];

interface Spying {
  readonly playerId: string;
  readonly name: string;
  /** In the event log. */
  position?: string;
  lines: Line[];
}

const itemOf = ([time, senderName, message]: Line) =>
  make('li', {}, make('span', { className: 'time' }, `${time} UTC`), ' ', make('b', {}, senderName), ' ', message);

function lineOf(event: string, json: string): Line {
  if (event === 'stream.reset')
    return [new Date().toISOString().slice(11, 19), '', '(Lines before this may be missing.)'];
  const { occurredAt, payload }: Schemas['Event'] = JSON.parse(json);
  return [occurredAt.slice(11, 19), payload.senderName ?? '', payload.message ?? ''];
}

/** Uses fetch, since EventSource cannot POST. */
async function readAlong(spying: Spying, author: Record<string, string>, signal: AbortSignal): Promise<void> {
  const body = new URLSearchParams({ ...author, action: 'spy', playerId: spying.playerId });
  const headers = spying.position ? { 'last-event-id': spying.position } : undefined;
  const response = await fetch(new URL('/admin/staff', location.origin), { method: 'POST', body, headers, signal });
  if (!response.ok || !response.body) throw new Error(response.statusText);

  const list = find('#spying ol');
  for await (const { id, event, data } of messagesOf(response.body, (waiting) => waiting)) {
    spying.position = id ?? spying.position;
    if (event) {
      spying.lines = [lineOf(event, data), ...spying.lines.slice(0, MAX_LINES - 1)];
      list.prepend(itemOf(spying.lines[0] as Line));
      list.children[MAX_LINES]?.remove();
    }
    sessionStorage.setItem(STORAGE_KEY, JSON.stringify(spying));
    const status = 'New lines of whichever party they are in appear here, until you stop or close this tab.';
    if (!event) find('#spying p').textContent = status;
  }
}

export function offerSpying(form: HTMLFormElement): void {
  const [start, stop] = [document.querySelector<HTMLButtonElement>('#spy'), find<HTMLButtonElement>('#spying button')];
  const fieldValue = (name: string) => String(new FormData(form).get(name) ?? '');
  let running: AbortController | undefined;

  async function spy(spying: Spying, reason: string): Promise<void> {
    running?.abort();
    const own = new AbortController();
    running = own;
    [stop.hidden, find('#spying').hidden, find('#spying h2 span').textContent] = [false, false, spying.name];
    if (start) start.hidden = spying.playerId === fieldValue('playerId');
    find('#spying p').replaceChildren();
    find('#spying ol').replaceChildren(...spying.lines.map(itemOf));
    await readAlong(spying, { by: fieldValue('by'), reason }, own.signal).catch(console.info);
    if (running !== own) return;
    if (start) start.hidden = false;
    stop.hidden = own.signal.aborted;
    const lost = make(
      'span',
      { className: 'bad' },
      'The connection is lost, so you see no new lines. Reload the page to go on.',
    );
    find('#spying p').replaceChildren(own.signal.aborted ? 'You have stopped spying.' : lost);
  }

  stop.onclick = () => {
    running?.abort();
    sessionStorage.removeItem(STORAGE_KEY);
    [stop.hidden, find('#spying p').textContent] = [true, 'You have stopped spying.'];
  };
  start?.addEventListener('click', () => {
    if (form.reportValidity())
      spy({ playerId: fieldValue('playerId'), name: start.dataset.name ?? '', lines: [] }, fieldValue('reason'));
  });
  const earlier = sessionStorage.getItem(STORAGE_KEY);
  if (earlier && fieldValue('by')) spy(JSON.parse(earlier), '');
}
