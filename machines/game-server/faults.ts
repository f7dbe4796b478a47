// What makes a report of arenas invalid. More players than seats is valid: a game can really be overfull.
import { isRestricted, type Rules } from '../party/rules.ts';
import type { ReportedArena } from './arenas.ts';
import type { ArenaReport } from './reports.ts';

function firstRepeat(ids: readonly string[]): number {
  const seen = new Set<string>();
  return ids.findIndex((id) => seen.size === seen.add(id).size);
}

function faultIn({ seats, state, playerIds, teamSize, teams = [], dropIn }: ReportedArena) {
  const again = firstRepeat(playerIds);
  if (again >= 0) return { field: `playerIds[${again}]`, message: 'is in this arena twice' };
  if (dropIn && state !== 'open') return { field: 'state', message: 'must be open, since the arena is dropIn' };
  if (teamSize && seats % teamSize !== 0)
    return { field: 'seats', message: `must be a multiple of teamSize (${teamSize})` };
  if (teams.length === 0) return undefined;
  if (!teamSize) return { field: 'teams', message: 'needs teamSize' };
  if (teams.length > seats / teamSize)
    return { field: 'teams', message: `must not have more than the arena's ${seats / teamSize} teams` };
  const [listed, seen] = [new Set(playerIds), new Set<string>()];
  for (const [team, ids] of teams.entries())
    for (const [i, id] of ids.entries()) {
      if (!listed.has(id)) return { field: `teams[${team}][${i}]`, message: 'is not in playerIds' };
      if (seen.size === seen.add(id).size) return { field: `teams[${team}][${i}]`, message: 'is in a team already' };
    }
  return undefined;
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
  for (const [i, arena] of arenas.entries()) {
    const fault = faultIn(arena);
    if (fault) return yield { ...fault, field: `arenas[${i}].${fault.field}` };
  }
}
