import type { ProxyLife } from './life.ts';

/** Our plugin appends a new random suffix to its configured proxy name at each start. */
const RUN_SUFFIX = /~[\da-f]{8}$/;

export interface Clash {
  readonly name: string;
  readonly proxyIds: string[];
}

/** Finds proxies that run at the same time under one name. Runs that do not overlap are restarts, not clashes. */
export function clashesAmong(lives: readonly ProxyLife[]): Clash[] {
  const byName = new Map<string, ProxyLife[]>();
  for (const life of lives) {
    const name = life.proxyId.replace(RUN_SUFFIX, '');
    byName.set(name, [...(byName.get(name) ?? []), life]);
  }
  return [...byName].flatMap(([name, runs]) => {
    const overlapping = runs.filter((run) =>
      runs.some((other) => other !== run && other.seenUs > run.bornUs && run.seenUs > other.bornUs),
    );
    return overlapping.length > 0 ? { name, proxyIds: overlapping.map(({ proxyId }) => proxyId) } : [];
  });
}
