/** A value that nobody changes: each change makes a new one. */
export type Immutable<T> = { readonly [Field in keyof T]: Immutable<T[Field]> };

type Merged<Base, Fields> = Base extends unknown ? Omit<Base, keyof Fields> & Fields : never;

/**
 * The same as `{ ...base, ...fields }`, for code that runs for every report or placement. On Node 20, a spread that adds a
 * field takes over 1 µs, which is 15 times as long as this. Placing one ticket makes dozens of such copies.
 */
export const merged = <Base extends object, Fields extends object>(base: Base, fields: Fields) =>
  Object.assign({}, base, fields) as unknown as Merged<Base, Fields>;

/** Whether two values would be stored as the same data: the order of fields and undefined fields do not count. */
export function isSameData(a: unknown, b: unknown): boolean {
  if (a === b) return true;
  if (Array.isArray(a))
    return Array.isArray(b) && a.length === b.length && a.every((item, i) => isSameData(item, b[i]));
  if (!isRecord(a) || !isRecord(b)) return false;
  for (const field in a) if (!isSameData(a[field], b[field])) return false;
  for (const field in b) if (a[field] === undefined && b[field] !== undefined) return false;
  return true;
}

const isRecord = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && !Array.isArray(value);
