const UNITS = [
  ['d', 86_400_000],
  ['h', 3_600_000],
  ['min', 60_000],
  ['s', 1000],
] as const;

/** Formats a duration without rounding, as a setting needs. */
export function exactly(ms: number): string {
  const [unit, size] = UNITS.find(([, each]) => ms >= each && ms % each === 0) ?? (ms === 0 ? ['s', 1] : ['ms', 1]);
  return `${ms / size} ${unit}`;
}

/** Formats a duration, rounded to the largest unit that fits into it at least twice. */
export function roughly(ms: number): string {
  const [unit, size] = UNITS.find(([, each]) => ms >= 2 * each) ?? ['s', 1000];
  return `${Math.max(Math.round(ms / size), 0)} ${unit}`;
}
