import { LRUCache } from 'lru-cache';
import type { Logger } from '../../infra/logger.ts';
import { type Bundle, builtInBundles, fallbacksOf, overrideBundles, tagOf } from './bundles.ts';
import { Translator } from './translator.ts';

/** All languages. A key is looked up by `de_at`, then `de`, then `en`, and in an override before our own file. */
export class Languages {
  readonly #layers: Map<string, Bundle>[];
  readonly #translators = new LRUCache<string, Translator>({ max: 500 });

  constructor(overrideFolder: string | undefined, logger: Logger) {
    this.#layers = [...(overrideFolder ? [overrideBundles(overrideFolder, logger)] : []), builtInBundles()];
  }

  translator(locale: string | undefined): Translator {
    const tag = tagOf(locale || 'en');
    const translator = this.#translators.get(tag) ?? new Translator(this.#bundlesFor(tag), this.#bundlesFor('en'));
    this.#translators.set(tag, translator);
    return translator;
  }

  #bundlesFor(tag: string): Bundle[] {
    return fallbacksOf(tag).flatMap((each) => this.#layers.flatMap((layer) => layer.get(each) ?? []));
  }
}
