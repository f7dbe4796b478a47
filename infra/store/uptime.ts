/** A longer gap between pulses (health checks) means that the store, the network or this process stalled. */
const LONGEST_PULSE_GAP_MS = 1000;
/** Longer than a pulse's reply can take to arrive, so that latency is not mistaken for a clock jump. */
const SMALLEST_CLOCK_STEP_US = 1e6;

/** How long this replica has been able to receive heartbeats, with no break and no jump of the store's clock. */
export class StoreUptime {
  /** When the store last answered a pulse, and what its clock said then. */
  #pulse = { at: Number.NEGATIVE_INFINITY, storeUs: 0 };
  #since: number | undefined;

  notePulse(storeUs: number): void {
    const hasStepped = Math.abs(storeUs - this.roughTimeUs) > SMALLEST_CLOCK_STEP_US;
    if (hasStepped || this.steadyForMs === 0) this.#since = performance.now();
    this.#pulse = { at: performance.now(), storeUs };
  }

  interrupt(): void {
    this.#since = undefined;
  }

  get steadyForMs(): number {
    return this.#since === undefined || this.sincePulseMs > LONGEST_PULSE_GAP_MS ? 0 : performance.now() - this.#since;
  }

  get sincePulseMs(): number {
    return performance.now() - this.#pulse.at;
  }

  /** Estimates the store's time from the last pulse. Accurate to within one round trip. */
  get roughTimeUs(): number {
    return this.#pulse.storeUs && this.#pulse.storeUs + this.sincePulseMs * 1000;
  }
}
