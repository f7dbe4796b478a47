// Shows a MiniMessage text as the game would.
import { type Element, type Markup, plainText } from '../../players/markup/markup.ts';
import { COLOURS, parse } from '../../players/markup/parse.ts';
import { make } from '../dom.ts';

/** What a click on a part of a message does. */
export type OnClick = (action: string, value: string) => void;

const STYLES: [RegExp, Partial<CSSStyleDeclaration>][] = [
  [/^(bold|b)$/, { fontWeight: 'bold' }],
  [/^(italic|i|em)$/, { fontStyle: 'italic' }],
  [/^(underlined|u)$/, { textDecoration: 'underline' }],
  [/^(strikethrough|st)$/, { textDecoration: 'line-through' }],
];

/** The game draws chat large and with a shadow. Here its darkest colours could not be read, so they are made lighter. */
const readable = (name: string, value = COLOURS[name] ?? name) =>
  /^(black|blue|dark_|#)/.test(name) ? `lch(from ${value} max(l, 55) c h)` : value;

function elementOf({ tag, args, children }: Element, onClick: OnClick): HTMLElement {
  const [first = '', second = ''] = args.map(plainText);
  const parts = nodesOf(children, onClick);
  if (tag === 'newline' || tag === 'br') return make('br');
  // A Minecraft client would translate the key. The playground shows the key itself.
  if (tag === 'lang') return make('span', {}, args.map(plainText).join(' '), ...parts);
  if (tag === 'click') return make('button', { type: 'button', onclick: () => onClick(first, second) }, ...parts);

  const span = make('span', tag === 'hover' ? { title: second } : {}, ...parts);
  const colour = /^(c|colou?r|gradient)$/.test(tag) ? first : tag;
  Object.assign(span.style, STYLES.find(([pattern]) => pattern.test(tag))?.[1], {
    color: readable(colour),
  });
  return span;
}

const nodesOf = (markup: Markup, onClick: OnClick): (Node | string)[] =>
  markup.map((node) => (typeof node !== 'string' && 'tag' in node ? elementOf(node, onClick) : plainText([node])));

export const chatLine = (text: string, onClick: OnClick): HTMLElement =>
  make('p', {}, ...nodesOf(parse(text), onClick));
