// What game servers report, and what happens when one stops.
import pMap from 'p-map';
import { Outage, UnreadableRecord } from '../../infra/errors.ts';
import {
  type ArenaReport,
  countedDead,
  drained,
  isOvertaken,
  reported,
  withdrawn,
} from '../../machines/game-server/reports.ts';
import type { GameServer } from '../../machines/game-server/schema.ts';
import { playersInMatches } from '../../machines/game-server/seats.ts';
import { NO_CONTEXT } from '../../machines/party/move-context.ts';
import { timeToWaitMs } from '../../machines/proxy/silence.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import type { Plan, Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { readLastHeartbeats } from '../presence/proxy-records.ts';
import { reviewTicket } from '../queue/turns.ts';
import { noteServerDeath } from '../records/dead-servers.ts';
import { allEntries, readFields } from '../records/indexes.ts';
import { noteGames } from '../records/known-games.ts';
import { readQueuedOn } from '../records/queue-index.ts';
import { decide } from './decide.ts';
import { seatLost } from './lost-seats.ts';

const PARTIES_AT_ONCE = 4;
/** A server that is heard again keeps its timer, which must not sleep through the next silence. */
const SILENCE_CHECK_MS = 15_000;
const LOSS_RETRY_MS = 1000;

/** What a change of a server means for parties. Each needs its party's lock, and so is a commit of its own. */
type FollowUp = Plan<unknown>;

/** The player whose `play` it was goes first, since their follow-up deals with the whole party. */
function afterLosses({ holds }: GameServer): FollowUp[] {
  const lost = holds.filter(({ state }) => state === 'lost');
  const isActor = ({ playerId, placement }: (typeof lost)[number]) => Number(playerId === placement?.actorId);
  return lost
    .sort((a, b) => isActor(b) - isActor(a))
    .map(
      ({ playerId }) =>
        (tx) =>
          seatLost(tx, playerId),
    );
}

async function followUp(dispatcher: Dispatcher, plans: readonly FollowUp[]): Promise<void> {
  const run = (plan: FollowUp) =>
    dispatcher.run(plan).catch((error) => {
      // The server's own change is committed, and its next report or timer finds these players still waiting.
      if (!(error instanceof Outage || error instanceof UnreadableRecord)) throw error;
    });
  await pMap(plans, run, { concurrency: PARTIES_AT_ONCE });
}

async function applyReport(tx: Transaction, report: ArenaReport): Promise<FollowUp[]> {
  const [{ name }, leaseMs] = [report, tx.rules.proxyTimeoutMs];
  const readWaiting = readFields((keys) => allEntries(keys.waiting(name)));
  const [waiting, queued] = await tx.lock(GAME_SERVER, [name], [readWaiting, readQueuedOn(name)]);
  if (isOvertaken(tx.get(GAME_SERVER, name), report.sequence)) return [];
  const server = reported(tx.get(GAME_SERVER, name), report, tx.now, leaseMs);
  tx.set(GAME_SERVER, name, server);
  tx.writeBookkeeping(noteGames(tx.store.keys, report.arenas, tx.now, leaseMs));

  // These parties have a member on this server who has waited for a match to end, and is in none now.
  const playing = playersInMatches(report.arenas);
  const partyIds = new Set(waiting.flatMap(([playerId = '', partyId = '']) => (playing.has(playerId) ? [] : partyId)));
  const follow = (partyId: string) => (next: Transaction) =>
    decide(next, partyId, { type: 'matchEnded', context: NO_CONTEXT });
  // These tickets have a player on this server whose match has begun or ended.
  const ticketIds = new Set(
    queued.flatMap((each) => (each.isInMatch === playing.has(each.playerId) ? [] : each.ticketId)),
  );
  const reviews = [...ticketIds].map((id) => (next: Transaction) => reviewTicket(next, id));
  return [...afterLosses(server), ...[...partyIds].map(follow), ...reviews];
}

export const reportArenas = async (dispatcher: Dispatcher, report: ArenaReport): Promise<void> =>
  followUp(dispatcher, await dispatcher.run((tx) => applyReport(tx, report)));

async function applyWithdrawal(tx: Transaction, name: string, sequence: number | undefined): Promise<FollowUp[]> {
  await tx.lock(GAME_SERVER, [name]);
  const server = tx.get(GAME_SERVER, name);
  if (isOvertaken(server, sequence)) return [];
  tx.set(GAME_SERVER, name, withdrawn(server, sequence ?? server.lease?.sequence, tx.now));
  return afterLosses(tx.get(GAME_SERVER, name));
}

export const withdrawArenas = async (dispatcher: Dispatcher, name: string, sequence?: number): Promise<void> =>
  followUp(dispatcher, await dispatcher.run((tx) => applyWithdrawal(tx, name, sequence)));

/** Says whether the server is running. A drain of any other would never end. */
export const setDrained = (dispatcher: Dispatcher, name: string, isDrained: boolean): Promise<boolean> =>
  dispatcher.run(async (tx) => {
    await tx.lock(GAME_SERVER, [name]);
    const server = tx.get(GAME_SERVER, name);
    if (server.lease) tx.set(GAME_SERVER, name, drained(server, isDrained));
    return server.lease !== undefined;
  });

/** What a game server's timer does. Gives the time until the timer must run again, if it must. */
export async function checkOnServer(
  dispatcher: Dispatcher,
  name: string,
  timerId: string,
): Promise<number | undefined> {
  const { plans, waitMs } = await dispatcher.run(async (tx) => {
    const heartbeats = await tx.lock(GAME_SERVER, [name], readLastHeartbeats);
    const [{ lease }, { nowUs, now }, timeoutMs] = [tx.get(GAME_SERVER, name), tx, tx.rules.proxyTimeoutMs];
    // A server's silence counts as a proxy's does, or an outage of the gateway would leave all matches unprotected.
    const { steadyForMs } = tx.store.connection.uptime;
    const seenUs = ((lease?.until ?? 0) - timeoutMs) * 1000;
    const leftMs = timeToWaitMs({ nowUs, seenUs, heartbeats, mayBeCutOff: true, steadyForMs }, timeoutMs);
    if (lease?.isSilent && leftMs === 0) {
      tx.writeBookkeeping(noteServerDeath(tx.store.keys, tx.get(GAME_SERVER, name), now));
      tx.set(GAME_SERVER, name, countedDead(tx.get(GAME_SERVER, name), now));
    }

    const server = tx.get(GAME_SERVER, name);
    const at = GAME_SERVER.timers(server, tx).find(({ timer }) => timer.id === timerId)?.at;
    // A deadline that has passed, and is still there, is that of a silent server or of a lost seat.
    const overdueWaitMs = at === lease?.until ? Math.min(leftMs, SILENCE_CHECK_MS) : LOSS_RETRY_MS;
    return { plans: afterLosses(server), waitMs: at && (at > now ? at - now : overdueWaitMs) };
  });
  await followUp(dispatcher, plans);
  return waitMs;
}
