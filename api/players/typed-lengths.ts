// Lengths of time as staff type them. A length that can be read in two ways is refused, since a guess would give a
// mute of the wrong length without anybody noticing.

const DAY_MS = 86_400_000;
const YEAR_MS = 365 * DAY_MS;
const MINUTE_MS = 60_000;
const LONGEST_MS = 10 * YEAR_MS;

const UNITS: [words: RegExp, ms: number][] = [
  [/^(y|yrs?|years?)$/i, YEAR_MS],
  [/^(mos?|mon|mths?|months?)$/i, 30 * DAY_MS],
  [/^(w|wks?|weeks?)$/i, 7 * DAY_MS],
  [/^(d|days?)$/i, DAY_MS],
  [/^(h|hrs?|hours?)$/i, 60 * MINUTE_MS],
  [/^(m|mins?|minutes?)$/i, MINUTE_MS],
  [/^(s|secs?|seconds?)$/i, 1000],
];

const FOREVER = /^(forever|perma?|permanent(ly)?)(?![^\s,])/i;
const PART = /^(\d+(?:\.\d+)?) ?(\p{L}+)/u;
/** What may stand between two parts, as in `2d, 12h` or `2 days and 12 hours`. */
const JOINER = /^[\s,+]*(and\s+)?/i;
/** The start of a reason that is no length, although it starts with a number. */
const COUNT = /^\d+(st|nd|rd|th|x)\b/i;

/** `ms` is infinite for `forever`. `rest` is the text after the length. */
export type TypedLength = { readonly ms: number; readonly rest: string } | 'none' | 'unclear';

/** Elsewhere `M` stands for months, and so does `m` after years. After a unit that is below a month, both are minutes. */
const mayBeMonths = (unit: string, previousMs: number) =>
  (unit === 'M' && previousMs >= YEAR_MS) || (unit === 'm' && previousMs === YEAR_MS);

/** Reads the length at the start of a text, such as `30m`, `2d 12h`, `1 week` or `forever`. */
export function lengthAtStartOf(typed: string): TypedLength {
  const text = typed.trim();
  const forever = FOREVER.exec(text)?.[0] ?? '';
  let [ms, previousMs, rest] = [forever ? Infinity : 0, forever ? 0 : Infinity, text.slice(forever.length)];
  for (;;) {
    const next = rest.replace(JOINER, '');
    const [part, count, unit = ''] = PART.exec(next) ?? [];
    const unitMs = UNITS.find(([words]) => words.test(unit))?.[1];
    if (!part || !unitMs) {
      if (ms < 1 || (!forever && ms > LONGEST_MS)) return 'none';
      const mayGoOn = /^[^\s,]/.test(rest) || FOREVER.test(next) || (/^\d/.test(next) && !COUNT.test(next));
      return mayGoOn ? 'unclear' : { ms: Math.round(ms), rest: rest.replace(/^[\s,]+/, '') };
    }
    if (unitMs >= previousMs || mayBeMonths(unit, previousMs)) return 'unclear';
    [ms, previousMs, rest] = [ms + Number(count) * unitMs, unitMs, next.slice(part.length)];
  }
}
