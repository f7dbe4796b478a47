// A rank prefix is untrusted, since a shop may let players choose it. Only its colour and decoration tags are kept.
import { LRUCache } from 'lru-cache';
import { BrokenMarkup } from './broken-markup.ts';
import { asText, type Markup, oneLine, plainText } from './markup.ts';
import { isColourOrDecoration, parse } from './parse.ts';

/** In visible characters. A longer prefix could imitate another player's chat line. */
const MAX_PREFIX_LENGTH = 32;

const isPlainArgument = (argument: Markup) => /^[\w#.!-]+$/.test(plainText(argument));

function stylesOnly(markup: Markup, left = { count: MAX_PREFIX_LENGTH }): Markup {
  return markup.flatMap((node): Markup => {
    if (typeof node === 'string') {
      const kept = [...node].slice(0, left.count);
      left.count -= kept.length;
      return [kept.join('')];
    }
    if (!('tag' in node)) return [];
    const children = stylesOnly(node.children, left);
    return isColourOrDecoration(node.tag) && node.args.every(isPlainArgument) ? [{ ...node, children }] : children;
  });
}

function parseLeniently(prefix: string): Markup {
  try {
    return parse(oneLine(prefix), new Set());
  } catch (error) {
    if (!(error instanceof BrokenMarkup)) throw error;
    return [asText(prefix.replaceAll(/<[^<>]*>|[&§][\da-fk-orx]|§/gi, ''))];
  }
}

function safePrefix(prefix: string): Markup {
  const markup = stylesOnly(parseLeniently(prefix.replaceAll(/§(?![\da-fk-orx#])/gi, '')));
  const seen = plainText(markup);
  if (!seen.trim()) return [];
  return seen.endsWith(' ') ? markup : [...markup, ' '];
}

const prefixes = new LRUCache<string, Markup>({ max: 1000, memoMethod: safePrefix });

export const withRank = (prefix: string | undefined, name: string): Markup => [
  ...(prefix ? prefixes.memo(prefix) : []),
  asText(name),
];
