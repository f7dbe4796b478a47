import type { Value } from './values.ts';

export interface Setting<T> {
  readonly name: string;
  readonly value: Value<T>;
  /** A valid value, which error messages show as an example. */
  readonly example: string;
  /** For the manual, in Markdown. */
  readonly meaning: string;
  /** The manual's description of what applies when the variable is unset. If absent, `example` is the default. */
  readonly whenUnset?: string;
  /** If true, error messages do not show the invalid value. */
  readonly isSecret?: boolean;
}

export const withDefault = <T>(name: string, value: Value<T>, example: string, meaning: string): Setting<T> => ({
  name,
  value,
  example,
  meaning,
});

export const optional = <T>(
  name: string,
  value: Value<T>,
  example: string,
  meaning: string,
  whenUnset = 'none',
): Setting<T | undefined> => ({ name, value, example, meaning, whenUnset });

export const secret = <T>(setting: Setting<T>): Setting<T> => ({ ...setting, isSecret: true });
