import delay from 'delay';
import { createParser, type EventSourceMessage } from 'eventsource-parser';
import { isPassing, pauseAskedFor, TransportError } from './errors.ts';
import { attempt, type ClientOptions } from './transport.ts';

export interface StreamOptions {
  /** Ends the iteration. So does leaving the loop. */
  readonly signal?: AbortSignal;
  /** Awaited on each connection, before its first message. This is where a proxy sends its snapshot. */
  readonly onOpen?: () => unknown;
  /** The client reconnects if nothing arrives for this long, not even a keep-alive. 45 s by default. */
  readonly silenceMs?: number;
}

/** Missed messages cannot be replayed. Live messages follow; reload any party state that you have cached. */
export interface StreamReset {
  readonly type: 'stream.reset';
}

/** Yields the SSE messages of one connection, including those that have only an id (a position in the log). */
export async function* messagesOf(body: ReadableStream<Uint8Array>, watch: <T>(waiting: Promise<T>) => Promise<T>) {
  const messages: EventSourceMessage[] = [];
  const parser = createParser({ onEvent: (message) => messages.push(message) });
  const reader = body.getReader();
  const decoder = new TextDecoder();
  let isAtLineStart = true;
  for (;;) {
    const { done, value } = await watch(reader.read()).catch((cause) => {
      throw new TransportError('The stream broke off', undefined, { cause });
    });
    if (done) return;
    for (const piece of decoder.decode(value, { stream: true }).split(/(?<=\n)/)) {
      // The parser drops a block that has an id but no data, so each block gets a line of blank data.
      parser.feed(isAtLineStart && piece === '\n' ? 'data:  \n\n' : piece);
      isAtLineStart = piece.endsWith('\n');
    }
    yield* messages.splice(0);
  }
}

/** Follows a stream, reconnecting to any replica. Throws only errors that a retry cannot fix, such as a 403. */
export async function* follow<Message>(
  client: ClientOptions,
  path: string,
  options: StreamOptions,
): AsyncGenerator<Message | StreamReset> {
  const { signal, onOpen, silenceMs = 45_000 } = options;
  let position: string | undefined;
  for (let failures = 0; !signal?.aborted; failures++) {
    let askedMs = 0;
    const connection = new AbortController();
    const hangUp = () => connection.abort();
    // The timeout runs only while we wait for the network, not while the caller handles a message.
    const watch = <T>(waiting: Promise<T>, ms = silenceMs) => {
      const watchdog = setTimeout(hangUp, ms);
      return waiting.finally(() => clearTimeout(watchdog));
    };
    signal?.addEventListener('abort', hangUp);
    try {
      const init = { headers: position ? { 'last-event-id': position } : undefined, signal: connection.signal };
      const { body } = await watch(attempt(client, path, init), client.timeoutMs ?? 3000);
      if (!body) continue;
      let isOpening = true;
      for await (const { id, event, data } of messagesOf(body, watch)) {
        // Save the opening position first, so that a reconnect replays the events that happen during `onOpen`.
        if (!event) position = id ?? position;
        if (isOpening) await onOpen?.();
        [isOpening, failures, position] = [false, 0, id ?? position];
        if (event) yield { ...JSON.parse(data), type: event };
      }
    } catch (error) {
      if (!isPassing(error)) throw error;
      askedMs = pauseAskedFor(error);
      if (!signal?.aborted) client.onRetry?.(error);
    } finally {
      signal?.removeEventListener('abort', hangUp);
      hangUp();
    }
    await delay(askedMs + Math.min(50 * 2 ** failures, 5000) * (0.5 + Math.random() / 2), { signal }).catch(() => {});
  }
}
