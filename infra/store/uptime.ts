/** A longer gap between two pulses means that the store, the network or this process stood still. */
const LONGEST_PULSE_GAP_MS = 1000;
/** More than a pulse can take on its way back. */
const SMALLEST_CLOCK_STEP_US = 1e6;

/** For how long this replica could have heard a proxy, and could have trusted the store's clock to time its silence. */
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

  /** The store's time without a round trip, to within one. */
  get roughTimeUs(): number {
    return this.#pulse.storeUs && this.#pulse.storeUs + this.sincePulseMs * 1000;
  }
}
