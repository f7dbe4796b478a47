import { randomUUID } from 'node:crypto';
import type { Meter } from '@opentelemetry/api';
import type { Dispatcher } from '../actors/dispatch/dispatcher.ts';
import { PARTY } from '../actors/kinds/party.ts';
import { json, Relay, redisTransport, topic } from '../clients/relay/index.ts';
import type { Logger } from '../infra/logger.ts';
import type { Settings } from '../infra/settings/table.ts';
import type { StoreConnection } from '../infra/store/connection.ts';
import { currentTraceparent } from '../infra/telemetry/tracing.ts';
import { EVENTS } from '../machines/party/events.ts';

const PARTY_UPDATED = topic(
  'party:updated',
  json<{ partyId: string; operation: string; playerId: string; version: number }>(),
);

/** Tells game servers of each change that this replica commits. An announcement never delays or fails a command. */
export function startAnnouncer(
  connection: StoreConnection,
  dispatcher: Dispatcher,
  settings: Settings,
  logger: Logger,
  meter: Meter | undefined,
): Relay | undefined {
  const { relayNamespace: namespace, relayUri, redisUri } = settings;
  if (!namespace) return undefined;
  const transport = redisTransport({ uri: relayUri ?? redisUri });
  const relay = new Relay({ nodeId: `quelea-${randomUUID().slice(0, 13)}`, namespace, transport, logger, meter });

  if (!relayUri) connection.on('reconnected', () => relay.reconnect());

  dispatcher.on('committed', (tx) => {
    const traceparent = currentTraceparent();
    for (const { type, payload, party } of tx.changesOf(PARTY).flatMap(({ events }) => events)) {
      const operation = EVENTS[type].relay;
      if (!operation) continue;
      const playerId = 'playerId' in payload ? payload.playerId : party.leaderId;
      relay
        .publish(
          PARTY_UPDATED,
          'broadcast',
          { partyId: party.id, operation, playerId, version: party.version },
          { headers: traceparent ? { traceparent } : {} },
        )
        .catch((err) => logger.debug({ err, partyId: party.id }, 'A change was not announced'));
    }
  });
  return relay;
}
