// Turns a transaction's changes into one commit and its timers, by the descriptors of their kinds.
import { MARK } from '../../infra/event-log.ts';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import type { DueTimer, SubjectTimer } from '../../infra/timer-kinds.ts';
import { unlistTimers } from '../../infra/upcoming-timers.ts';
import { addEntry, idOfEntry, onlyIn, removeEntry } from '../records/indexes.ts';
import type { AnyKind, Change, LogEntry } from '../records/kind.ts';
import type { Transaction } from './transaction.ts';

function addIndexWrites(writes: Op[], kind: AnyKind, { before, after }: Change<unknown, unknown>, keys: Keys): void {
  // A kind may list one index under several keys.
  for (const index of new Set(Object.values(kind.indexes))) {
    if (index.isSame?.(before, after)) continue;
    const [was, is] = [index.entries(before, keys), index.entries(after, keys)];
    for (const entry of onlyIn(was, is, idOfEntry)) writes.push(removeEntry(keys, entry));
    for (const entry of onlyIn(is, was, idOfEntry)) writes.push(addEntry(keys, entry));
  }
}

const idOfTimer = ({ timer }: DueTimer) => timer.id;

/** Only a commit without other entries needs a mark. The last entry also lists the game servers to tell. */
function finished(all: LogEntry[], byServer: Map<string, string[]>): LogEntry[] {
  const entries = all.filter((entry) => entry !== MARK);
  if (byServer.size > 0) entries.push([...(entries.pop() ?? []), 'servers', JSON.stringify([...byServer])]);
  return entries.length > 0 ? entries : all.slice(0, 1);
}

export async function commitOf(tx: Transaction) {
  const { store, expectations: expects } = tx;
  const [newTimers, endedTimers]: [SubjectTimer[], SubjectTimer[]] = [[], []];
  let allWrites = tx.steps.flatMap((step) => step.writes ?? []);
  const entries: LogEntry[] = [];
  const byServer = new Map<string, string[]>();
  let needsRoom = tx.steps.some((step) => step.needsRoom);

  for (const kind of tx.kinds) {
    const changes = tx.changesOf(kind);
    if (changes.length === 0) continue;
    const [writes, links, indexes]: [Op[], Op[], Op[]] = [[], [], []];
    for (const change of changes) {
      expects.push(...kind.isAsRead(change, store));
      needsRoom ||= kind.grows(change);
      if (change.before === change.after) continue;

      const own = kind.writes(change, tx);
      writes.push(...own.writes);
      links.push(...(own.links ?? []));
      addIndexWrites(indexes, kind, change, store.keys);
      const [was, is] = [kind.timers(change.before, tx), kind.timers(change.after, tx)];
      for (const { timer, at } of onlyIn(is, was, idOfTimer)) newTimers.push({ timer, at, subject: change.id });
      for (const { timer, at } of onlyIn(was, is, idOfTimer)) endedTimers.push({ timer, at, subject: change.id });
      for (const [server, id] of kind.serversToTell(change))
        byServer.set(server, [...(byServer.get(server) ?? []), id]);
    }
    // Kinds are written in the reverse order of their locks. So a torn commit leaves a spare seat rather than a move to
    // a seat that is not held, and a party's links to its players prevail over the players' own writes.
    allWrites = writes.concat(links, indexes, allWrites);
    entries.push(...(await kind.entries(changes, tx)));
  }

  allWrites.push(...unlistTimers(store.keys, endedTimers));
  if (needsRoom && store.connection.headroom.isFull) throw store.connection.headroom.outage();
  return { expects, writes: allWrites, entries: finished(entries, byServer), newTimers, endedTimers };
}
