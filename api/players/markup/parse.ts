// Reads MiniMessage the way that Adventure does, except that it refuses what Adventure would show as garbage.
import { BrokenMarkup } from './broken-markup.ts';
import { colourCodeAt, isPlainAmpersand } from './colour-codes.ts';
import { type Element, isMarkupArgument, type Markup, VOID_TAGS } from './markup.ts';
import { pluralIn } from './plurals.ts';

export const COLOURS: Readonly<Record<string, string>> = {
  black: '#000000',
  dark_blue: '#0000aa',
  dark_green: '#00aa00',
  dark_aqua: '#00aaaa',
  dark_red: '#aa0000',
  dark_purple: '#aa00aa',
  gold: '#ffaa00',
  gray: '#aaaaaa',
  grey: '#aaaaaa',
  dark_gray: '#555555',
  dark_grey: '#555555',
  blue: '#5555ff',
  green: '#55ff55',
  aqua: '#55ffff',
  red: '#ff5555',
  light_purple: '#ff55ff',
  yellow: '#ffff55',
  white: '#ffffff',
};

const DECORATION = /^!?(bold|b|italic|i|em|underlined|u|strikethrough|st|obfuscated|obf|shadow)$/;
const OTHER_COLOUR = /^(#[\da-f]{6}|c|colou?r|gradient|rainbow|transition|pride)$/;
const OTHER_TAG = /^(font|click|hover|insert|key|score|nbt|data|sel|selector|(lang|tr|translate)(_or)?|reset)$/;

export const isColour = (tag: string): boolean => Object.hasOwn(COLOURS, tag) || OTHER_COLOUR.test(tag);

export const isColourOrDecoration = (tag: string): boolean => isColour(tag) || DECORATION.test(tag);

/** Whether there is nothing to show, not even a space. */
export const isEmpty = (markup: Markup): boolean =>
  markup.every((node) =>
    typeof node === 'string' ? node === '' : 'tag' in node && isColourOrDecoration(node.tag) && isEmpty(node.children),
  );

const isKnown = (tag: string) => isColourOrDecoration(tag) || VOID_TAGS.has(tag) || OTHER_TAG.test(tag);

/**
 * In our own templates, a placeholder is a word in angle brackets that is neither escaped nor one of Adventure's tags,
 * or the number of a `<plural>`.
 */
export const placeholdersIn = (template: string): Set<string> =>
  new Set(
    [...template.matchAll(/(?<=(?<!\\)<)[a-z]+(?=>)|(?<=(?<!\\)<plural:)[a-z]+(?=:)/g)]
      .map(([name]) => name)
      .filter((name) => !isKnown(name)),
  );

const ARGUMENT = String.raw`'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|(?::\/\/|[^:<>'"])*?`;
const TAG = new RegExp(String.raw`<(\/?)([!?#]?[\w-]+)((?::(?!\/\/)(?:${ARGUMENT}))*)(\/?)>`, 'sy');
const ARGUMENTS = new RegExp(String.raw`:(${ARGUMENT})(?=:(?!\/\/)|$)`, 'gs');

function unquote(argument: string): string {
  const [quote] = argument;
  if (quote !== "'" && quote !== '"') return argument;
  return argument
    .slice(1, -1)
    .replaceAll(/\\(.)/gs, (escaped, sign) => (sign === quote || sign === '\\' ? sign : escaped));
}

/** Parses an argument that is not markup, such as a click's command: it can hold placeholders, but no tags. */
const parsePlain = (text: string, placeholders: ReadonlySet<string> | undefined): Markup =>
  text.split(/(<[\w-]+>)/).map((part) => {
    const placeholder = part.slice(1, -1).toLowerCase();
    return part.startsWith('<') && part.endsWith('>') && placeholders?.has(placeholder) ? { placeholder } : part;
  });

const argumentsIn = (text: string) => [...text.matchAll(ARGUMENTS)].map(([, argument = '']) => unquote(argument));

function parseArguments(tag: string, text: string, placeholders: ReadonlySet<string> | undefined): Markup[] {
  const args = argumentsIn(text);
  if ((tag === 'click' || tag === 'hover') && args.length < 2)
    throw new BrokenMarkup(`<${tag}> lacks its action or its value`);
  return args.map((arg, i) => (isMarkupArgument(tag, i, args[0]) ? parse : parsePlain)(arg, placeholders));
}

/**
 * Parses MiniMessage. With `placeholders`, the text is a template, in which legacy colour codes work too. A tag that is
 * neither Adventure's nor a placeholder stays text, as in `/party invite <player>`.
 */
export const parse = (template: string, placeholders?: ReadonlySet<string>): Markup =>
  read(template, placeholders, isPlainAmpersand).markup;

/** Parses a rank's prefix, in which every code counts, as it does for chat plugins. `open` are the unclosed tags. */
export const parsePrefix = (prefix: string) => read(prefix, new Set(), () => false);

function read(
  template: string,
  placeholders: ReadonlySet<string> | undefined,
  isText: (template: string, at: number) => boolean,
): { markup: Markup; open: readonly Element[] } {
  const root: Markup[number][] = [];
  const open: (Element & { children: Markup[number][] })[] = [];
  const append = (node: Markup[number]) => {
    const siblings = open.at(-1)?.children ?? root;
    if (typeof node === 'string' && typeof siblings.at(-1) === 'string') siblings.push(`${siblings.pop()}${node}`);
    else siblings.push(node);
  };

  const byCode = new Set<Element>();
  const begin = (tag: string, args: readonly Markup[], hasChildren: boolean) => {
    const opened = { tag, args, children: [] };
    append(opened);
    if (hasChildren) open.push(opened);
    return opened;
  };

  /** The tags that `&r` has ended. Their closing tags may still follow. */
  const ended = new Set<string>();
  const endStyles = () => {
    const first = open.findIndex(({ tag }) => isColourOrDecoration(tag));
    for (const { tag, args } of first < 0 ? [] : open.splice(first)) {
      if (isColourOrDecoration(tag)) ended.add(tag);
      else begin(tag, args, true);
    }
  };

  for (let at = 0; at < template.length; ) {
    const code = placeholders && colourCodeAt(template, at);
    if (code && !isText(template, at)) {
      at += code.length;
      while (code.resets && byCode.has(open.at(-1) as Element)) open.pop();
      if (code.tag) byCode.add(begin(code.tag, [], true));
      else endStyles();
      continue;
    }
    // The game would read a stray `§` as the start of a colour code, and Adventure rejects the whole message.
    if (template[at] === '§') throw new BrokenMarkup('§ is not followed by a colour code');

    TAG.lastIndex = at;
    const [whole, closing, name = '', args = '', selfClosing] = TAG.exec(template) ?? [];
    if (whole === undefined) {
      const rest = template.slice(at);
      if (placeholders && /^<\s*plural\b/i.test(rest))
        throw new BrokenMarkup(
          '<plural> must read like <plural:count:one=a:other=b>, with quotes around a form that has a tag or a quote',
        );
      const begun = /^<\/?([!#]?[\w-]+)/.exec(rest);
      if (begun?.[1] && (isKnown(begun[1].toLowerCase()) || placeholders?.has(begun[1])))
        throw new BrokenMarkup(`${begun[0]} is never finished`);
      const [text = '', escaped] = /^\\([<\\&])|^.[^<\\&§{]*/s.exec(rest) ?? [];
      append(escaped ?? text);
      at += text.length;
      continue;
    }

    at += whole.length;
    const tag = name.toLowerCase();
    if (placeholders?.has(tag)) {
      if (!closing) append({ placeholder: tag });
    } else if (placeholders && tag === 'plural') {
      if (!closing) append(pluralIn(argumentsIn(args), placeholders, (form) => parse(form, placeholders)));
    } else if (!isKnown(tag)) {
      append(whole);
    } else if (tag === 'reset') {
      if (!closing) open.length = 0;
    } else if (closing) {
      const depth = open.findLastIndex((opened) => opened.tag === tag);
      if (depth >= 0) open.length = depth;
      else if (!ended.has(tag)) throw new BrokenMarkup(`${whole} closes nothing`);
    } else {
      begin(tag, parseArguments(tag, args, placeholders), !selfClosing && !VOID_TAGS.has(tag));
    }
  }
  return { markup: root, open };
}
