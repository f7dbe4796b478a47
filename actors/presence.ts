import pMap from 'p-map';
import { UnreadableRecord } from '../infra/errors.ts';
import { lockTimeout } from '../infra/store/locks.ts';
import type { Expectation } from '../infra/store/store.ts';
import type { Command } from '../machines/commands.ts';
import type { Presence, Report } from '../machines/presence.ts';
import type { CommandPath } from './command-path.ts';
import { Reader } from './reader.ts';
import { ifReadable } from './records.ts';
import type { Transaction } from './transaction.ts';

/** Small enough that other commands get their turn between two batches, at the store and in this process. */
const BATCH_SIZE = 250;
const PARTIES_AT_ONCE = 16;
const MAX_ROUNDS = 10;

export interface Reports {
  readonly byPlayer: ReadonlyMap<string, Report>;
  /** The reports count only while this holds. */
  readonly provided?: Expectation;
}

function commandsFor(actorId: string, next: Presence | undefined): Command[] {
  if (!next) return [{ type: 'disconnect', actorId }];
  return [
    { type: 'rename', actorId, name: next.name },
    { type: 'reconnect', actorId },
  ];
}

/** Applies the reports on the players of one party, or of none. Gives back those who turn out to be elsewhere. */
async function applyTogether(
  tx: Transaction,
  { byPlayer, provided }: Reports,
  partyId: string | undefined,
  players: string[],
) {
  await (partyId ? tx.lock(partyId, { players }) : tx.load({ players }));
  const leaderId = tx.locked?.before.leaderId;
  if (provided) tx.expect(provided);
  const elsewhere: string[] = [];
  // The leader goes last, so that the lead does not pass to somebody who is leaving in the same breath.
  for (const id of players.toSorted((a, b) => Number(a === leaderId) - Number(b === leaderId))) {
    const player = tx.player(id);
    const next = byPlayer.get(id)?.(player.presence, tx.nowUs);
    if (next === player.presence) continue;
    if (player.partyId !== partyId) {
      elsewhere.push(id);
      continue;
    }
    tx.setPresence(player, next);
    if (partyId) for (const command of commandsFor(id, next)) await tx.decide(command);
  }
  return elsewhere;
}

/** Sorts the players whom their reports would change by party, since a party's lock covers its members' presence. */
async function changesByParty(path: CommandPath, { byPlayer }: Reports, players: string[], failures: unknown[]) {
  const reader = new Reader(path.store);
  await reader.load({ players });
  const groups = new Map<string | undefined, string[]>();
  for (const id of players) {
    const player = ifReadable(
      () => reader.player(id),
      (error) => failures.push(error),
    );
    if (!player || byPlayer.get(id)?.(player.presence, reader.nowUs) === player.presence) continue;
    groups.set(player.partyId, [...(groups.get(player.partyId) ?? []), id]);
  }
  return groups;
}

/**
 * Applies what a proxy reports. A player's presence and seat change in one commit, so nobody is ever left as an
 * offline member. A record that cannot be read holds up only its own players, and is given back.
 */
export async function applyReports(path: CommandPath, reports: Reports): Promise<UnreadableRecord[]> {
  const unreadable: UnreadableRecord[] = [];
  const applyGroup = ([partyId, players]: [string | undefined, string[]]) =>
    path
      .run((tx) => applyTogether(tx, reports, partyId, players))
      .catch((error) => {
        if (!(error instanceof UnreadableRecord)) throw error;
        unreadable.push(error);
        return [];
      });

  const all = [...reports.byPlayer.keys()];
  for (let start = 0; start < all.length; start += BATCH_SIZE) {
    let players = all.slice(start, start + BATCH_SIZE);
    for (let round = 1; players.length > 0; round++) {
      if (round > MAX_ROUNDS) throw lockTimeout('The players involved kept changing parties.');
      const groups = await changesByParty(path, reports, players, unreadable);
      players = (await pMap(groups, applyGroup, { concurrency: PARTIES_AT_ONCE })).flat();
    }
  }
  return unreadable;
}
