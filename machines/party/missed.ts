// What members lose while they are offline, and so must be told at their next login.
import type { Missed } from '../player/schema.ts';
import type { PartyEvent } from './events.ts';
import { findMember, hadCompany, type Member, type Party } from './schema.ts';

/** `before` is the party before all of the events. */
function lossesIn(event: PartyEvent, before: Party): [playerId: string, Missed][] {
  switch (event.type) {
    case 'party.left': {
      const { playerId } = event.payload;
      return [[playerId, { loss: playerId === before.leaderId ? 'place-and-lead' : 'place' }]];
    }
    case 'party.kicked': {
      const { playerId, reason } = event.payload;
      return [[playerId, reason ? { loss: 'removed-by-staff' } : { loss: 'kicked', byId: event.by?.id }]];
    }
    case 'party.disbanded': {
      const { formerMembers, reason } = event.payload;
      return reason === 'last-member-left' ? [] : formerMembers.map(({ id }) => [id, { loss: 'party' }]);
    }
    case 'party.leader-changed': {
      const { previousLeaderId } = event.payload;
      return findMember(event.party, previousLeaderId) ? [[previousLeaderId, { loss: 'lead' }]] : [];
    }
    default:
      return [];
  }
}

/** Without a reconnect grace, a member goes as they disconnect. The original plugin, which shows no message, names no server. */
const isOffline = ({ session }: Member, event: PartyEvent & { cause?: string }) =>
  !session || (event.cause === 'disconnect' && session.server !== undefined);

/** The latest loss of each member who could not be told. A party that never had a second member is no loss. */
export function missedIn(before: Party, events: readonly (PartyEvent & { cause?: string })[]): Map<string, Missed> {
  const missed = new Map<string, Missed>();
  for (const event of events) {
    for (const [playerId, loss] of lossesIn(event, before)) {
      const member = findMember(before, playerId);
      if (member && isOffline(member, event) && hadCompany(before, member)) missed.set(playerId, loss);
    }
  }
  return missed;
}
