// One player's card: where they are, their chat box, and their switches.
import { createClient } from '../../../clients/typescript/index.ts';
import { find, make } from '../dom.ts';
import type { Act, Line, PlayerView, View } from '../network/view.ts';
import { chatLine } from './chat-line.ts';

const client = createClient({ url: location.origin, retryForMs: 0 });

function roleOf({ id, party }: PlayerView): string {
  if (party?.leaderId === id) return '★ leader';
  const membership = party?.members.find((member) => member.id === id);
  return membership ? (membership.role ?? 'member') : '';
}

export class PlayerCard {
  readonly element = find('.player', find<HTMLTemplateElement>('#player-card').content).cloneNode(true) as HTMLElement;
  readonly #id: string;
  readonly #input = find<HTMLInputElement>('.line', this.element);
  readonly #locale = find<HTMLSelectElement>('.locale', this.element);
  readonly #boxes: HTMLInputElement[];
  readonly #shown = new Map<number, HTMLElement>();
  /** The line for which Tab completion last ran. Pressing Tab again on the same line moves the focus on. */
  #completed: string | undefined;

  constructor(
    { id, name, proxy }: PlayerView,
    { servers, permissions, game }: View,
    private readonly act: Act,
  ) {
    this.#id = id;
    this.element.ariaLabel = name;
    this.#input.ariaLabel = `${name}'s chat`;
    Object.assign(find('.name', this.element), { textContent: name, title: name });
    find('.proxy', this.element).textContent = proxy;
    find('.servers', this.element).append(
      ...Object.keys(servers).map((server) => make('button', { onclick: () => act('go', id, server) }, server)),
    );
    this.#boxes = permissions.map((value) =>
      Object.assign(document.createElement('input'), { type: 'checkbox', value }),
    );
    find('.permissions', this.element).append(...this.#boxes.map((box) => make('label', {}, box, box.value)));

    find('.play', this.element).onclick = () => act('type', id, `/party play ${game}`);
    find('.switch', this.element).onclick = () => act('switchConnection', id);
    find('footer', this.element).onchange = () =>
      act('change', id, {
        locale: this.#locale.value,
        permissions: this.#boxes.filter(({ checked }) => checked).map(({ value }) => value),
      });
    this.#input.onkeydown = (event) => this.#onKey(event);
  }

  draw(player: PlayerView): void {
    const { server, settings, lines } = player;
    const isOffline = server === undefined;
    this.element.classList.toggle('offline', isOffline);
    find('.switch', this.element).textContent = isOffline ? 'Log in' : 'Disconnect';
    find('.role', this.element).textContent = roleOf(player);
    for (const control of this.element.querySelectorAll<HTMLButtonElement>('.servers button, .actions > *'))
      control.disabled = isOffline;
    for (const button of this.element.querySelectorAll('.servers button'))
      button.ariaPressed = String(button.textContent === server);
    // Do not overwrite settings that the user is editing: the change may not have reached the worker yet.
    if (!document.hasFocus() || !find('footer', this.element).contains(document.activeElement)) {
      this.#locale.value = settings.locale;
      for (const box of this.#boxes) box.checked = settings.permissions.includes(box.value);
    }
    this.#drawLines(lines);
  }

  #drawLines(lines: Line[]): void {
    const log = find('.chat', this.element);
    // A reader who has scrolled back stays there, unless they have just typed.
    let followsEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 4;
    const onClick = (action: string, value: string) =>
      action === 'run_command' ? this.act('type', this.#id, value) : this.#offer(value);
    for (const { number, kind, text } of lines) {
      const old = this.#shown.get(number);
      const line = old ?? (kind === 'message' ? chatLine(text, onClick) : make('p'));
      if (kind !== 'message' && (line.className !== kind || line.textContent !== text))
        Object.assign(line, { className: kind, textContent: text });
      if (old) continue;
      this.#shown.set(number, line);
      log.append(line);
      followsEnd ||= kind !== 'message';
    }
    for (const [number, line] of this.#shown)
      if (number < (lines[0]?.number ?? 0) && this.#shown.delete(number)) line.remove();
    if (followsEnd) log.scrollTop = log.scrollHeight;
  }

  #onKey(event: KeyboardEvent): void {
    // Enter and Tab belong to an input method while it composes. Safari says so only by the key code.
    if (event.isComposing || event.keyCode === 229) return;
    const line = this.#input.value.trimStart();
    if (event.key === 'Enter') {
      this.act('type', this.#id, line);
      this.#input.value = '';
    }
    if (event.key !== 'Tab' || event.shiftKey || !line.startsWith('/') || line === this.#completed) return;
    event.preventDefault();
    this.#completed = line;
    this.#complete(line);
  }

  async #complete(line: string): Promise<void> {
    const suggestions = line.includes(' ')
      ? await client.suggest(this.#id, line).catch(() => [])
      : ['/party ', '/pc '].filter((command) => command.startsWith(line.toLowerCase())).slice(0, 1);
    if (suggestions.length > 1) this.act('note', this.#id, suggestions.join('  '));
    else if (suggestions[0] && this.#input.value.trimStart() === line)
      this.#offer(line.slice(0, line.lastIndexOf(' ') + 1) + suggestions[0]);
  }

  #offer(line: string): void {
    this.#input.value = line;
    this.#input.focus();
  }
}
