// Which lines of party chat a player was there for.

export interface ChatLine {
  readonly partyId: string;
  readonly atUs: number;
  readonly senderId: string;
  readonly senderName: string;
  readonly message: string;
}

/** A stretch of time in one party, such as a player's stay in it. Both ends are included. */
export interface Span {
  readonly partyId: string;
  readonly fromUs: number;
  readonly toUs: number;
}

/** The end of a stay that has not ended. */
export const NO_END = Number.MAX_SAFE_INTEGER;

export const wholeOf = (partyId: string): Span => ({ partyId, fromUs: 0, toUs: NO_END });

export const overlap = (a: Span, b: Span): boolean =>
  a.partyId === b.partyId && a.fromUs <= b.toUs && b.fromUs <= a.toUs;

/** The parts of the spans that lie between two times. */
export const between = (spans: readonly Span[], fromUs: number, toUs = NO_END): Span[] =>
  spans
    .map((span) => ({ ...span, fromUs: Math.max(span.fromUs, fromUs), toUs: Math.min(span.toUs, toUs) }))
    .filter((span) => span.fromUs <= span.toUs);

/** One span for each party, from the earliest start there to the latest end. */
export function onePerParty(spans: readonly Span[]): Span[] {
  const byParty = new Map<string, Span>();
  for (const span of spans) {
    const { partyId, fromUs, toUs } = byParty.get(span.partyId) ?? span;
    byParty.set(partyId, { partyId, fromUs: Math.min(fromUs, span.fromUs), toUs: Math.max(toUs, span.toUs) });
  }
  return [...byParty.values()];
}

/** Puts each run of one message from one sender together, so that a flood does not bury what came before it. */
export function withoutRepeats(lines: readonly ChatLine[]): (ChatLine & { times: number })[] {
  const runs: (ChatLine & { times: number })[] = [];
  for (const line of lines) {
    const last = runs.at(-1);
    if (last?.partyId === line.partyId && last.senderId === line.senderId && last.message === line.message)
      last.times++;
    else runs.push({ ...line, times: 1 });
  }
  return runs;
}
