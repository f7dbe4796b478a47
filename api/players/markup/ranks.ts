// A rank prefix is untrusted, since a shop may let players choose it. Only its colour and decoration tags are kept.
import { LRUCache } from 'lru-cache';
import { BrokenMarkup } from './broken-markup.ts';
import { asText, type Element, type Markup, oneLine, plainText } from './markup.ts';
import { isColour, isColourOrDecoration, parsePrefix } from './parse.ts';

/** In visible characters. A longer prefix could imitate another player's chat line. */
const MAX_PREFIX_LENGTH = 32;

const isPlainArgument = (argument: Markup) => /^[\w#.!-]+$/.test(plainText(argument));

const isStyle = ({ tag, args }: Element) => isColourOrDecoration(tag) && args.every(isPlainArgument);

function stylesOnly(markup: Markup, left = { count: MAX_PREFIX_LENGTH }): Markup {
  return markup.flatMap((node): Markup => {
    if (typeof node === 'string') {
      const kept = [...node].slice(0, left.count);
      left.count -= kept.length;
      return [kept.join('')];
    }
    if (!('tag' in node)) return [];
    const children = stylesOnly(node.children, left);
    return isStyle(node) && children.length > 0 ? [{ ...node, children }] : children;
  });
}

function parseLeniently(prefix: string): ReturnType<typeof parsePrefix> {
  try {
    return parsePrefix(oneLine(prefix));
  } catch (error) {
    if (!(error instanceof BrokenMarkup)) throw error;
    const text = prefix.replaceAll(/&?\{#\w+[<>]*\}|<[^<>]*>|[&§](#[\da-f]{6}|[\da-fk-orx])|§/gi, '');
    return { markup: [asText(text)], open: [] };
  }
}

/** A colour that is left open, or a decoration after the prefix's last letter. A name must stay readable. */
const isForName = (open: Element) =>
  isStyle(open) && (isColour(open.tag) || (!plainText(open.children).trim() && !open.tag.startsWith('obf')));

interface Rank {
  readonly prefix: Markup;
  /** The outermost first. */
  readonly nameStyles: readonly Element[];
}

function rankOf(typed: string): Rank {
  const { markup, open } = parseLeniently(typed.replaceAll(/§(?![\da-fk-orx#])/gi, ''));
  const [prefix, nameStyles] = [stylesOnly(markup), open.filter(isForName)];
  const seen = plainText(prefix);
  if (!seen.trim()) return { prefix: [], nameStyles };
  return { prefix: seen.endsWith(' ') ? prefix : [...prefix, ' '], nameStyles };
}

const ranks = new LRUCache<string, Rank>({ max: 1000, memoMethod: rankOf });

export function withRank(typed: string | undefined, name: string): Markup {
  if (!typed) return [asText(name)];
  const { prefix, nameStyles } = ranks.memo(typed);
  return [...prefix, ...nameStyles.reduceRight<Markup>((children, style) => [{ ...style, children }], [asText(name)])];
}
