import type { HoldSeats } from '../../machines/game-server/seat-effects.ts';
import { fullest } from '../../machines/game-server/seats.ts';
import { undecided } from '../../machines/party/decide.ts';
import type { Mover } from '../../machines/party/move-context.ts';
import { arenaFor, contextNeededToPlay, type Play, type Playing, whoPlays } from '../../machines/party/play-rule.ts';
import { isRefusal, type Refusal } from '../../machines/party/refusals.ts';
import { type Party, unformed } from '../../machines/party/schema.ts';
import { Restart } from '../dispatch/restart.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { PLAYER } from '../kinds/player.ts';
import { readFullest, readLargest, readSeats, readSizes } from '../records/arena-index.ts';
import { type Decided, decide } from './decide.ts';
import { asGuest, OFFLINE } from './guests.ts';
import { lockParty } from './locks.ts';
import { loadMoveContext } from './move-context.ts';
import { lockArenas } from './seats.ts';

export interface Placed extends Decided {
  readonly placement: { server: string; arena: string; playerIds: string[] };
}

/** Finds the fullest arena in the game's index that has room, once this replica's other placements have their seats. */
async function findArena(tx: Transaction, { game, refusedBy }: Playing, sizes: number[], players: readonly Mover[]) {
  const [count, placing] = [players.length, tx.startPlacing(game)];
  for (let limit = placing.running; ; limit *= 8) {
    const [[largest], bySize, seated] = await tx.read([
      readLargest(game),
      sizes.filter((seats) => seats >= count).map((seats) => readFullest(game, seats, count, limit)),
      // The index counts the players' own seats as taken, so an arena in which they have some may have room after all.
      players.map(({ id, session }) => readSeats(session?.server ?? '', id)),
      players.map(({ id }) => tx.record(PLAYER, id)),
    ]);
    const willing = bySize.flat().filter(({ server }) => !refusedBy.includes(server));
    const unclaimed = fullest(placing.withoutClaimed(willing), count);
    if (!unclaimed && bySize.some(({ length }) => length === limit)) continue;
    if (unclaimed) placing.claim(unclaimed, count);
    // A placement that has claimed the last seats may yet fail.
    return { largestSeats: largest?.seats ?? 0, listed: unclaimed ?? fullest(willing, count), seated: seated.flat() };
  }
}

/** Locks the servers of the arenas that are worth a look, and of all members' held seats, which the play may give back. */
export async function withCandidates(tx: Transaction, party: Party, playing: Playing, sizes: string[]): Promise<Play> {
  const decision = undecided(party, tx.rules, tx.now);
  const players = whoPlays(decision, playing);
  const { largestSeats, listed, seated } = await findArena(tx, playing, sizes.map(Number), players);
  const serverIds = await lockArenas(tx, listed ? [...seated, listed] : seated, Object.keys(playing.context.holds));
  const play = { ...playing, candidates: { largestSeats, servers: serverIds.map((id) => tx.get(GAME_SERVER, id)) } };
  // The arena has filled between the look at the index and the lock, and another arena may have room.
  if (listed && !arenaFor(decision, play)) throw new Restart();
  return play;
}

/** Holds seats for a player, and for their party if they have one, and sends them there in the same commit. */
export async function play(tx: Transaction, actorId: string, gameName: string): Promise<Placed | Refusal> {
  const game = gameName.toLowerCase();
  const [{ partyId }, sizes] = await tx.read([tx.record(PLAYER, actorId), readSizes(game)]);
  const actor = asGuest(tx, actorId);
  if (!actor) return OFFLINE;

  const party = partyId ? await lockParty(tx, partyId) : unformed('');
  const context = await loadMoveContext(tx, party, contextNeededToPlay(party, actor));
  const command = await withCandidates(tx, party, { actorId, actor, context, game, tries: 1, refusedBy: [] }, sizes);
  const outcome = await decide(tx, partyId, { type: 'play', ...command });
  if (isRefusal(outcome)) return outcome;

  const [{ place, players }] = outcome.effects.filter((effect) => effect.type === 'holdSeats') as [HoldSeats];
  const playerIds = players.map(({ id }) => id);
  return { ...outcome, placement: { server: place.server, arena: place.arenaId, playerIds } };
}
