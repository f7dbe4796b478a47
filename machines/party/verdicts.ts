// Why each member was or was not called.
import type { Decision } from './decision.ts';
import type { NamesByVerdict, Verdict } from './events.ts';
import type { Member } from './schema.ts';

/** By player id. A member who is there already has none. */
export type Verdicts = ReadonlyMap<string, Verdict | undefined>;

/** The verdicts that bring an offer. Outside the mode `safe`, a member in another game gets one only by a typed warp. */
export const offeredVerdicts = ({ rules }: Decision, isTyped = false): Verdict[] =>
  isTyped || rules.followMode === 'safe' ? ['asked', 'in-match', 'playing'] : ['asked', 'in-match'];

export const membersWith = ({ party }: Decision, verdicts: Verdicts, ...wanted: Verdict[]): Member[] =>
  party.members.filter(({ id }) => wanted.includes(verdicts.get(id) as Verdict));

/** Without `wanted`, all verdicts count. */
export function namesByVerdict({ party }: Decision, verdicts: Verdicts, wanted?: readonly Verdict[]): NamesByVerdict {
  const names: NamesByVerdict = {};
  for (const { id, name } of party.members) {
    const verdict = verdicts.get(id);
    if (verdict && wanted?.includes(verdict) !== false) names[verdict] = [...(names[verdict] ?? []), name];
  }
  return names;
}
