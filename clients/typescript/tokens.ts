import { TransportError } from './errors.ts';

/** Returns a bearer token. `rejected` is a token that the service has just refused, and must not be returned again. */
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

/** Fetches tokens from an OpenID provider by OAuth's client credentials flow, and caches each until near expiry. */
export function clientCredentials(credentials: ClientCredentials): TokenSource {
  let current: Token | undefined;
  let pending: Promise<Token> | undefined;
  return async (rejected) => {
    if (current && current.value !== rejected && Date.now() < current.renewAt) return current.value;
    pending ??= fetchToken(credentials).finally(() => {
      pending = undefined;
    });
    current = await pending;
    return current.value;
  };
}
