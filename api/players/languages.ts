import assert from 'node:assert';
import { LRUCache } from 'lru-cache';
import type { Logger } from '../../infra/logger.ts';
import { type Bundle, builtInBundles, overrideBundles, tagOf } from './bundles.ts';
import { element, fill, type Markup, type Values } from './markup/markup.ts';

/** The messages as one player reads them. */
export class Voice {
  constructor(
    private readonly own: readonly Bundle[],
    private readonly english: readonly Bundle[],
  ) {}

  has(key: string): boolean {
    return this.english.some((bundle) => bundle.has(key));
  }

  text(key: string, values: Values = {}): Markup {
    const template =
      this.own.find((bundle) => bundle.has(key))?.get(key) ?? this.english.find((bundle) => bundle.get(key))?.get(key);
    assert(template, `there is no message ${key}`);
    return fill(template, values);
  }

  /** A whole line: the prefix, the message, and whatever follows it. */
  line(key: string, values: Values = {}, ...more: Markup[]): Markup {
    return [...this.text('prefix'), ...this.text(key, values), ...more.flatMap((part) => [' ', ...part])];
  }

  /** The text under `key`, which runs a command when clicked and has its tooltip under `key.hover`. */
  button(key: string, command: string, values: Values): Markup {
    const label = element('hover', ['show_text', this.text(`${key}.hover`, values)], this.text(key));
    return [element('click', ['run_command', command], [label])];
  }
}

/** All languages. A key is looked up by `de_at`, then `de`, then `en`, and in an override before our own file. */
export class Languages {
  readonly #layers: Map<string, Bundle>[];
  readonly #voices = new LRUCache<string, Voice>({ max: 500 });

  constructor(overrideFolder: string | undefined, logger: Logger) {
    this.#layers = [...(overrideFolder ? [overrideBundles(overrideFolder, logger)] : []), builtInBundles()];
  }

  voice(locale: string | undefined): Voice {
    const tag = tagOf(locale || 'en');
    const voice = this.#voices.get(tag) ?? new Voice(this.#bundlesFor(tag), this.#bundlesFor('en'));
    this.#voices.set(tag, voice);
    return voice;
  }

  #bundlesFor(tag: string): Bundle[] {
    const tags = tag.split('_').map((_, i, parts) => parts.slice(0, parts.length - i).join('_'));
    return tags.flatMap((each) => this.#layers.flatMap((layer) => layer.get(each) ?? []));
  }
}
