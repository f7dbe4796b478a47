// What the log says about an event: the event itself, and a notice of whom it concerns and where those players are.
import { ENTRY_FIELDS } from '../../infra/store/ops.ts';
import { currentTraceparent } from '../../infra/telemetry/tracing.ts';
import { eventWithoutHidden, idsNamedIn } from '../../machines/hiding/events.ts';
import { countsAsHidden } from '../../machines/hiding/viewer.ts';
import { condense } from '../../machines/party/condense.ts';
import { audienceOf, EVENTS, type PartyEvent } from '../../machines/party/events.ts';
import { exists, type Party } from '../../machines/party/schema.ts';
import type { PlayerEvent } from '../../machines/player/events.ts';
import type { Ended, Person, Session } from '../../machines/player/schema.ts';
import type { Caused } from './growth.ts';
import type { Change, LogEntry } from './kind.ts';
import { eventView, iso } from './views.ts';

export interface Addressee extends Pick<Session, 'proxyId' | 'locale' | 'permissions'> {
  readonly id: string;
}

export type Notice = Caused<{
  /** The player who reads about this event in the answer to their own command. */
  readonly answeredId?: string;
  readonly by?: Person;
  /** The online players of the event's audience. The replica that holds their proxy's stream words the message. */
  readonly audience: Addressee[];
}>;

type Players = Map<string, { presence?: Session; ended?: Ended; invitedTo: readonly string[] }>;

function addressee(id: string, { proxyId, locale, permissions }: Session): Addressee {
  return { id, proxyId, locale, permissions };
}

/** Gives no entry if none of the players is online. */
export function playersEntry(
  players: readonly { id: string; presence?: Session }[],
  event: PlayerEvent,
  now: number,
  answeredId?: string,
): LogEntry[] {
  const audience = players.flatMap(({ id, presence }) => (presence ? addressee(id, presence) : []));
  if (audience.length === 0) return [];
  const notice: Notice = { answeredId, audience };
  const json = JSON.stringify({ type: event.type, payload: event.payload, occurredAt: iso(now) });
  return [[ENTRY_FIELDS.privateEvent, json, 'type', event.type, 'notice', JSON.stringify(notice)]];
}

const membersById = ({ members }: Party) => new Map(members.map((member) => [member.id, member]));

export async function partyEntries(
  changes: readonly Change<Party, Caused<PartyEvent>>[],
  findPlayers: (ids: string[]) => Promise<Players>,
  answeredId: string | undefined,
): Promise<LogEntry[]> {
  // A party that ends goes first, since its member may be joining the other party.
  const told = changes
    .filter(({ events }) => events.length > 0)
    .sort((a, b) => Number(exists(a.after)) - Number(exists(b.after)))
    .flatMap(({ before, events, now }) => {
      const formerMembers = membersById(before);
      return condense(events).map((event) => {
        const members = membersById(event.party);
        return {
          event,
          now,
          everybody: audienceOf(event),
          memberFor: (id: string) => members.get(id) ?? formerMembers.get(id),
        };
      });
    });
  if (told.length === 0) return [];
  const outsiders = told.flatMap(({ event, everybody, memberFor }) =>
    [...everybody, ...idsNamedIn(event)].filter((id) => !memberFor(id)),
  );
  const players: Players = outsiders.length > 0 ? await findPlayers([...new Set(outsiders)]) : new Map();
  const traceparent = currentTraceparent();

  return told.flatMap(({ event, now, everybody, memberFor }) => {
    const holdsInvite = (id: string) => players.get(id)?.invitedTo.includes(event.party.id) === true;
    const audience = (outsiders.length > 0 ? audienceOf(event, holdsInvite) : everybody).flatMap((id) => {
      const session = memberFor(id) ? memberFor(id)?.session : players.get(id)?.presence;
      return session ? addressee(id, session) : [];
    });
    const isPublic = EVENTS[event.type].visibility === 'public';
    if (!isPublic && audience.length === 0) return [];

    const notice: Notice = { cause: event.cause, by: event.by, answeredId: event.cause && answeredId, audience };
    const jsonOf = (shown: PartyEvent) => JSON.stringify(eventView(shown, now, traceparent));
    // A private event needs no list of members, which in a big party would be most of the entry.
    const json = jsonOf(isPublic ? event : { ...event, party: { ...event.party, members: [] } });
    const field = isPublic ? ENTRY_FIELDS.publicEvent : ENTRY_FIELDS.privateEvent;
    const entry = [field, json, 'type', event.type, 'notice', JSON.stringify(notice)];
    if (traceparent) entry.push('traceparent', traceparent);
    const isHidden = (id: string) =>
      memberFor(id) ? memberFor(id)?.hidden === true : countsAsHidden(players.get(id) ?? {});
    const visible = isPublic ? eventWithoutHidden(event, isHidden) : event;
    if (visible !== event) entry.push(ENTRY_FIELDS.withoutHidden, visible ? jsonOf(visible) : '');
    return [entry];
  });
}
