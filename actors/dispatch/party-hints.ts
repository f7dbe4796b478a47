// Which party a player is probably in, so that their command can lock that party in its first round trip. A hint is only
// a guess: the command reads the player's record in the same round trip, and goes by that record.
import { LRUCache } from 'lru-cache';
import type { Entry } from '../../infra/event-log.ts';
import { idsOf, type Person } from '../../machines/player/schema.ts';

/** The party members of a network of 250,000 players. They take about 20 MB. */
const MOST_PLAYERS = 125_000;
/** A party of about 30. The events of a larger party would cost more to parse than its hints save. */
const LONGEST_EVENT_CHARS = 4096;

export interface PartyHint {
  readonly partyId: string;
  readonly memberIds: readonly string[];
}

interface LoggedEvent {
  readonly type: string;
  readonly partyId: string;
  readonly members: readonly Person[];
  readonly payload: { readonly targetId?: string; readonly formerMembers?: readonly Person[] };
}

/** Learns from the event log, so that each replica also knows of the commands that other replicas have run. */
export class PartyHints {
  // `maxSize`, since `max` would allocate the whole cache at once.
  readonly #byMember = new LRUCache<string, PartyHint>({ maxSize: MOST_PLAYERS, sizeCalculation: () => 1 });
  readonly #byInvited = new LRUCache<string, string>({ max: 10_000 });

  partyOf(playerId: string): PartyHint | undefined {
    return this.#byMember.get(playerId);
  }

  /** The party that has invited the player last. */
  inviterOf(playerId: string): string | undefined {
    return this.#byInvited.get(playerId);
  }

  learn(page: readonly Entry[]): void {
    for (const { publicEvent } of page) {
      if (!publicEvent || publicEvent.length > LONGEST_EVENT_CHARS) continue;
      try {
        this.#learnFrom(JSON.parse(publicEvent));
      } catch {
        // An entry that is not an event teaches nothing. The streams log it.
      }
    }
  }

  #learnFrom({ type, partyId, members, payload }: LoggedEvent): void {
    if (type === 'party.invited' && payload.targetId) this.#byInvited.set(payload.targetId, partyId);
    const memberIds = idsOf(members);
    const hints = (payload.formerMembers ?? members).map(({ id }) => this.#byMember.peek(id));
    const known = hints.find((hint) => hint?.partyId === partyId);
    if (known?.memberIds.length === memberIds.length && known.memberIds.every((id, i) => id === memberIds[i])) return;
    for (const id of known?.memberIds ?? []) if (this.#byMember.peek(id) === known) this.#byMember.delete(id);
    const hint = { partyId, memberIds };
    for (const id of memberIds) this.#byMember.set(id, hint);
  }
}
