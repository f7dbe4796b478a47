import type { HoldSeats, Whereabouts } from '../../machines/game-server/changes.ts';
import { fullest } from '../../machines/game-server/seats.ts';
import { isRefusal, type Refusal } from '../../machines/party/refusals.ts';
import { unformed } from '../../machines/party/schema.ts';
import { whoPlays } from '../../machines/party/topics/play.ts';
import { Restart } from '../dispatch/restart.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { PLAYER } from '../kinds/player.ts';
import { readFullest, readLargest, readSeats, readSizes } from '../records/arena-index.ts';
import { type Decided, decide, loadMoveContext } from './decide.ts';
import { asGuest, OFFLINE } from './guests.ts';
import { lockParty } from './locks.ts';
import { lockArenas } from './seats.ts';

export interface Placed extends Decided {
  readonly placement: { server: string; arena: string; playerIds: string[] };
}

/** Finds the arenas that are worth a look in the game's index, and locks their servers. */
async function lockCandidates(tx: Transaction, game: string, sizes: number[], players: readonly Whereabouts[]) {
  const [ids, count] = [players.map(({ id }) => id), players.length];
  const [[largest], fullestBySize, seated] = await tx.read([
    readLargest(game),
    sizes.filter((seats) => seats >= count).map((seats) => readFullest(game, seats, count)),
    // The index counts the players' own seats as taken, so an arena in which they have some may have room after all.
    players.map(({ id, server = '' }) => readSeats(server, id)),
    ids.map((id) => tx.record(PLAYER, id)),
  ]);
  const listed = fullest(fullestBySize.flat(), count);
  const serverIds = await lockArenas(tx, [...seated.flat(), ...(listed ? [listed] : [])], ids);
  const servers = serverIds.map((id) => tx.get(GAME_SERVER, id));
  return { candidates: { largestSeats: largest?.seats ?? 0, servers }, isRoomListed: listed !== undefined };
}

/** Holds seats for a player, and for their party if they have one, and sends them there in the same commit. */
export async function play(tx: Transaction, actorId: string, gameName: string): Promise<Placed | Refusal> {
  const game = gameName.toLowerCase();
  const [{ partyId, hold }, sizes] = await tx.read([tx.record(PLAYER, actorId), readSizes(game)]);
  const actor = asGuest(tx, actorId);
  if (!actor) return OFFLINE;
  // The server's lock is what prevents overbooking. This queue only keeps all requests from rushing at the same arena.
  await tx.waitInLine(tx.store.keys.game(game));

  const party = partyId ? await lockParty(tx, partyId) : unformed('');
  const playing = { actorId, actor, context: await loadMoveContext(tx, { members: party.members }) };
  const { candidates, isRoomListed } = await lockCandidates(tx, game, sizes.map(Number), whoPlays(party, playing));
  const outcome = await decide(tx, partyId, { type: 'play', ...playing, game, candidates, seatHeldOn: hold?.server });
  // The arena has filled between the look at the index and the lock, and another arena may have room.
  if (isRefusal(outcome) && outcome.refused === 'no-room' && isRoomListed) throw new Restart();
  if (isRefusal(outcome)) return outcome;

  const [{ place, players }] = outcome.effects.filter((effect) => effect.type === 'holdSeats') as [HoldSeats];
  const playerIds = players.map(({ id }) => id);
  return { ...outcome, placement: { server: place.server, arena: place.arenaId, playerIds } };
}
