import { setTimeout as sleep } from 'node:timers/promises';
import { createRemoteJWKSet, errors, type JWTVerifyGetKey, type RemoteJWKSet } from 'jose';
import { Outage } from '../errors.ts';
import type { Logger } from '../logger.ts';

/** How often the keys are refetched, and so how long a key that the issuer has withdrawn is still accepted. */
const REFRESH_MS = 5 * 60_000;
/** A token with an unknown key id triggers a refetch, at most this often. */
const COOLDOWN_MS = 1000;

/** The issuer's public keys (JWKS). The last fetched set stays valid for as long as the issuer is down. */
export class SigningKeys {
  readonly #keys: RemoteJWKSet;
  readonly #refresher: NodeJS.Timeout;

  constructor(
    url: string,
    private readonly logger: Logger,
  ) {
    // With its default cache expiry, jose would reject valid tokens ten minutes into an outage of the issuer.
    this.#keys = createRemoteJWKSet(new URL(url), {
      cacheMaxAge: Number.POSITIVE_INFINITY,
      cooldownDuration: COOLDOWN_MS,
      timeoutDuration: 1500,
    });
    this.#refresher = setInterval(() => this.#refresh(), REFRESH_MS);
    this.#refresh();
  }

  readonly find: JWTVerifyGetKey = async (header, token) => {
    const wasCoolingDown = this.#keys.coolingDown;
    try {
      return await this.#keys(header, token).catch(async (error) => {
        // The issuer may have rotated its key just after our last fetch, so retry once the cooldown is over.
        if (!(wasCoolingDown && error instanceof errors.JWKSNoMatchingKey)) throw error;
        await sleep(COOLDOWN_MS);
        return this.#keys(header, token);
      });
    } catch (cause) {
      if (cause instanceof errors.JWKSNoMatchingKey || cause instanceof errors.JWKSMultipleMatchingKeys) throw cause;
      throw new Outage('unavailable', "The token issuer's key server is out of reach.", { cause });
    }
  };

  close(): void {
    clearInterval(this.#refresher);
  }

  #refresh(): void {
    this.#keys.reload().catch((err) => this.logger.warn({ err }, "The token issuer's keys could not be fetched"));
  }
}
