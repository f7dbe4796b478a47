// Which language a client's locale stands for.

/** A test checks that these two languages have every message key. */
const COMPLETE = ['en', 'de'];

/** These languages may lack message keys. A missing message is shown in English. */
const MODEL_TRANSLATED = ['es', 'fr', 'it', 'pl', 'pt_BR', 'ru', 'tr', 'zh_CN'];

/** Spelled as in the names of the message files. */
export const BUILT_IN_LOCALES: readonly string[] = [...COMPLETE, ...MODEL_TRANSLATED];

/** `de_AT`, `de-at` and `DE_at` are one tag. */
export const tagOf = (locale: string): string => locale.trim().toLowerCase().replaceAll('-', '_');

/** The tags to try, most specific first: `de_at`, and then `de`. */
export const fallbacksOf = (tag: string): string[] =>
  tag.split('_').map((_, i, parts) => parts.slice(0, parts.length - i).join('_'));

/** The tag of the built-in file for a player's language, if there is one. Traditional Chinese has none. */
export function builtInFor(tag: string): string | undefined {
  if (/^pt(_|$)/.test(tag)) return 'pt_br';
  if (/^zh$|^zh_(cn|sg|hans)(_|$)/.test(tag)) return 'zh_cn';
  return fallbacksOf(tag).find((each) => BUILT_IN_LOCALES.includes(each));
}

export interface Separators {
  /** Between the names of a list. */
  readonly names: string;
  /** Between hours and minutes. */
  readonly units: string;
}

export const separatorsOf = (tag: string): Separators =>
  /^zh(_|$)/.test(tag) ? { names: '、', units: '' } : { names: ', ', units: ' ' };
