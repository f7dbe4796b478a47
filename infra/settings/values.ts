// The kinds of value that a setting can have. Each reads a trimmed, non-empty text, and says what it expected.
import parseDuration from 'parse-duration';
import { z } from 'zod';
import { SCOPE_NAMES, type Scope } from '../auth/scopes.ts';
import { type BadRedisUri, parseRedisUri } from '../redis-uri.ts';

/** As in `30s`, or ISO-8601 as in `PT30S`. The parser alone would take any text that has a number in it. */
const DURATION = /^(\d+(\.\d+)?\s*(ms|s|m|h|d)|p(?=\d|t\d)(\d+d)?(t(?=\d)(\d+h)?(\d+m)?(\d+(\.\d+)?s)?)?)$/i;

const toMs = (text: string) =>
  DURATION.test(text) ? Math.round(parseDuration(text.replace(/t/i, ' ')) ?? 0) : Number.NaN;

export type Value<T> = z.ZodType<T, string>;

const checked = <T>(read: (text: string) => T, holds: (value: T) => boolean, expected: string): Value<T> =>
  z.string().transform(read).refine(holds, expected);

/** The default maximum is about the longest delay that Node's timers allow. */
export const duration = (min: string, max = '24d') =>
  checked(toMs, (ms) => ms >= toMs(min) && ms <= toMs(max), `a duration with a unit, from ${min} to ${max}`);

/** A longer duration counts as `longest`. */
export const durationCutTo = (min: string, longest: string) =>
  checked(
    (text) => Math.min(toMs(text), toMs(longest)),
    (ms) => ms >= toMs(min),
    `a duration with a unit, of at least ${min}`,
  );

export const integer = (min: number, max: number) =>
  checked(
    (text) => (/^\d+$/.test(text) ? Number(text) : Number.NaN),
    (value) => value >= min && value <= max,
    `a whole number from ${min} to ${max}`,
  );

export const integers = (min: number, max: number, most: number) =>
  checked(
    (list) => [
      ...new Set(
        list
          .split(',')
          .filter((part) => part.trim())
          .map((part) => (/^\s*\d+\s*$/.test(part) ? Number(part) : Number.NaN)),
      ),
    ],
    (values) => values.length <= most && values.every((value) => value >= min && value <= max),
    `up to ${most} whole numbers from ${min} to ${max}, with commas between them`,
  );

export const oneOf = <const Word extends string>(...words: Word[]) =>
  checked(
    (text) => text.toLowerCase() as Word,
    (word) => words.includes(word),
    `one of ${words.join(', ')}`,
  );

export const flag: Value<boolean> = oneOf('true', 'false').transform((word) => word === 'true');

export const text: Value<string> = z.string();

export const words: Value<string[]> = z
  .string()
  .transform((list) => [...new Set(list.toLowerCase().match(/[^\s,]+/g))]);

export const matching = (pattern: RegExp, expected: string): Value<string> => z.string().regex(pattern, expected);

/** Java's own syntax (`\Q`, `\A`, `\p{Lower}`, `*+`) is refused, where JavaScript would quietly read it as letters. */
export const javaPattern: Value<RegExp> = z.string().transform((pattern, context) => {
  const source = pattern
    .replace(/^\(\?i\)/, '')
    // Java lets any punctuation be escaped. JavaScript's strict mode takes it as a code.
    .replaceAll(/\\([^a-z\d])/gi, (_, sign: string) => `\\u{${sign.codePointAt(0)?.toString(16)}}`);
  try {
    return new RegExp(source, pattern.startsWith('(?i)') ? 'iu' : 'u');
  } catch {
    context.addIssue('a regular expression that Java and JavaScript read alike, with (?i) at its start if at all');
    return z.NEVER;
  }
});

export const httpUrl: Value<string> = z.url({ protocol: /^https?$/, error: 'an http:// or https:// URL' });

/** OpenTelemetry lets the scheme be left out. */
export const grpcEndpoint: Value<string> = z
  .string()
  .refine(
    (endpoint) => URL.canParse(/^\w+:\/\//.test(endpoint) ? endpoint : `https://${endpoint}`),
    'a URL, or a host and a port',
  );

/** Sentry's library takes a bad one for none, or prints it. */
export const sentryDsn = matching(
  /^https?:\/\/\w+(:\w*)?@([\w.-]+|\[[\da-f:.]+\])(:\d{1,5})?(\/[\w.~-]+)*\/\d+\/?(\?\S*)?$/,
  'the DSN of a Sentry project',
).transform((dsn) => dsn.replace(/\/?(\?.*)?$/, ''));

export interface Address {
  readonly host: string;
  readonly port: number;
}

/** A port alone is one on loopback. */
export const address: Value<Address> = checked(
  (text) => {
    const [, ipv6, name, port] = /^(?:\[([\da-f:.]+)\]:|([\w.-]+):)?(\d+)$/i.exec(text) ?? [];
    return { host: ipv6 ?? name ?? '127.0.0.1', port: Number(port) };
  },
  ({ port }) => port >= 1 && port <= 65_535,
  'a port from 1 to 65535, alone or after an address and a colon',
);

export const redisUri: Value<string> = z.string().superRefine((uri, context) => {
  try {
    parseRedisUri(uri);
  } catch (error) {
    context.addIssue(`a URI, which ${(error as BadRedisUri).message}`);
  }
});

export const password: Value<string> = z.string().min(12, '12 characters long or more');

export interface ApiKey {
  readonly name: string;
  readonly secret: string;
}

export const apiKeys: Value<ApiKey[]> = z
  .string()
  .transform((list) => list.split(',').filter((entry) => entry.trim() !== ''))
  .transform((entries) => entries.map((entry) => /^\s*([^:\s][^:]*?)\s*:\s*([!-~]+)\s*$/.exec(entry) ?? []))
  .transform((matches) => matches.map(([, name = '', secret = '']) => ({ name, secret })))
  .refine((keys) => keys.length > 0 && keys.every(({ name }) => name), {
    error: 'a comma-separated list of name:secret',
    abort: true,
  })
  .refine((keys) => keys.every(({ secret }) => secret.length >= 32), 'a list whose secrets have 32 characters or more')
  .refine((keys) => new Set(keys.map(({ secret }) => secret)).size === keys.length, 'a list without a repeated secret');

/** By client, in lower case. A token's client id may itself hold a colon. */
export const clientScopes: Value<Map<string, Scope[]>> = z
  .string()
  .transform((list) =>
    list
      .toLowerCase()
      .split(',')
      .filter((entry) => entry.trim() !== ''),
  )
  .transform((entries) => entries.map((entry) => /^\s*(\S.*?)\s*:([^:]+)$/.exec(entry) ?? []))
  .transform((matches) =>
    matches.map(
      ([, name = '', scopes = '']) => [name, scopes.split('+').map((scope) => scope.trim() as Scope)] as const,
    ),
  )
  .refine(
    (clients) => clients.every(([name, scopes]) => name && scopes.every((scope) => SCOPE_NAMES.includes(scope))),
    {
      error: `a comma-separated list of client:scope, where a scope is one of ${SCOPE_NAMES.join(', ')}, and + joins several`,
      abort: true,
    },
  )
  .refine((clients) => new Map(clients).size === clients.length, 'a list that names no client twice')
  .transform((clients) => new Map(clients));
