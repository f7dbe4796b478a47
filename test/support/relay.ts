import { randomUUID } from 'node:crypto';
import { pino } from 'pino';
import { expect, onTestFinished } from 'vitest';
import { Relay, topic, utf8 } from '../../clients/relay/index.ts';

export const NOTICE = topic('chat:notice', utf8());

/** A namespace of one test's own on `transport`. Its nodes log to `logs` through pino, and close with the test. */
export function networkOn(transport) {
  const namespace = randomUUID();
  const logs = [];
  const logger = pino({ base: null, timestamp: false }, { write: (line) => logs.push(JSON.parse(line)) });

  function start(nodeId, options = {}) {
    const relay = new Relay({ nodeId, namespace, transport, logger, ...options });
    onTestFinished(() => relay.close());
    return relay;
  }
  return {
    namespace,
    logs,
    start,
    async join(nodeId, options) {
      const relay = start(nodeId, options);
      await relay.ready();
      return relay;
    },
    /** Gives a function that puts any bytes on a channel, as another program might. */
    async stranger() {
      const link = transport.open([`${namespace}:stranger`], { received() {}, changed() {} });
      onTestFinished(() => link.close());
      await expect.poll(() => link.state().publisherConnected).toBe(true);
      return (data, destination = 'broadcast') => link.publish(`relay:${namespace}:${destination}`, data);
    },
  };
}

/** The payloads that `relay` gets on a topic from now on. */
export function inbox(relay, subject = NOTICE) {
  const payloads = [];
  relay.subscribe(subject, ({ payload }) => payloads.push(payload));
  return payloads;
}

/** A valid broadcast of "hello" on NOTICE, but for `changes`. */
export function envelope(changes = {}) {
  return JSON.stringify({
    schema: 1,
    id: randomUUID(),
    topic: NOTICE.name,
    origin: 'lobby-1',
    destination: 'broadcast',
    createdAt: new Date().toISOString(),
    contentType: NOTICE.codec.contentType,
    correlationId: null,
    headers: {},
    payload: btoa('hello'),
    ...changes,
  });
}

/** A promise for a handler to wait on until the test opens it. */
export function gate() {
  let open;
  const opened = new Promise((resolve) => {
    open = resolve;
  });
  return { open, opened };
}
