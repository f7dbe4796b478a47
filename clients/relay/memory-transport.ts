import { setImmediate } from 'node:timers';
import { RelayError } from './errors.ts';
import type { LinkListener, Transport } from './transport.ts';

const OUTAGE = 'The in-memory transport is cut';

export interface MemoryTransport extends Transport {
  /** Starts an outage for every node. */
  cut(): void;
  /** Ends it. */
  mend(): void;
}

interface Member {
  channels: readonly string[];
  listener: LinkListener;
  timesSubscribed: number;
}

/** A network inside the process, for tests. Nodes that are given the same one hear each other. */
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
          // A turn of the event loop, as over a network. Without it a burst would fill the queue before a handler ran.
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
