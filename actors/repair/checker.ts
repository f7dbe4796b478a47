import pMap from 'p-map';
import { Outage, UnreadableRecord } from '../../infra/errors.ts';
import { RESET } from '../../infra/event-log.ts';
import type { Timers } from '../../infra/timers.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import { Inspection, type Invariant, type Violation, WrongType } from './inspection.ts';
import { invariantsIn } from './invariants.ts';

/** Few enough that commands keep their share of the store and of this process. */
const INSPECTIONS_AT_ONCE = 32;
/** A record that changes during this many inspections is being rewritten by commits, which mend most faults. */
const MAX_LOOKS = 5;
/** One remedy can reveal the next violation, as when an index is deleted and then lacks its entries. */
const MAX_PASSES = 4;
/** The number of messages that are kept. All violations are counted. */
const MAX_LISTED = 1000;

export interface Findings {
  readonly messages: string[];
  count: number;
}

export interface RepairReport {
  readonly repaired: Findings;
  readonly remaining: Findings;
  /** The remaining violations that no further repair would mend. */
  readonly withoutRemedy: Findings;
}

/** Is called between steps, with whether the repair has changed more than timers. Throwing stops the repair. */
export type OnStep = (hasChanged: boolean) => Promise<void>;

const noFindings = (): Findings => ({ messages: [], count: 0 });

function note(findings: Findings, { message }: Violation): void {
  if (findings.messages.includes(message)) return;
  if (findings.count++ < MAX_LISTED) findings.messages.push(message);
}

/** Checks the store against the invariants while commands go on. */
export class Checker {
  constructor(
    private readonly dispatcher: Dispatcher,
    private readonly timers: Timers,
  ) {}

  /** Changes nothing. */
  async check(): Promise<Findings> {
    const findings = noFindings();
    for await (const invariants of invariantsIn(this.dispatcher.store)) {
      const look = (each: Invariant) => this.#inspect(each, false);
      const verdicts = await pMap(invariants, look, { concurrency: INSPECTIONS_AT_ONCE });
      for (const violation of verdicts.flat()) note(findings, violation);
    }
    return findings;
  }

  /** Ends by resetting all streams, if it had to change more than timers or if `mustReset` is set. */
  async repair(mustReset = false, onStep?: OnStep): Promise<RepairReport> {
    const repaired = noFindings();
    let [remaining, withoutRemedy] = [noFindings(), noFindings()];
    let hasChanged = false;
    // This comes first, so that a new timer which it removes by mistake is put back below.
    for await (const _ of this.timers.removeOrphans()) await onStep?.(false);
    for (let pass = 1, isDone = false; !isDone; pass++) {
      const mayRepair = pass < MAX_PASSES;
      [remaining, withoutRemedy, isDone] = [noFindings(), noFindings(), true];
      for await (const invariants of invariantsIn(this.dispatcher.store)) {
        const look = (each: Invariant) => this.#inspect(each, mayRepair);
        for (const violation of (await pMap(invariants, look, { concurrency: INSPECTIONS_AT_ONCE })).flat()) {
          const remedy = mayRepair && violation.remedy;
          note(remedy ? repaired : remaining, violation);
          if (!violation.remedy) note(withoutRemedy, violation);
          isDone &&= !remedy;
          hasChanged ||= remedy ? !('timer' in remedy) : false;
        }
        await onStep?.(hasChanged);
      }
    }
    if (mustReset || hasChanged) await this.dispatcher.store.commit({ entries: [RESET] });
    return { repaired, remaining, withoutRemedy };
  }

  async #inspect(invariant: Invariant, repairs: boolean): Promise<Violation[]> {
    for (let look = 1; look <= MAX_LOOKS; look++) {
      const inspection = new Inspection(this.dispatcher.store, this.timers, this.dispatcher.rules);
      const violations: Violation[] = [];
      try {
        for await (const violation of invariant(inspection)) violations.push(violation);
      } catch (error) {
        if (error instanceof UnreadableRecord) violations.push({ message: error.message });
        else if (!(error instanceof WrongType)) throw error;
      }
      if (violations.length === 0) return [];

      const remedies = repairs ? violations.flatMap(({ remedy }) => remedy ?? []) : [];
      const writes = remedies.flatMap((remedy) => ('writes' in remedy ? remedy.writes : []));
      if ((await this.dispatcher.store.commit({ expects: inspection.reads, writes })).status === 'committed') {
        for (const remedy of remedies) await this.#apply(remedy);
        return violations;
      }
      if (repairs && look === MAX_LOOKS)
        for (const { ifBusy } of violations) if (ifBusy) await this.dispatcher.run(ifBusy);
    }
    return [];
  }

  async #apply(remedy: NonNullable<Violation['remedy']>): Promise<void> {
    if ('timer' in remedy) await this.timers.replace(remedy.timer, remedy.subject, remedy.at);
    if (!('plan' in remedy)) return;
    await this.dispatcher.run(remedy.plan).catch((error) => {
      // The next pass finds the violation again.
      if (!(error instanceof Outage && error.code === 'lock-timeout')) throw error;
    });
  }
}
