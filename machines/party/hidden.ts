// A party as it looks to those who must not see its hidden members: as if they had gone offline and left it.
import type { Person } from '../player/schema.ts';
import type { PartyEvent } from './events.ts';
import { exists, type Party } from './schema.ts';

interface Led<Member> {
  readonly members: readonly Member[];
  readonly leaderId: string;
}

/** Whom outsiders take for the leader. If all are hidden, it is the real one. */
export function outwardLeaderOf<Member extends Person & { hidden?: boolean; role?: string }>({
  members,
  leaderId,
}: Led<Member>): Member | undefined {
  const leader = members.find(({ id }) => id === leaderId);
  if (leader && !leader.hidden) return leader;
  const shown = members.filter(({ hidden }) => !hidden);
  return shown.find(({ role }) => role === 'moderator') ?? shown[0] ?? leader;
}

/** It has no members if all are hidden. */
export function outwardParty(party: Party): Party {
  const shown = party.members.filter(({ hidden }) => !hidden);
  if (shown.length === party.members.length) return party;
  const leaderId = outwardLeaderOf(party)?.id ?? '';
  const members = shown.map((member) => (member.id === leaderId ? { ...member, role: undefined } : member));
  const [only] = members.length === 1 ? members : [];
  // A party of one without a lonely clock would give the others away.
  const lonely = only && { since: only.joinedAt, sinceVersion: 0, warned: false, endsAt: Number.POSITIVE_INFINITY };
  return { ...party, leaderId, members, lonely };
}

type IsHidden = (playerId: string) => boolean;

/** Those whom its payload lists. */
const listedIn = ({ payload }: PartyEvent): readonly Person[] =>
  'formerMembers' in payload ? payload.formerMembers : 'players' in payload ? payload.players : [];

const namesHidden = (event: PartyEvent, isHidden: IsHidden) =>
  Object.entries(event.payload).some(([field, id]) => field.endsWith('Id') && isHidden(id as string)) ||
  listedIn(event).some(({ id }) => isHidden(id));

function retold(event: PartyEvent, party: Party, isHidden: IsHidden): PartyEvent | undefined {
  switch (event.type) {
    case 'party.member-hidden': {
      const { hidden, ...player } = event.payload;
      return hidden
        ? { type: 'party.left', payload: { ...player, reason: 'disconnect' }, party }
        : { type: 'party.joined', payload: player, party };
    }
    case 'party.leader-changed': {
      const { previousLeaderId: real } = event.payload;
      const previousLeaderId = isHidden(real) ? outwardLeaderOf({ ...event.party, leaderId: real })?.id : real;
      if (!previousLeaderId || previousLeaderId === party.leaderId) return undefined;
      return { ...event, payload: { ...event.payload, previousLeaderId, leaderId: party.leaderId }, party };
    }
    case 'party.disbanded': {
      const formerMembers = event.payload.formerMembers.filter(({ id }) => !isHidden(id));
      const leaderId = outwardLeaderOf({ members: formerMembers, leaderId: party.leaderId })?.id;
      if (!leaderId) return undefined;
      return { ...event, payload: { ...event.payload, formerMembers }, party: { ...party, leaderId } };
    }
    case 'party.members-changed': {
      const players = event.payload.players.filter(({ id }) => !isHidden(id));
      return players.length > 0 ? { ...event, payload: { ...event.payload, players }, party } : undefined;
    }
    default:
      return namesHidden(event, isHidden) ? undefined : { ...event, party };
  }
}

/** The very same event, if no hidden player has a part in it. */
export function outwardEvent(event: PartyEvent, isHidden: IsHidden): PartyEvent | undefined {
  const party = outwardParty(event.party);
  const hasHiddenPart = party !== event.party || event.type === 'party.member-hidden' || namesHidden(event, isHidden);
  if (!hasHiddenPart) return event;

  // The party begins with its first member who can be seen, and ends with the last.
  const told = retold(event, party, isHidden);
  if (told?.type === 'party.joined' && party.members.length === 1) return { type: 'party.created', payload: {}, party };
  if (exists(party) || told?.type === 'party.disbanded') return told;
  const isOfOne = told?.type === 'party.left' || told?.type === 'party.kicked';
  const formerMembers = isOfOne
    ? [{ id: told.payload.playerId, name: told.payload.playerName }]
    : [...(told ? listedIn(told) : [])];
  const leaderId = formerMembers.at(-1)?.id;
  if (!leaderId) return undefined;
  return {
    type: 'party.disbanded',
    payload: { formerMembers, reason: 'last-member-left' },
    party: { ...party, leaderId },
  };
}
