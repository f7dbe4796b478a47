// An event as it looks to a viewer who sees no hidden player. The table of events says whom each field names.
import { EVENTS, type PartyEvent } from '../party/events.ts';
import { exists, type Party } from '../party/schema.ts';
import type { Person } from '../player/schema.ts';
import { OUTSIDER, visibleLeaderOf, withoutHidden } from './viewer.ts';

type IsHidden = (playerId: string) => boolean;

/** The players whom a public event names one by one. They need not be members, nor among its audience. */
export const idsNamedIn = ({ type, payload }: PartyEvent): string[] =>
  Object.entries(EVENTS[type].fields).flatMap(([field, { names }]) =>
    names === 'player' ? ((payload as Record<string, unknown>)[field] as string) : [],
  );

/** Leaves hidden players out of the payload's lists. Gives nothing if the event is about hidden players alone. */
function withVisiblePayload(event: PartyEvent, isHidden: IsHidden): PartyEvent | undefined {
  if (event.locatesId && isHidden(event.locatesId)) return undefined;
  let payload: Record<string, unknown> = event.payload;
  for (const [field, { names }] of Object.entries(EVENTS[event.type].fields)) {
    if (names === 'player' && isHidden(payload[field] as string)) return undefined;
    if (names !== 'players') continue;
    const all = payload[field] as Person[];
    const visible = all.filter(({ id }) => !isHidden(id));
    if (visible.length === 0) return undefined;
    if (visible.length < all.length) payload = { ...payload, [field]: visible };
  }
  return payload === event.payload ? event : ({ ...event, payload } as PartyEvent);
}

/** Hiding looks like leaving, and a change of leader counts only if the visible leader changes. */
function visibleChange(event: PartyEvent, party: Party, isHidden: IsHidden): PartyEvent | undefined {
  if (event.type === 'party.member-hidden') {
    const { hidden, ...player } = event.payload;
    return hidden
      ? { type: 'party.left', payload: { ...player, reason: 'disconnect' }, party }
      : { type: 'party.joined', payload: player, party };
  }
  if (event.type === 'party.leader-changed') {
    const { previousLeaderId: real } = event.payload;
    const previousLeaderId = isHidden(real) ? visibleLeaderOf({ ...event.party, leaderId: real })?.id : real;
    if (!previousLeaderId || previousLeaderId === party.leaderId) return undefined;
    return { ...event, payload: { ...event.payload, previousLeaderId, leaderId: party.leaderId }, party };
  }
  const visible = withVisiblePayload(event, isHidden);
  if (visible?.type !== 'party.disbanded') return visible && { ...visible, party };
  const leaderId = visibleLeaderOf({ members: visible.payload.formerMembers, leaderId: party.leaderId })?.id ?? '';
  return { ...visible, party: { ...party, leaderId } };
}

/** Gives the very same event if no hidden player has a part in it, and nothing if the viewer is told nothing. */
export function eventWithoutHidden(event: PartyEvent, isHidden: IsHidden): PartyEvent | undefined {
  const party = withoutHidden(event.party, OUTSIDER);
  const isAllVisible = party === event.party && withVisiblePayload(event, isHidden) === event;
  if (isAllVisible && event.type !== 'party.member-hidden') return event;

  // The party begins with its first visible member, and ends with its last.
  const seen = visibleChange(event, party, isHidden);
  if (seen?.type === 'party.joined' && party.members.length === 1) return { type: 'party.created', payload: {}, party };
  if (!seen || exists(party) || seen.type === 'party.disbanded') return seen;
  const formerMembers =
    seen.type === 'party.left' || seen.type === 'party.kicked'
      ? [{ id: seen.payload.playerId, name: seen.payload.playerName }]
      : seen.type === 'party.members-changed'
        ? seen.payload.players
        : [];
  const leaderId = formerMembers.at(-1)?.id;
  const payload = { formerMembers, reason: 'last-member-left' } as const;
  return leaderId ? { type: 'party.disbanded', payload, party: { ...party, leaderId } } : undefined;
}
