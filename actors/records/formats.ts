// How a record is stored, so that every later release reads it, and the next release can run beside this one.
//
// - A field may be added at any time, if it is optional. Releases that do not know the field keep it.
// - Any other change needs an upgrade, which raises the format's number. The upgrade must also take a record that
//   has the new fields already, since the previous release writes them back under its own, lower number.
// - A required field may be dropped only one release after the last that needs it.
import { z } from 'zod';
import { UnreadableRecord } from '../../infra/errors.ts';

/** Turns a record of one format into one of the next. */
export type Upgrade = (record: Record<string, unknown>) => Record<string, unknown>;

export interface Format<T> {
  encode(record: T): string;
  decode(key: string, stored: unknown): T;
}

function parseJson(key: string, stored: unknown): Record<string, unknown> {
  try {
    return JSON.parse(stored as string) ?? {};
  } catch {
    // The parser's own message would quote the record.
    throw new UnreadableRecord(key, 'it is not JSON');
  }
}

/** The first of `upgrades` starts from format 1. */
export function recordFormat<T extends object>(schema: z.ZodType, upgrades: readonly Upgrade[]): Format<T> {
  const format = upgrades.length + 1;
  const compiled = z.compile(schema);
  return {
    // Neither direction copies the record to add or drop its format, which would cost as much as the JSON does.
    encode(record) {
      const fields = JSON.stringify(record).slice(1);
      return `{"format":${format}${fields === '}' ? '' : ','}${fields}`;
    },
    decode(key, stored) {
      const fields = parseJson(key, stored);
      const found = fields.format;
      if (!Number.isInteger(found) || Number(found) < 1 || Number(found) > format + 1)
        throw new UnreadableRecord(key, `its format is not one from 1 to ${format + 1}`);
      fields.format = undefined;
      const record = upgrades.slice(Number(found) - 1).reduce((older, upgrade) => upgrade(older), fields);
      // Not a parsed copy, which would lack the fields that the schema does not know.
      if (z.validate(compiled, record)) return record as T;
      const field = schema.safeParse(record).error?.issues[0]?.path.join('.');
      throw new UnreadableRecord(key, `${field} is missing or of the wrong type`);
    },
  };
}
