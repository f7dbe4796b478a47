// Turns a transaction's changes into one commit and its timers, by the descriptors of their kinds.
import { MARK } from '../../infra/event-log.ts';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import type { Changes } from '../../infra/store/store.ts';
import type { DueTimer } from '../../infra/timers.ts';
import { addEntry, onlyIn, removeEntry } from '../records/indexes.ts';
import type { AnyKind, Change, LogEntry } from '../records/kind.ts';
import type { Transaction } from './transaction.ts';

type AnyChange = Change<unknown, unknown>;

export interface Commit extends Required<Omit<Changes, 'fences'>> {
  readonly newTimers: (DueTimer & { subject: string })[];
  readonly endedTimers: DueTimer[];
}

function indexWrites(kind: AnyKind, { before, after }: AnyChange, keys: Keys): Op[] {
  return [...new Set(Object.values(kind.indexes))].flatMap((index) => {
    if (index.isSame?.(before, after)) return [];
    const [was, is] = [index.entries(before, keys), index.entries(after, keys)];
    return [
      ...onlyIn(was, is).map((each) => removeEntry(keys, each)),
      ...onlyIn(is, was).map((each) => addEntry(keys, each)),
    ];
  });
}

function timersOnlyIn(these: DueTimer[], those: DueTimer[]): DueTimer[] {
  const known = new Set(those.map(({ timer }) => timer.id));
  return these.filter(({ timer }) => !known.has(timer.id));
}

/** A mark is needed only in a commit without other entries. The last entry also says which game servers are concerned. */
function finished(all: LogEntry[], byServer: Map<string, string[]>): LogEntry[] {
  const entries = all.filter((entry) => entry !== MARK);
  if (byServer.size > 0) entries.push([...(entries.pop() ?? []), 'servers', JSON.stringify([...byServer])]);
  return entries.length > 0 ? entries : all.slice(0, 1);
}

export async function commitOf(tx: Transaction): Promise<Commit> {
  const { store } = tx;
  const commit = {
    expects: [...tx.expectations],
    writes: [] as Op[],
    newTimers: [] as Commit['newTimers'],
    endedTimers: [] as DueTimer[],
  };
  const entries: LogEntry[] = [];
  const byServer = new Map<string, string[]>();
  let needsRoom = tx.steps.some((step) => step.needsRoom);

  for (const kind of tx.kinds) {
    const changes = tx.changesOf(kind);
    const [writes, links, indexes]: [Op[], Op[], Op[]] = [[], [], []];
    for (const change of changes) {
      commit.expects.push(...kind.isAsRead(change, store));
      needsRoom ||= kind.grows(change);
      if (change.before === change.after) continue;

      const own = kind.writes(change, tx);
      writes.push(...own.writes);
      links.push(...(own.links ?? []));
      indexes.push(...indexWrites(kind, change, store.keys));
      const [was, is] = [kind.timers(change.before, tx), kind.timers(change.after, tx)];
      commit.newTimers.push(...timersOnlyIn(is, was).map((timer) => ({ ...timer, subject: change.id })));
      commit.endedTimers.push(...timersOnlyIn(was, is));
      for (const [server, id] of kind.serversToTell(change))
        byServer.set(server, [...(byServer.get(server) ?? []), id]);
    }
    // Kinds are written in the reverse order of their locks. So a torn commit leaves a spare seat rather than a move to
    // a seat that is not held, and a party's links to its players prevail over the players' own writes.
    commit.writes = writes.concat(links, indexes, commit.writes);
    entries.push(...(await kind.entries(changes, tx)));
  }

  if (needsRoom && store.connection.headroom.isFull) throw store.connection.headroom.outage();
  const writes = commit.writes.concat(...tx.steps.map((step) => step.writes ?? []));
  return { ...commit, writes, entries: finished(entries, byServer) };
}
