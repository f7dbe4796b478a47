// What the log says about an event: the event itself, and a notice of whom it concerns and where they are.
import { ENTRY_FIELDS } from '../../infra/event-log.ts';
import { currentTraceparent } from '../../infra/telemetry/tracing.ts';
import type { Command } from '../../machines/party/commands.ts';
import { condense } from '../../machines/party/condense.ts';
import type { Decision } from '../../machines/party/decision.ts';
import { audienceOf, EVENTS, type PartyEvent } from '../../machines/party/events.ts';
import { outwardEvent } from '../../machines/party/hidden.ts';
import type { Member, Party } from '../../machines/party/schema.ts';
import type { PlayerEvent } from '../../machines/player/events.ts';
import type { Session } from '../../machines/player/schema.ts';
import { ifReadable, lazily } from './formats.ts';
import { Reader } from './reader.ts';
import { eventView, iso } from './views.ts';

export interface Origin {
  /** Absent for what a deadline brought. */
  readonly cause?: Command['type'];
  /** The player who hears of this in the answer to their own command. */
  readonly answeredId?: string;
}

export interface Addressee extends Pick<Session, 'proxyId' | 'locale' | 'permissions'> {
  readonly id: string;
}

export interface Notice extends Origin {
  /** Those of the event's audience who are online. The replica that holds their proxy's stream words it. */
  readonly audience: Addressee[];
}

/** The parties of one commit, as they were stored and as they are to be. */
type Changed = readonly { readonly before: Party; readonly decision: Decision }[];

/** One event of a commit. */
interface Telling {
  readonly event: PartyEvent;
  readonly origin: Origin | undefined;
  readonly now: number;
  /** Of those who are members, or were before the commit. */
  readonly seatFor: (playerId: string) => Member | undefined;
}

const seatsById = ({ members }: Party) => new Map(members.map((seat) => [seat.id, seat]));

const tellingsOf = (parties: Changed, origins: ReadonlyMap<PartyEvent, Origin>): Telling[] =>
  parties.flatMap(({ before, decision: { events, now } }) => {
    const seatsBefore = lazily(() => seatsById(before));
    return condense(events).map(([event, original]) => {
      const seats = seatsById(event.party);
      return { event, origin: origins.get(original), now, seatFor: (id) => seats.get(id) ?? seatsBefore().get(id) };
    });
  });

const addressee = (id: string, { proxyId, locale, permissions }: Session): Addressee => ({
  id,
  proxyId,
  locale,
  permissions,
});

/** Finds where each player of an audience is, whether they hold the party's invite, and whether they are hidden. */
async function findAudience(reader: Reader, tellings: readonly Telling[]) {
  const outsiders = tellings.flatMap(({ event, seatFor }) =>
    audienceOf(event).filter((id) => !reader.hasPlayer(id) && !seatFor(id)),
  );
  // A reader of its own, so that the commit does not depend on those who are only told.
  const others = new Reader(reader.store);
  if (outsiders.length > 0) await others.load({ players: [...new Set(outsiders)] });
  const playerOf = (id: string) => {
    const source = reader.hasPlayer(id) ? reader : others;
    return source.hasPlayer(id) ? ifReadable(() => source.player(id)) : undefined;
  };

  return {
    addresseesOf: ({ event, seatFor }: Telling): Addressee[] =>
      audienceOf(event, (id) => playerOf(id)?.invitedTo.includes(event.party.id) === true).flatMap((id) => {
        const seat = seatFor(id);
        const session = seat ? seat.session : playerOf(id)?.presence;
        return session ? addressee(id, session) : [];
      }),
    outwardOf: ({ event, seatFor }: Telling) =>
      outwardEvent(event, (id) => (seatFor(id) ?? playerOf(id)?.presence)?.hidden === true),
  };
}

export function playerEntry(
  playerId: string,
  session: Session,
  event: PlayerEvent,
  now: number,
  origin: Origin,
): string[] {
  const notice: Notice = { ...origin, audience: [addressee(playerId, session)] };
  const json = JSON.stringify({ ...event, occurredAt: iso(now) });
  return [ENTRY_FIELDS.privateEvent, json, 'type', event.type, 'notice', JSON.stringify(notice)];
}

export async function entriesOf(
  reader: Reader,
  parties: Changed,
  origins: ReadonlyMap<PartyEvent, Origin>,
): Promise<string[][]> {
  const tellings = tellingsOf(parties, origins);
  const { addresseesOf, outwardOf } = await findAudience(reader, tellings);
  const traceparent = currentTraceparent();
  return tellings.flatMap((telling) => {
    const { event, origin, now } = telling;
    const notice: Notice = { ...origin, audience: addresseesOf(telling) };
    const isPublic = EVENTS[event.type].visibility === 'public';
    if (!isPublic && notice.audience.length === 0) return [];
    // A private event names whom it is about by itself, and a big party's members would be most of it.
    const view = eventView(isPublic ? event : { ...event, party: { ...event.party, members: [] } }, now, traceparent);
    const field = isPublic ? ENTRY_FIELDS.publicEvent : ENTRY_FIELDS.privateEvent;
    const entry = [field, JSON.stringify(view), 'type', event.type, 'notice', JSON.stringify(notice)];
    if (traceparent) entry.push('traceparent', traceparent);
    const outward = isPublic ? outwardOf(telling) : event;
    if (outward !== event)
      entry.push(ENTRY_FIELDS.outwardEvent, outward ? JSON.stringify(eventView(outward, now, traceparent)) : '');
    return [entry];
  });
}
