// What the log says about an event: the event itself, and a notice of whom it concerns and where they are.
import { ENTRY_FIELDS } from '../../infra/event-log.ts';
import { currentTraceparent } from '../../infra/telemetry/tracing.ts';
import type { Command } from '../../machines/party/commands.ts';
import { audienceOf, EVENTS, type PartyEvent } from '../../machines/party/events.ts';
import type { Session } from '../../machines/player/schema.ts';
import { eventView } from './views.ts';

export interface Origin {
  /** Absent for what a deadline brought. */
  readonly cause?: Command['type'];
  /** The player who hears of this in the answer to their own command. */
  readonly answeredId?: string;
}

export interface Addressee extends Omit<Session, 'server'> {
  readonly id: string;
}

export interface Notice extends Origin {
  /** Those of the event's audience who are online. The replica that holds their proxy's stream words it. */
  readonly audience: Addressee[];
}

export function entryOf(
  event: PartyEvent,
  now: number,
  origin: Origin | undefined,
  sessionOf: (playerId: string) => Session | undefined,
): string[] {
  const audience: Addressee[] = [];
  for (const id of new Set(audienceOf(event))) {
    const session = sessionOf(id);
    if (session)
      audience.push({ id, proxyId: session.proxyId, locale: session.locale, permissions: session.permissions });
  }
  const traceparent = currentTraceparent();
  const json = JSON.stringify(eventView(event, now, traceparent));
  const notice = JSON.stringify({ cause: origin?.cause, answeredId: origin?.answeredId, audience } satisfies Notice);
  const field = EVENTS[event.type].visibility === 'public' ? ENTRY_FIELDS.publicEvent : ENTRY_FIELDS.privateEvent;
  return [field, json, 'type', event.type, 'notice', notice, ...(traceparent ? ['traceparent', traceparent] : [])];
}
