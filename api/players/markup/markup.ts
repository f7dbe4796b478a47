// MiniMessage as a tree. Users' text enters it as text nodes only, and `serialize` escapes every text node for the
// place where it stands, so nothing that a player types can become a tag.
import { formFor, pluralRulesOf } from './plurals.ts';

export interface Element {
  readonly tag: string;
  readonly args: readonly Markup[];
  readonly children: Markup;
}

export interface Placeholder {
  readonly placeholder: string;
  /** The forms of a `<plural>` tag. One of them is shown in place of the number. */
  readonly forms?: ReadonlyMap<string, Markup>;
}

export type Markup = readonly (string | Element | Placeholder)[];

export type Value = string | number | Markup;

export type Values = Readonly<Record<string, Value>>;

/** Tags that have no content and no closing tag. */
export const VOID_TAGS: ReadonlySet<string> = new Set(['newline', 'br', 'sprite', 'head']);

/** Whether MiniMessage parses this argument of a tag again, as a message of its own. Others are plain text. */
export function isMarkupArgument(tag: string, index: number, first: unknown): boolean {
  if (tag === 'hover') return String(first).toLowerCase() === 'show_text' ? index === 1 : index === 3;
  if (/^(lang|tr|translate)_or$/.test(tag)) return index > 1;
  return /^(lang|tr|translate|sel|selector)$/.test(tag) && index > 0;
}

export const oneLine = (text: string): string => text.toWellFormed().replaceAll(/\r\n|[\p{Cc}\u2028\u2029]/gu, ' ');

/** Makes text one line and replaces `§`, which the game reads as a colour code and which cannot be escaped. */
export const asText = (text: string): string => oneLine(text).replaceAll('§', '\ufffd');

/** A line that the operator has switched off. Its buttons and hints go with it. */
export const NO_LINE: Markup = [];

/** Joins the parts with a separator, and skips those that are empty, `false` or `undefined`. */
export const joined = (parts: readonly (Markup | false | undefined)[], separator = ' '): Markup =>
  parts[0] === NO_LINE
    ? NO_LINE
    : parts.flatMap((part) => (part && part.length > 0 ? [separator, ...part] : [])).slice(1);

/** A label with a click action, such as `run_command`, and a tooltip. Gives nothing for an empty label. */
export const clickable = (action: string, command: string, label: Markup, tooltip: Markup = []): Markup => {
  if (label.length === 0) return [];
  return [
    element('click', [action, command], tooltip.length > 0 ? [element('hover', ['show_text', tooltip], label)] : label),
  ];
};

export const element = (tag: string, args: readonly (string | Markup)[], children: Markup): Element => ({
  tag,
  args: args.map((arg) => (typeof arg === 'string' ? [asText(arg)] : arg)),
  children,
});

const ENGLISH_PLURALS = pluralRulesOf('en');

export function fill(markup: Markup, values: Values, plurals = ENGLISH_PLURALS): Markup {
  const filled = (part: Markup) => fill(part, values, plurals);
  const nodes = markup.map((node) => {
    if (typeof node === 'string') return node;
    if ('tag' in node) return { tag: node.tag, args: node.args.map(filled), children: filled(node.children) };
    const value = values[node.placeholder];
    if (value === undefined) throw new Error(`Nothing was given for <${node.placeholder}>`);
    if (node.forms) return filled(formFor(node.forms, Number(value), plurals) ?? []);
    return typeof value === 'object' ? value : asText(String(value));
  });
  // V8 runs `concat` several times as fast as `flatMap`, and every message comes this way.
  return ([] as Markup).concat(...nodes);
}

export const plainText = (markup: Markup): string =>
  markup
    .map((node) =>
      typeof node === 'string' ? node : 'tag' in node ? plainText(node.children) : `<${node.placeholder}>`,
    )
    .join('');

const quote = (argument: string) =>
  /^[\w#.!-]+$/.test(argument) ? argument : `'${argument.replaceAll(/['\\]/g, '\\$&')}'`;

/** Every tag is closed, so no part's colour or click runs on into the next. */
export function serialize(markup: Markup): string {
  return markup
    .map((node) => {
      if (typeof node === 'string') return node.replaceAll(/[<\\]/g, '\\$&');
      if ('placeholder' in node) return serialize([plainText([node])]);
      const { tag, args, children } = node;
      const written = args.map((arg, i) =>
        quote(isMarkupArgument(tag, i, args[0]?.[0]) ? serialize(arg) : plainText(arg)),
      );
      const opening = `<${[tag, ...written].join(':')}>`;
      return VOID_TAGS.has(tag) ? opening : `${opening}${serialize(children)}</${tag}>`;
    })
    .join('');
}

/** The lines as a proxy gets them, without those that the operator has emptied. */
export const serializeLines = (lines: readonly Markup[]): string[] =>
  lines.map(serialize).filter((line) => line !== '');
