import { TransportError } from './errors.ts';

/** Returns a bearer token. `rejected` is a token that the service has just refused. Returning it again ends the request. */
export type TokenSource = (rejected?: string) => string | Promise<string>;

export interface ClientCredentials {
  readonly tokenUrl: string;
  readonly clientId: string;
  readonly clientSecret: string;
  /** Entra and Okta need this. */
  readonly scope?: string;
  /** Auth0 needs this: the API's identifier. */
  readonly audience?: string;
}

const FIRST_PAUSE_MS = 4000;
const LONGEST_PAUSE_MS = 3_600_000;

interface Token {
  readonly value: string;
  readonly renewAt: number;
}

async function fetchToken({ tokenUrl, clientId, clientSecret, scope, audience }: ClientCredentials): Promise<Token> {
  const form = {
    grant_type: 'client_credentials',
    client_id: clientId,
    client_secret: clientSecret,
    ...(scope && { scope }),
    ...(audience && { audience }),
  };
  const response = await fetch(tokenUrl, {
    method: 'POST',
    body: new URLSearchParams(form),
    signal: AbortSignal.timeout(10_000),
  }).catch((cause) => {
    throw new TransportError('The token issuer is out of reach', undefined, { cause });
  });
  const body = (await response.json().catch(() => ({}))) as {
    access_token?: string;
    expires_in?: number;
    error?: string;
  };
  if (!body.access_token)
    throw new TransportError(
      `The token issuer answered ${response.status} (${body.error ?? 'no token'})`,
      response.status,
    );
  return { value: body.access_token, renewAt: Date.now() + (body.expires_in ?? 300) * 1000 * 0.8 };
}

/**
 * Fetches tokens from an OpenID provider by OAuth's client credentials flow, and caches each until near expiry. If the
 * service rejects a fresh token too, more are unlikely to help, and providers ration them. So that token is kept for a
 * pause that doubles, up to an hour. The pauses start over after two hours without a rejection.
 */
export function clientCredentials(credentials: ClientCredentials): TokenSource {
  let current: Token | undefined;
  let pending: Promise<Token> | undefined;
  let [discardedAt, pauseMs] = [Number.NEGATIVE_INFINITY, 0];
  return async (rejected) => {
    const sinceMs = Date.now() - discardedAt;
    if (current && current.value === rejected && sinceMs >= pauseMs) {
      pauseMs = sinceMs > 2 * LONGEST_PAUSE_MS ? FIRST_PAUSE_MS : Math.min(2 * pauseMs, LONGEST_PAUSE_MS);
      [current, discardedAt] = [undefined, Date.now()];
    }
    if (current && Date.now() < current.renewAt) return current.value;
    pending ??= fetchToken(credentials).finally(() => {
      pending = undefined;
    });
    current = await pending;
    return current.value;
  };
}
