/** The operator has something to put right. The message says what, and is shown without a stack. */
export class SetupError extends Error {}

/** The work could not be done now, through no fault of the request; trying again may succeed. */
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

  constructor(key: string, reason: string) {
    super(`The stored record ${key} cannot be read: ${reason}`);
  }
}
