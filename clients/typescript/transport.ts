import delay from 'delay';
import pRetry from 'p-retry';
import { errorOf, isPassing, pauseAskedFor, TransportError } from './errors.ts';
import type { TokenSource } from './tokens.ts';

export interface ClientOptions {
  /** The service's base URL. A function is called before each attempt, and so can spread attempts over replicas. */
  readonly url: string | (() => string);
  /** An API key, or a source of tokens. `quelea dev` needs neither. */
  readonly token?: string | TokenSource;
  /** How long one attempt may take. 3 s by default. */
  readonly timeoutMs?: number;
  /** How long to retry during an outage. The default, 15 s, outlasts a crashed replica's lock on an Idempotency-Key. */
  readonly retryForMs?: number;
  readonly onRetry?: (error: unknown) => void;
}

/** Makes one attempt, and throws on any error status. After a 401 it renews the token and resends, once. */
export async function attempt({ url, token }: ClientOptions, path: string, init: RequestInit): Promise<Response> {
  const send = (bearer: string | undefined) => {
    const headers = new Headers(init.headers);
    if (bearer) headers.set('authorization', `Bearer ${bearer}`);
    const address = new URL(`${(typeof url === 'string' ? url : url()).replace(/\/+$/, '')}${path}`);
    return fetch(address, { ...init, headers }).catch((cause) => {
      throw new TransportError(`No answer from ${address.origin}`, undefined, { cause });
    });
  };

  const bearer = typeof token === 'function' ? await token() : token;
  let response = await send(bearer);
  const renewed = response.status === 401 && typeof token === 'function' ? await token(bearer) : bearer;
  if (renewed !== bearer) {
    await response.body?.cancel();
    response = await send(renewed);
  }
  if (response.status >= 400) throw await errorOf(response);
  return response;
}

/** Sends a request, and retries transient failures. A POST keeps one Idempotency-Key, so it runs at most once. */
export async function persist(options: ClientOptions, request: Request): Promise<Response> {
  const { timeoutMs = 3000, retryForMs = 15_000, onRetry } = options;
  const { pathname, search } = new URL(request.url);
  const headers = new Headers(request.headers);
  if (request.method === 'POST' && !headers.has('idempotency-key')) headers.set('idempotency-key', crypto.randomUUID());
  const body = (await request.text()) || undefined;

  const once = async () => {
    const response = await attempt(options, pathname + search, {
      method: request.method,
      headers,
      body,
      signal: AbortSignal.timeout(timeoutMs),
    });
    // Read the body here, so that a response that breaks off half way is retried too.
    const text = await response.text().catch((cause) => {
      throw new TransportError('The answer broke off', undefined, { cause });
    });
    return new Response(text || null, response);
  };
  const giveUpAt = performance.now() + retryForMs;
  return pRetry(once, {
    retries: Number.POSITIVE_INFINITY,
    maxRetryTime: retryForMs,
    minTimeout: 25,
    maxTimeout: 1000,
    randomize: true,
    signal: request.signal,
    shouldRetry: ({ error }) => isPassing(error),
    async onFailedAttempt({ error }) {
      if (!isPassing(error)) return;
      onRetry?.(error);
      await delay(Math.min(pauseAskedFor(error), giveUpAt - performance.now()), { signal: request.signal });
    },
  });
}
