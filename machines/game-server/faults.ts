// What makes a report of arenas invalid. More players than seats is valid: a game can really be overfull.
import { isRestricted, type Rules } from '../party/rules.ts';
import type { ArenaReport } from './reports.ts';

function firstRepeat(ids: readonly string[]): number {
  const seen = new Set<string>();
  return ids.findIndex((id) => seen.size === seen.add(id).size);
}

export function* faultsIn(
  { name, arenas, sequence }: ArenaReport,
  rules: Rules,
): Generator<{ field: string; message: string }> {
  // The validator takes 1e400 for an integer, and JSON cannot store it.
  if (sequence === Number.POSITIVE_INFINITY) yield { field: 'sequence', message: 'is too large' };
  if (arenas.length > 0 && isRestricted(rules, name))
    yield { field: 'server', message: 'must not match QUELEA_NO_FOLLOW_PATTERN or QUELEA_LOGIN_PATTERN' };
  const twice = firstRepeat(arenas.map(({ id }) => id));
  if (twice >= 0) yield { field: `arenas[${twice}].id`, message: 'is the id of an earlier arena' };
  for (const [i, { playerIds }] of arenas.entries()) {
    const again = firstRepeat(playerIds);
    if (again >= 0) return yield { field: `arenas[${i}].playerIds[${again}]`, message: 'is in this arena twice' };
  }
}
