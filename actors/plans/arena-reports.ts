// What game servers report.
import pMap from 'p-map';
import { Outage, UnreadableRecord } from '../../infra/errors.ts';
import { type ArenaReport, isOvertaken, reported, withdrawn } from '../../machines/game-server/changes.ts';
import { NO_CONTEXT } from '../../machines/party/move-context.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { noteGames } from '../records/arena-index.ts';
import { allEntries, readFields } from '../records/indexes.ts';
import { decide } from './decide.ts';

const PARTIES_AT_ONCE = 4;

/** Gives the parties that have a member on this server who has waited for a match to end, and is in none now. */
async function applyReport(tx: Transaction, report: ArenaReport): Promise<string[]> {
  const [{ name }, leaseMs] = [report, tx.rules.proxyTimeoutMs];
  const readWaiting = readFields((keys) => allEntries(keys.waiting(name)));
  const waiting = await tx.lock(GAME_SERVER, [name], readWaiting);
  const server = tx.get(GAME_SERVER, name);
  if (isOvertaken(server, report)) return [];
  tx.set(GAME_SERVER, name, reported(server, report, tx.now, leaseMs));
  tx.writeBookkeeping(noteGames(tx.store.keys, report.arenas, tx.now, leaseMs));

  const playing = new Set(report.arenas.flatMap(({ state, playerIds }) => (state === 'playing' ? playerIds : [])));
  return [...new Set(waiting.flatMap(([playerId = '', partyId = '']) => (playing.has(playerId) ? [] : partyId)))];
}

export async function reportArenas(dispatcher: Dispatcher, report: ArenaReport): Promise<void> {
  const partyIds = await dispatcher.run((tx) => applyReport(tx, report));
  const follow = (partyId: string) =>
    dispatcher
      .run((tx) => decide(tx, partyId, { type: 'matchEnded', context: NO_CONTEXT }))
      .catch((error) => {
        // The report itself is committed, and the next report finds these members still waiting.
        if (!(error instanceof Outage || error instanceof UnreadableRecord)) throw error;
      });
  await pMap(partyIds, follow, { concurrency: PARTIES_AT_ONCE });
}

export const withdrawArenas = (dispatcher: Dispatcher, name: string): Promise<void> =>
  dispatcher.run(async (tx) => {
    await tx.lock(GAME_SERVER, [name]);
    tx.set(GAME_SERVER, name, withdrawn(tx.get(GAME_SERVER, name)));
  });
