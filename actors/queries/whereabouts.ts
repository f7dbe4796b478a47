// Where a party's members are, who is left out of the leader's match, and which timers the party has.
import { takesSeat } from '../../machines/game-server/holds.ts';
import { isSameServer, type Place, UNKNOWN_ARENA } from '../../machines/game-server/schema.ts';
import { undecided } from '../../machines/party/decide.ts';
import type { Verdict } from '../../machines/party/events.ts';
import { contextNeededToPlay, verdictInPlay } from '../../machines/party/play-rule.ts';
import { actingLeaderOf } from '../../machines/party/roles.ts';
import type { Member, Party } from '../../machines/party/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PARTY } from '../kinds/party.ts';
import { readHoldOf } from '../kinds/player.ts';
import { TICKET } from '../kinds/ticket.ts';
import { loadMoveContext } from '../plans/move-context.ts';
import { readSeats } from '../records/arena-index.ts';
import { mapRead } from '../records/reads.ts';

export interface Whereabouts {
  readonly member: Member;
  /** Where a seat is held for the member, or else where they are. Absent if that is not known. */
  readonly place?: Place;
  readonly isWithLeader: boolean;
  /** Only if the leader has a seat in an arena, and the member has none there: what the rule for `play` says of them now. */
  readonly verdict?: Verdict;
}

const readPlace = ({ id, session }: Member) =>
  mapRead([readHoldOf(id), readSeats(session?.server ?? '', id)], ([hold, [seat]]): Place | undefined => {
    if (hold && takesSeat(hold) && hold.arenaId !== UNKNOWN_ARENA) return hold;
    return seat ?? (session?.server === undefined ? undefined : { server: session.server });
  });

export async function whereaboutsIn(tx: Transaction, party: Party): Promise<Whereabouts[]> {
  const [places, leader] = [await tx.read(party.members.map(readPlace)), actingLeaderOf(party)];
  const goal = leader && places[party.members.indexOf(leader)];
  const actor = leader?.session &&
    goal?.arenaId !== undefined && { ...leader, session: leader.session, isLoggingIn: false };
  const context = actor && (await loadMoveContext(tx, party, contextNeededToPlay(party, actor)));
  const play = actor && context && { actorId: actor.id, actor, context, game: '', tries: 1, refusedBy: [] };
  return party.members.map((member, i) => {
    const place = places[i];
    const isWithLeader =
      member === leader || (isSameServer(place?.server, goal?.server) && place?.arenaId === goal?.arenaId);
    const verdict = play && !isWithLeader ? verdictInPlay(undecided(party, tx.rules, tx.now), member, play) : undefined;
    return { member, place, isWithLeader, verdict };
  });
}

/** The timers of the party and of its ticket, the soonest first. */
export async function timersOf(tx: Transaction, party: Party) {
  const ticket = await tx.read(party.ticketId !== undefined && tx.record(TICKET, party.ticketId));
  return [...PARTY.timers(party, tx), ...(ticket ? TICKET.timers(ticket, tx) : [])].sort((a, b) => a.at - b.at);
}
