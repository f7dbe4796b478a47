import { hash } from 'node:crypto';
import { errors, type JWTPayload, jwtVerify } from 'jose';
import { LRUCache } from 'lru-cache';
import type { Logger } from '../logger.ts';
import type { Settings } from '../settings/table.ts';
import { isUuid } from '../uuid.ts';
import { PROVIDERS } from './providers.ts';
import { type Scope, UNLISTED_SCOPES, withIncluded } from './scopes.ts';
import { SigningKeys } from './signing-keys.ts';

const CLIENT_ROLE = 'Quelea.Client';

/** How long a verified token is cached, so that its signature is not checked on every request. */
const TOKEN_CACHE_MS = 60_000;

export interface Client {
  /** Idempotency keys are scoped to this. */
  readonly id: string;
  readonly scopes: ReadonlySet<Scope>;
  /** When the client's token expires, in milliseconds since the epoch. */
  readonly expiresAt?: number;
}

export interface Denial {
  readonly refused: 'unauthorized' | 'forbidden';
  /** Names the check that failed, and repeats nothing of the token. */
  readonly detail: string;
}

// Secrets are looked up by their digest, so that the timing of a lookup reveals nothing about a secret.
const digest = (secret: string) => hash('sha256', secret, 'base64');

/** Entra writes GUIDs in lower case, whichever way the operator typed them. */
const asIssued = (value: string) => (isUuid(value) ? value.toLowerCase() : value);

/** Says which client a bearer token stands for: an API key, or an access token from the issuer. */
export class Authenticator {
  readonly #apiKeys: Map<string, Client>;
  readonly #signingKeys: SigningKeys | undefined;
  readonly #verifiedTokens = new LRUCache<string, Client>({ max: 1000, ttl: TOKEN_CACHE_MS });

  constructor(
    private readonly settings: Settings,
    logger: Logger,
  ) {
    this.#apiKeys = new Map(settings.apiKeys?.map(({ name, secret }) => [digest(secret), this.#client('key', name)]));
    this.#signingKeys = settings.jwksUrl ? new SigningKeys(settings.jwksUrl, logger) : undefined;
  }

  async identify(token: string): Promise<Client | Denial> {
    // Tokens are long, and a digest of each would cost 1% of a request. A Map compares only texts with the same seeded hash.
    const known = this.#verifiedTokens.get(token) ?? this.#apiKeys.get(digest(token));
    if (known && Date.now() < (known.expiresAt ?? Number.POSITIVE_INFINITY)) return known;

    const verdict = await this.#verify(token);
    if ('id' in verdict) this.#verifiedTokens.set(token, verdict);
    return verdict;
  }

  close(): void {
    this.#signingKeys?.close();
  }

  #client(kind: 'key' | 'token', name: string): Client {
    const listed = this.settings.clientScopes?.get(name.toLowerCase());
    return { id: `${kind}:${name}`, scopes: listed ? withIncluded(listed) : UNLISTED_SCOPES };
  }

  async #verify(token: string): Promise<Client | Denial> {
    if (!this.#signingKeys) return { refused: 'unauthorized', detail: 'The bearer token is not one of the API keys.' };
    const { issuer, audience, clockSkewMs } = this.settings;
    try {
      const { payload } = await jwtVerify(token, this.#signingKeys.find, {
        algorithms: ['RS256'],
        issuer,
        audience: [audience, asIssued(audience)],
        requiredClaims: ['exp'],
        clockTolerance: clockSkewMs / 1000,
      });
      return this.#checkClaims(payload);
    } catch (error) {
      if (!(error instanceof errors.JOSEError)) throw error;
      const fault = 'claim' in error ? `its "${error.claim}" claim does not pass` : error.code;
      return { refused: 'unauthorized', detail: `The bearer token is not valid: ${fault}.` };
    }
  }

  #checkClaims(claims: JWTPayload): Client | Denial {
    const { tenantId, audience } = this.settings;
    if (tenantId && asIssued(String(claims.tid)) !== asIssued(tenantId)) {
      return { refused: 'unauthorized', detail: 'The bearer token is not valid: its "tid" claim does not pass.' };
    }
    const provider = PROVIDERS[this.settings.provider];
    const forbidden = (fault: string): Denial => ({
      refused: 'forbidden',
      detail: `The token ${fault}. QUELEA_AUTH_PROVIDER is ${this.settings.provider}.`,
    });
    const mark = provider.personMark(claims);
    if (mark) return forbidden(`is taken for a person's, since ${mark}`);
    if (!provider.roles(claims, audience).includes(CLIENT_ROLE))
      return forbidden(`lacks the role ${CLIENT_ROLE} in its "${provider.roleClaim}" claim`);
    return { ...this.#client('token', String(provider.clientId(claims) ?? '')), expiresAt: (claims.exp ?? 0) * 1000 };
  }
}
