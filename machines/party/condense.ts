// Each event lists all members and goes to all members, so a thousand who drop out together would make a million lines.
import { EVENTS, type MemberChange, type PartyEvent } from './events.ts';

/** A run is condensed if its events times the party's members exceed this. A party of 100 never gets there. */
const MOST_TOLD_APART = 10_000;

const CHANGES = {
  'party.left': 'left',
  'party.kicked': 'kicked',
  'party.member-away': 'away',
  'party.member-returned': 'returned',
} as const satisfies Partial<Record<PartyEvent['type'], MemberChange>>;

type OfOneMember = Extract<PartyEvent, { type: keyof typeof CHANGES }>;

const isOfOneMember = (event: PartyEvent): event is OfOneMember => event.type in CHANGES;

/** A run is a series of such events of one type, with no other public event between them. */
function runsIn(events: readonly PartyEvent[]): OfOneMember[][] {
  const runs: OfOneMember[][] = [];
  let previous: PartyEvent | undefined;
  for (const event of events.filter(({ type }) => EVENTS[type].visibility === 'public')) {
    if (isOfOneMember(event) && event.type === previous?.type) runs.at(-1)?.push(event);
    else if (isOfOneMember(event)) runs.push([event]);
    previous = event;
  }
  return runs;
}

/** Replaces each long run by one event, which takes the place of the run's last. */
export function condense<Event extends PartyEvent>(events: readonly Event[]): Event[] {
  const replacements = new Map<PartyEvent, object | undefined>();
  for (const run of runsIn(events)) {
    const [first, last] = [run[0], run.at(-1)] as [OfOneMember, OfOneMember];
    if (run.length * first.party.members.length <= MOST_TOLD_APART) continue;
    const players = run.map(({ payload }) => ({ id: payload.playerId, name: payload.playerName }));
    for (const event of run) replacements.set(event, undefined);
    const payload = { change: CHANGES[last.type], players };
    replacements.set(last, { ...last, type: 'party.members-changed', payload });
  }
  return events.flatMap((event) => (replacements.has(event) ? (replacements.get(event) ?? []) : event) as Event);
}
