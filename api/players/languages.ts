import { LRUCache } from 'lru-cache';
import type { Logger } from '../../infra/logger.ts';
import { type Bundle, builtInBundle, overrideBundles } from './bundles.ts';
import { BUILT_IN_LOCALES, builtInFor, fallbacksOf, tagOf } from './locales.ts';
import { type MessageKey, Translator } from './translator.ts';

/** A network sets these once, in its English file. Built-in translations must not undo that for most players. */
const BRANDING: readonly string[] = ['prefix', 'party.chat'] satisfies MessageKey[];

/** An emptied message has no language either. */
const brandingIn = (bundle: Bundle): Bundle => ({
  ...bundle,
  templates: new Map(
    [...bundle.templates].filter(([key, template]) => template && (template.length === 0 || BRANDING.includes(key))),
  ),
});

/** For `de_at`, a key is looked up in the overrides for `de_at` and `de`, in the built-in file, then in English. */
export class Languages {
  readonly #overrides: Map<string, Bundle>;
  /** Built-in files are parsed on first use, which keeps start-up short. */
  readonly #builtIn = new LRUCache<string, Bundle>({ max: BUILT_IN_LOCALES.length, memoMethod: builtInBundle });
  readonly #translators = new LRUCache<string, Translator>({ max: 500 });

  constructor(overrideFolder: string | undefined, logger: Logger) {
    this.#overrides = overrideFolder ? overrideBundles(overrideFolder, logger) : new Map();
  }

  translator(locale: string | undefined): Translator {
    const tag = tagOf(locale || 'en');
    const translator = this.#translators.get(tag) ?? new Translator(this.#bundlesFor(tag), this.#bundlesFor('en'));
    this.#translators.set(tag, translator);
    return translator;
  }

  /** Overrides come first: an operator's `pt` must beat the built-in `pt_br`, although that is the closer match. */
  #bundlesFor(tag: string): Bundle[] {
    const [english, ours] = [this.#overrides.get('en'), builtInFor(tag)];
    return [
      ...fallbacksOf(tag).map((each) => this.#overrides.get(each)),
      english && brandingIn(english),
      ours === undefined ? undefined : this.#builtIn.memo(ours),
    ].filter((bundle) => bundle !== undefined);
  }
}
