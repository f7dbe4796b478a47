import type { RelayMetrics } from './metrics.ts';
import type { Role } from './names.ts';
import type { Topic } from './topic.ts';

export interface RelayStatus {
  /** Whether the node can both publish and receive. */
  connected: boolean;
  nodeId: string;
  subscriptions: number;
  /** Deliveries that wait for a handler. */
  queued: number;
  busyHandlers: number;
}

export interface TopicSubscriptions {
  topic: string;
  contentType: string;
  handlers: number;
}

export interface RelayDiagnostics extends RelayStatus {
  role: Role | null;
  namespace: string;
  channels: string[];
  /** The transport's address, without credentials. */
  endpoint: string;
  /** Why the node is not connected, once that is known. */
  problem: string | null;
  metrics: RelayMetrics;
}

/** One row for each topic and content type. */
export function tally(subscribed: Topic<unknown>[]): TopicSubscriptions[] {
  const rows = new Map<string, TopicSubscriptions>();
  for (const { name, codec } of subscribed) {
    const key = `${name} ${codec.contentType}`;
    rows.set(key, { topic: name, contentType: codec.contentType, handlers: (rows.get(key)?.handlers ?? 0) + 1 });
  }
  return [...rows.values()];
}
