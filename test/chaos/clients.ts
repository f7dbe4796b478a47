// Clients that do what the protocol asks of them, and nothing cleverer: repeat with the same key, resume by position.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { EventSourceParserStream } from 'eventsource-parser/stream';

const GIVE_UP_MS = 60_000;

/**
 * Keeps to one replica for a while, as a pooled connection does, and repeats a request on others until it is settled.
 * A request that is not settled by `giveUpAt` has no answer.
 */
export function persistentClient(anyUrl, headers, timeoutMs, tally, gateway) {
  let url;
  let requests = 0;
  return async (method, path, body, { giveUpAt = Number.POSITIVE_INFINITY } = {}) => {
    if (requests++ % 50 === 0) url = anyUrl();
    const options = {
      method,
      headers: {
        ...headers,
        'content-type': 'application/json',
        ...(method === 'POST' && { 'idempotency-key': randomUUID() }),
      },
      body: body && JSON.stringify(body),
    };
    let last;
    for (const started = Date.now(); Date.now() - started < GIVE_UP_MS; tally.retries++) {
      await gateway();
      if (Date.now() >= giveUpAt) return undefined;
      // On a busy machine, a client that stayed impatient would give up each time just before its turn.
      const signal = AbortSignal.timeout(Math.max(timeoutMs, Math.round((Date.now() - started) / 5)));
      try {
        const response = await fetch(url + path, { ...options, signal });
        const text = await response.text();
        const answer = { ok: response.ok, status: response.status, body: text ? JSON.parse(text) : undefined };
        if (answer.status !== 503 && answer.body?.code !== 'request-in-progress') return answer;
        last = answer.body?.detail;
      } catch {
        // The replica is dead or frozen: try another.
      }
      url = anyUrl();
      await sleep(last ? 100 : 20);
    }
    throw new Error(`${method} ${path} got no answer for ${GIVE_UP_MS} ms (${last})`);
  };
}

/** Listens until `signal`, resuming on any replica whenever the stream ends or goes silent. */
export async function listen(anyUrl, path, headers, signal, onMessage, onOpen) {
  let position;
  while (!signal.aborted) {
    const silence = new AbortController();
    const watchdog = setTimeout(() => silence.abort(), 2000);
    try {
      const response = await fetch(anyUrl() + path, {
        headers: { ...headers, ...(position && { 'last-event-id': position }) },
        signal: AbortSignal.any([signal, silence.signal]),
      });
      if (!response.ok) throw new Error(await response.text());
      onOpen();
      const parser = new EventSourceParserStream({ onComment: () => watchdog.refresh() });
      for await (const message of response.body.pipeThrough(new TextDecoderStream()).pipeThrough(parser)) {
        watchdog.refresh();
        position = message.id;
        onMessage(message);
      }
    } catch {
      await sleep(20);
    } finally {
      clearTimeout(watchdog);
    }
  }
}
