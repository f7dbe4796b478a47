import { setTimeout as sleep } from 'node:timers/promises';
import { createRedisBackendFactory, RedisQueueBackend } from 'bullmq';

const REST_S = 0.03;

/** How a worker waits for its next job. */
class CalmBackend extends RedisQueueBackend {
  /** One that has missed its wake-up call, through an outage or another worker's crash, looks again in a second. */
  override get maximumBlockTimeout(): number {
    return 1;
  }

  /** Every job that is added wakes a worker. After a short rest, one waking serves them all. */
  override async waitForJob(timeoutS: number) {
    await sleep(REST_S * 1000);
    return timeoutS > 2 * REST_S ? super.waitForJob(timeoutS - REST_S) : null;
  }
}

export const calmBackend = createRedisBackendFactory({ Backend: CalmBackend });
