import pMap from 'p-map';
import { Outage, UnreadableRecord } from '../../infra/errors.ts';
import { RESET } from '../../infra/event-log.ts';
import type { Store } from '../../infra/store/store.ts';
import type { Timers } from '../../infra/timers.ts';
import { findMember } from '../../machines/party/schema.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import type { ProxyRecords } from '../presence/proxy-records.ts';
import { commandsFor } from '../presence/reports.ts';
import { FIELD } from '../records/records.ts';
import { Inspection, WrongType } from './inspection.ts';
import { isSeatCurrent } from './invariants.ts';
import { invariantsIn } from './subjects.ts';
import type { Invariant, Remedy, Violation } from './violations.ts';

/** Few enough that commands keep their share of the store and of this process. */
const INSPECTIONS_AT_ONCE = 32;
/** A subject that changes this often under our eyes is being rewritten by commits, which mend most of it. */
const MAX_LOOKS = 5;
/** One remedy can bring the next violation to light, as when an index is cleared away and then lacks its entries. */
const MAX_PASSES = 4;
/** A count is kept of all. */
const MAX_LISTED = 1000;

export interface Findings {
  /** The first few. */
  readonly messages: string[];
  count: number;
}

export interface RepairReport {
  readonly repaired: Findings;
  readonly remaining: Findings;
  /** Those of the remaining that no further repair would mend. */
  readonly withoutRemedy: Findings;
}

/** Runs between steps, and learns whether a party or a player has been changed so far. It may throw to stop. */
export type OnStep = (hasChanged: boolean) => Promise<void>;

const noFindings = (): Findings => ({ messages: [], count: 0 });

function note(findings: Findings, { message }: Violation): void {
  if (findings.messages.includes(message)) return;
  if (findings.count++ < MAX_LISTED) findings.messages.push(message);
}

/** Brings a seat into line with its player, or ends it if they have gone on to another party. */
async function reviewSeat(tx: Transaction, { partyId, playerId }: { partyId: string; playerId: string }) {
  const seat = findMember((await tx.lock(partyId, { players: [playerId] })).party, playerId);
  const { presence, partyId: linkedId } = tx.player(playerId);
  if (!seat) return {};
  if (linkedId && linkedId !== partyId) {
    await tx.load({ parties: [linkedId] });
    if (!findMember(tx.storedParty(linkedId), playerId)) return {};
    await tx.decide(partyId, { type: 'graceExpired', actorId: playerId });
    tx.write(['HSET', tx.store.keys.player(playerId), FIELD.party, linkedId]);
  } else if (!isSeatCurrent(seat, presence)) {
    // How they were connected is no longer known, so they get the benefit of the doubt.
    const news = {
      actorId: playerId,
      from: presence?.server,
      hadConnectionId: true,
      isByChoice: false,
    };
    for (const command of commandsFor(news, presence)) await tx.decide(partyId, command);
  }
  return {};
}

/** Holds the store to the invariants while commands go on. */
export class Checker {
  constructor(
    private readonly store: Store,
    private readonly dispatcher: Dispatcher,
    private readonly timers: Timers,
    private readonly proxies: ProxyRecords,
  ) {}

  /** Changes nothing. */
  async check(): Promise<Findings> {
    const findings = noFindings();
    for await (const invariants of invariantsIn(this.store)) {
      const verdicts = await pMap(invariants, (each) => this.#inspect(each, false), {
        concurrency: INSPECTIONS_AT_ONCE,
      });
      for (const violation of verdicts.flat()) note(findings, violation);
    }
    return findings;
  }

  /** If it had to change parties or players, or `mustReset` says so, it ends by resetting all streams. */
  async repair(mustReset = false, onStep?: OnStep): Promise<RepairReport> {
    const repaired = noFindings();
    let [remaining, withoutRemedy] = [noFindings(), noFindings()];
    let hasChanged = false;
    // First, so that a timer which was set anew meanwhile, and is removed by mistake, is put back below.
    for await (const _ of this.timers.removeOrphans()) await onStep?.(false);
    for (let pass = 1, isDone = false; !isDone; pass++) {
      const mayRepair = pass < MAX_PASSES;
      [remaining, withoutRemedy, isDone] = [noFindings(), noFindings(), true];
      for await (const invariants of invariantsIn(this.store)) {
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
    if (mustReset || hasChanged) await this.store.commit({ entries: [RESET] });
    return { repaired, remaining, withoutRemedy };
  }

  async #inspect(invariant: Invariant, repairs: boolean): Promise<Violation[]> {
    for (let look = 1; look <= MAX_LOOKS; look++) {
      const inspection = new Inspection(this.store, this.timers);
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
      if ((await this.store.commit({ expects: inspection.reads, writes })).status === 'committed') {
        for (const remedy of remedies) await this.#apply(remedy);
        return violations;
      }
      if (repairs && look === MAX_LOOKS)
        for (const { ifBusy } of violations) if (ifBusy) await this.dispatcher.run(ifBusy);
    }
    return [];
  }

  async #apply(remedy: Remedy): Promise<void> {
    if ('timer' in remedy) await this.timers.replace(remedy.timer, remedy.subject, remedy.at);
    if ('proxyId' in remedy) await this.proxies.noteSignOfLife(remedy.proxyId);
    if ('seat' in remedy) {
      await this.dispatcher
        .run((tx) => reviewSeat(tx, remedy.seat))
        .catch((error) => {
          // The next pass finds it again.
          if (!(error instanceof Outage && error.code === 'lock-timeout')) throw error;
        });
    }
  }
}
