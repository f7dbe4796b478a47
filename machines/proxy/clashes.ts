import type { ProxyLife } from './life.ts';

/** Our plugin adds this to its configured name, anew at each start. */
const RUN_SUFFIX = /~[\da-f]{8}$/;

export interface Clash {
  readonly name: string;
  readonly proxyIds: string[];
}

/** Proxies that run side by side under one name. A run that has spoken only before the next began was restarted. */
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
