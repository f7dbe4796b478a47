/** A problem that the operator must fix. The message says what to do, and is shown without a stack trace. */
export class SetupError extends Error {}

/** A transient failure that is not the request's fault. A retry may succeed. */
export class Outage extends Error {
  override readonly name = 'Outage';

  constructor(
    readonly code: 'unavailable' | 'lock-timeout',
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** The store holds something under this key that we cannot read. */
export class UnreadableRecord extends Error {
  override readonly name = 'UnreadableRecord';

  constructor(
    readonly key: string,
    reason: string,
  ) {
    super(`The stored record ${key} cannot be read: ${reason}`);
  }
}
