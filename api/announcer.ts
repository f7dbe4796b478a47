import { randomUUID } from 'node:crypto';
import type { Meter } from '@opentelemetry/api';
import type { CommandPath } from '../actors/dispatch/dispatcher.ts';
import { json, Relay, redisTransport, topic } from '../clients/relay/index.ts';
import type { Logger } from '../infra/logger.ts';
import type { Settings } from '../infra/settings/settings.ts';
import { currentTraceparent } from '../infra/telemetry/tracing.ts';
import type { FactType } from '../machines/party/decision.ts';

const OPERATIONS: Partial<Record<FactType, string>> = {
  'party.created': 'PARTY_CREATED',
  'party.joined': 'MEMBER_JOINED',
  'party.left': 'MEMBER_LEFT',
  'party.kicked': 'MEMBER_KICKED',
  'party.leader-changed': 'LEADER_CHANGED',
  'party.visibility-changed': 'VISIBILITY_CHANGED',
  'party.disbanded': 'PARTY_DISBANDED',
};

const PARTY_UPDATED = topic(
  'party:updated',
  json<{ partyId: string; operation: string; playerId: string; version: number }>(),
);

/** Tells the game servers of each change that this replica commits. No command waits for that, or fails by it. */
export function startAnnouncer(
  path: CommandPath,
  settings: Settings,
  logger: Logger,
  meter: Meter | undefined,
): Relay | undefined {
  const { relayNamespace: namespace, relayUri, redisUri } = settings;
  if (!namespace) return undefined;
  const transport = redisTransport({ uri: relayUri ?? redisUri });
  const relay = new Relay({ nodeId: `quelea-${randomUUID().slice(0, 13)}`, namespace, transport, logger, meter });

  if (!relayUri) path.store.connection.on('reconnected', () => relay.reconnect());

  path.on('committed', ({ facts }) => {
    const traceparent = currentTraceparent();
    for (const { type, payload, party } of facts) {
      const operation = OPERATIONS[type];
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
