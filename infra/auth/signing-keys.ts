import { setTimeout as sleep } from 'node:timers/promises';
import { createRemoteJWKSet, errors, type JWTVerifyGetKey, type RemoteJWKSet } from 'jose';
import { Outage } from '../errors.ts';
import type { Logger } from '../logger.ts';

/** How soon a withdrawn key stops counting. */
const REFRESH_MS = 5 * 60_000;
/** Tokens that name unknown keys make us ask the issuer at most this often. */
const COOLDOWN_MS = 1000;

/** The issuer's public keys. The last set that we could fetch stays good for as long as the issuer is down. */
export class SigningKeys {
  readonly #keys: RemoteJWKSet;
  readonly #refresher: NodeJS.Timeout;

  constructor(
    url: string,
    private readonly logger: Logger,
  ) {
    // Left to expire its own cache, jose would refuse good tokens ten minutes into an outage.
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
        // The issuer may have rotated its key just after we last asked.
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
