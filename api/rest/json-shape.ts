const MAX_DEPTH = 32;
const MAX_VALUES_PER_ENTRY = 200;
/** A list of 100,000 players, each with a list of permissions, and room for fields that we do not know. */
const MAX_CONTAINERS = 400_000;
const MAX_VALUES = 2_000_000;

const [QUOTE, BACKSLASH, COMMA, OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/**
 * Scans a UTF-8 JSON array without parsing it, and says which limit it exceeds, if any. Parsing 32 MB of `{},` would
 * take a gigabyte and several seconds. Syntax errors are left to the parser.
 */
export function excessIn(json: Buffer, maxEntries: number): string | undefined {
  let [depth, entries, containers, values, valuesBeforeEntry] = [0, 1, 0, 0, 0];
  for (let i = 0; i < json.length; i++) {
    const byte = json[i];
    if (byte === QUOTE) {
      for (i++; i < json.length && json[i] !== QUOTE; i++) if (json[i] === BACKSLASH) i++;
    } else if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (++depth > MAX_DEPTH) return `is nested more than ${MAX_DEPTH} deep`;
      if (++containers > MAX_CONTAINERS) return `has more than ${MAX_CONTAINERS} objects and lists`;
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      depth--;
    } else if (byte === COMMA) {
      if (++values > MAX_VALUES) return `has more than ${MAX_VALUES} values`;
      if (depth === 1) valuesBeforeEntry = values;
      if (depth === 1 && ++entries > maxEntries) return `must not have more than ${maxEntries} items`;
      if (values - valuesBeforeEntry > MAX_VALUES_PER_ENTRY)
        return `has an item with more than ${MAX_VALUES_PER_ENTRY} values`;
    }
  }
  return undefined;
}
