import { setImmediate } from 'node:timers';
import { RelayError } from './errors.ts';
import type { LinkListener, Transport } from './transport.ts';

const OUTAGE = 'The in-memory transport is cut';

export interface MemoryTransport extends Transport {
  /** Starts an outage for every node. */
  cut(): void;
  /** Ends the outage. */
  mend(): void;
}

interface Member {
  channels: readonly string[];
  listener: LinkListener;
  timesSubscribed: number;
}

/** An in-process transport for tests. Nodes that share one instance receive each other's messages. */
export function memoryTransport(): MemoryTransport {
  const members = new Set<Member>();
  let isUp = true;

  function become(up: boolean) {
    if (up === isUp) return;
    isUp = up;
    for (const member of members) {
      if (up) member.timesSubscribed++;
      member.listener.changed();
    }
  }

  return {
    cut: () => become(false),
    mend: () => become(true),
    open(channels, listener) {
      const member = { channels, listener, timesSubscribed: isUp ? 1 : 0 };
      members.add(member);
      const isConnected = () => isUp && members.has(member);
      return {
        endpoint: 'memory',
        state: () => ({
          publisherConnected: isConnected(),
          subscriberConnected: isConnected(),
          reconnects: Math.max(0, member.timesSubscribed - 1),
          problem: isUp ? undefined : OUTAGE,
        }),
        async publish(channel, data) {
          if (!isConnected()) throw new RelayError('unavailable', `${OUTAGE}.`);
          // Yield to the event loop, as a network would. Otherwise a burst would fill the queue before a handler ran.
          await new Promise((resolve) => setImmediate(resolve));
          for (const other of members) {
            if (other.channels.includes(channel)) other.listener.received(channel, Buffer.from(data));
          }
        },
        close: async () => void members.delete(member),
      };
    },
  };
}
