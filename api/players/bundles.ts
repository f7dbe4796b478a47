// Reads message files: the built-in ones, and operators' overrides.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { parseLines } from 'dot-properties';
import { assetPath } from '../../infra/assets.ts';
import { SetupError } from '../../infra/errors.ts';
import type { Logger } from '../../infra/logger.ts';
import { PROBLEMS } from '../problems.ts';
import { BUILT_IN_LOCALES, builtInFor, fallbacksOf, tagOf } from './locales.ts';
import { BrokenMarkup } from './markup/broken-markup.ts';
import type { Markup } from './markup/markup.ts';
import { isEmpty, parse, placeholdersIn } from './markup/parse.ts';
import { pluralRulesOf } from './markup/plurals.ts';

export interface Bundle {
  readonly tag: string;
  /** Templates by message key. `undefined` marks a template that does not parse: its message is shown in English. */
  readonly templates: Map<string, Markup | undefined>;
  /** The rules of the file's language, not the player's: by Russian rules, English would read "21 seat". */
  readonly plurals: Intl.PluralRules;
}

/** With a game's name after it, the key of the name that players read. Only overrides have such keys. */
export const GAME_KEY = 'game.';

const FILE_NAME = /^messages_([a-z]{2,3}(?:[_-][a-z\d]+)*)\.properties$/i;

function readTemplates(file: string): Map<string, string> {
  // The decoder drops a byte order mark.
  const text = new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file));
  return new Map(
    parseLines(text).flatMap((line) =>
      Array.isArray(line) ? [[line[0]?.toLowerCase(), line[1]] as [string, string]] : [],
    ),
  );
}

export const BUILT_IN = new Map(
  BUILT_IN_LOCALES.map((locale) => [
    tagOf(locale),
    readTemplates(assetPath(`api/players/lang/messages_${locale}.properties`)),
  ]),
);

/** The English file says which keys there are, and which placeholders each has. */
export const PLACEHOLDERS = new Map(
  [...(BUILT_IN.get('en') ?? [])].map(([key, template]) => [key, placeholdersIn(template)]),
);

const ALL_PLACEHOLDERS = new Set([...PLACEHOLDERS.values()].flatMap((names) => [...names]));

const bundleOf = (tag: string, templates: [key: string, Markup][] = []): Bundle => ({
  tag,
  templates: new Map(templates),
  plurals: pluralRulesOf(tag),
});

export const builtInBundle = (tag: string): Bundle =>
  bundleOf(
    tag,
    [...(BUILT_IN.get(tag) ?? [])].map(([key, text]) => [key, parse(text, PLACEHOLDERS.get(key))]),
  );

/** Placeholders as other plugins write them: `{player}`, `{0}`, `%player_name%`, `%s` and `[PLAYER]`. */
const FOREIGN_PLACEHOLDER = /\{\w+\}|%[a-z]\w*%|%(?:\d\$)?[sd]\b|\[(?:PLAYER|SENDER|MESSAGE_)\w*\]/g;
const ADDRESS = /\w:\/\/[^\s'"<>{]*/g;

const foreignPlaceholdersIn = (template: string): string[] =>
  template.replaceAll(ADDRESS, ' ').match(FOREIGN_PLACEHOLDER) ?? [];

/** An empty template switches its message off. */
function compileOverride(
  key: string,
  template: string,
  warn: (fields: object, message: string) => void,
): Markup | undefined {
  const placeholders = PLACEHOLDERS.get(key) ?? new Set();
  const strays = [...placeholdersIn(template)].filter((name) => ALL_PLACEHOLDERS.has(name) && !placeholders.has(name));
  // In help texts, `<player>` is literal text that names an argument, not a placeholder.
  if (strays.length > 0 && !key.startsWith('command.help.')) {
    warn({ strays, placeholders: [...placeholders] }, 'A template names a placeholder that its message does not have');
  }
  const foreign = foreignPlaceholdersIn(template);
  if (foreign.length > 0) {
    const ours = [...placeholders].map((name) => `<${name}>`).join(', ') || 'none';
    warn({ foreign }, `A template has another plugin's placeholder, which players will see. This message has: ${ours}`);
  }
  // This is how a message is emptied in other plugins' YAML files.
  if (/^(""|'')$/.test(template)) return [];
  if (/^(["']).*\1$/.test(template)) warn({}, 'A template is in quotes, which players will see');
  try {
    const markup = parse(template, placeholders);
    return isEmpty(markup) ? [] : markup;
  } catch (error) {
    if (!(error instanceof BrokenMarkup)) throw error;
    warn({ reason: error.message }, 'A template does not parse, so its message is shown in English');
    return undefined;
  }
}

/** Spaces at a line's end cannot be seen in an editor. A value of only spaces was escaped, and is a blank line. */
const withoutEndSpaces = (template: string) => template.trimEnd() || template;

/** Keys of the original plugin's files that we ignore: our plugin handles the case, or another message covers it. */
const isUnused = (key: string) =>
  ['party.created', 'command.players-only'].includes(key) ||
  (key.startsWith('problem.') && Object.hasOwn(PROBLEMS, key.slice('problem.'.length)));

/** Warns of untranslated keys. Otherwise a button or hint that we add to a translated line stays English unnoticed. */
function warnOfEnglish(bundles: Map<string, Bundle>, logger: Logger): void {
  for (const [language, bundle] of bundles) {
    const tags = fallbacksOf(language);
    if (builtInFor(language) || bundle.templates.size === 0) continue;
    const keys = [...PLACEHOLDERS.keys()].filter(
      (key) => key !== 'prefix' && !tags.some((tag) => bundles.get(tag)?.templates.has(key)),
    );
    if (keys.length > 0)
      logger.warn({ language, keys }, 'These messages, and parts of lines, are not translated and stay English');
  }
}

function orSetupError<T>(path: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const why =
      code === 'ERR_ENCODING_INVALID_ENCODED_DATA'
        ? 'is not UTF-8: save it in that encoding'
        : `cannot be read (${code})`;
    throw new SetupError(
      `QUELEA_LANG_DIR must be a folder of message files, but ${path} ${why}. For example: QUELEA_LANG_DIR=/etc/quelea/lang`,
    );
  }
}

export function overrideBundles(folder: string, logger: Logger): Map<string, Bundle> {
  const bundles = new Map<string, Bundle>();
  for (const file of orSetupError(folder, () => readdirSync(folder)).sort()) {
    const locale = FILE_NAME.exec(file)?.[1];
    if (!locale) {
      if (!file.startsWith('.'))
        logger.warn({ file }, 'A file is ignored, since its name is not messages_<tag>.properties');
      continue;
    }
    const language = tagOf(locale);
    const bundle = bundles.get(language) ?? bundleOf(language);
    bundles.set(language, bundle);
    for (const [key, template] of orSetupError(join(folder, file), () => readTemplates(join(folder, file)))) {
      const warn = (fields: object, message: string) => logger.warn({ file, language, key, ...fields }, message);
      if (PLACEHOLDERS.has(key) || key.startsWith(GAME_KEY))
        bundle.templates.set(key, compileOverride(key, withoutEndSpaces(template), warn));
      else if (!isUnused(key)) warn({}, 'There is no message with this key');
    }
  }
  warnOfEnglish(bundles, logger);
  return bundles;
}
