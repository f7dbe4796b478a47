// What the log says about a fact: the event for everybody, and a notice of whom it concerns and where they are.
import { currentTraceparent } from '../../infra/telemetry/tracing.ts';
import type { Command } from '../../machines/party/commands.ts';
import type { Fact } from '../../machines/party/decision.ts';
import type { Session } from '../../machines/party/schema.ts';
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
  /** Everybody who may have to be told and is online. The replica that holds their proxy's stream words it. */
  readonly audience: Addressee[];
}

function concerned({ type, payload, party }: Fact): string[] {
  switch (type) {
    case 'party.warp':
      return [];
    case 'follow.summoned':
      return payload.playerIds;
    case 'party.invited':
      return [payload.inviterId, payload.targetId];
    case 'party.join-requested':
    case 'party.join-request-answered':
      return [party.leaderId, payload.requesterId];
    case 'party.disbanded':
      return payload.formerMembers.map(({ id }) => id);
    default:
      return [...party.members.map(({ id }) => id), ...('playerId' in payload ? [payload.playerId] : [])];
  }
}

export function entryOf(
  fact: Fact,
  now: number,
  origin: Origin | undefined,
  sessionOf: (playerId: string) => Session | undefined,
): string[] {
  const audience: Addressee[] = [];
  for (const id of new Set(concerned(fact))) {
    const session = sessionOf(id);
    if (session)
      audience.push({ id, proxyId: session.proxyId, locale: session.locale, permissions: session.permissions });
  }
  const traceparent = currentTraceparent();
  const event = JSON.stringify(eventView(fact, now, traceparent));
  const notice = JSON.stringify({ cause: origin?.cause, answeredId: origin?.answeredId, audience } satisfies Notice);
  const kind = fact.type.startsWith('party.') ? 'event' : 'aside';
  return [kind, event, 'type', fact.type, 'notice', notice, ...(traceparent ? ['traceparent', traceparent] : [])];
}
