import assert from 'node:assert';
import { type Bundle, GAME_KEY } from './bundles.ts';
import { type Separators, separatorsOf } from './locales.ts';
import { clickable, fill, joined, type Markup, NO_LINE, type Value, type Values } from './markup/markup.ts';
import type { Placeholders } from './messages.gen.ts';

/** A key of messages_en.properties. */
export type MessageKey = keyof Placeholders;

/** The keys for which `key + Suffix` is a message key too, such as a button's `.hover` tooltip. */
export type KeyWith<Suffix extends string> = {
  [Key in MessageKey]: `${Key}${Suffix}` extends MessageKey ? Key : never;
}[MessageKey];

export type ValuesOf<Key extends MessageKey> = Readonly<Record<Placeholders[Key], Value>>;

type ValuesIfAny<Key extends MessageKey> = [Placeholders[Key]] extends [never]
  ? [values?: Values]
  : [values: ValuesOf<Key>];

/** Renders messages in one player's language. */
export class Translator {
  /** From the language that supplies `list.and`, so a `zh_tw` player, who reads English, gets English commas. */
  readonly separators: Separators;

  constructor(
    private readonly own: readonly Bundle[],
    private readonly english: readonly Bundle[],
  ) {
    this.separators = separatorsOf(this.#bundleWith('list.and')?.tag ?? 'en');
  }

  text<Key extends MessageKey>(key: Key, ...[values]: ValuesIfAny<Key>): Markup {
    return this.#filled(key, values);
  }

  /** Like `text`, with the chat prefix in front. */
  line<Key extends MessageKey>(key: Key, ...[values]: ValuesIfAny<Key>): Markup {
    return this.#line(key, values);
  }

  /**
   * The line under `fuller`, which says more than the one under `key`. An operator who has overridden only `key` keeps
   * their own words.
   */
  fullerLine<Fuller extends MessageKey>(fuller: Fuller, key: MessageKey, values: ValuesOf<Fuller>): Markup {
    const first = [...this.own, ...this.english].find(({ templates }) => templates.has(fuller) || templates.has(key));
    return this.#line(first?.templates.has(fuller) ? fuller : key, values);
  }

  /** The text under `key`, which runs a command when clicked and has its tooltip under `key.hover`. */
  button<Key extends KeyWith<'.hover'>>(
    key: Key,
    command: string,
    ...[values]: ValuesIfAny<`${Key}.hover` & MessageKey>
  ): Markup {
    return clickable('run_command', command, this.#filled(key, values), this.#filled(`${key}.hover`, values));
  }

  /** The name that an operator has given a game under the key `game.<name>`, or else the name that is typed. */
  gameName(game: string): Value {
    const key = GAME_KEY + game;
    return this.#bundleWith(key)?.templates.get(key)?.length ? this.#filled(key) : game;
  }

  /** Whether the operator has emptied that message. */
  isOff(key: MessageKey): boolean {
    return this.#bundleWith(key)?.templates.get(key)?.length === 0;
  }

  #line(key: string, values?: Values): Markup {
    const text = this.#filled(key, values);
    return text.length > 0 ? joined([this.#filled('prefix'), text]) : NO_LINE;
  }

  #bundleWith(key: string): Bundle | undefined {
    const own = this.own.find(({ templates }) => templates.has(key));
    return own?.templates.get(key) ? own : this.english.find(({ templates }) => templates.get(key));
  }

  #filled(key: string, values: Values = {}): Markup {
    const bundle = this.#bundleWith(key);
    const template = bundle?.templates.get(key);
    assert(bundle && template, `there is no message ${key}`);
    return fill(template, values, bundle.plurals);
  }
}
