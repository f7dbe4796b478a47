import type { StandardSchemaV1 } from '@standard-schema/spec';

/** Why an envelope or its payload was refused, on publishing or on receipt. */
export type Rejection =
  | 'malformed-envelope'
  | 'unsupported-schema'
  | 'invalid-id'
  | 'invalid-topic'
  | 'invalid-origin'
  | 'invalid-destination'
  | 'invalid-timestamp'
  | 'invalid-content-type'
  | 'invalid-correlation-id'
  | 'invalid-headers'
  | 'invalid-base64'
  | 'too-large'
  | 'too-old'
  | 'from-the-future'
  | 'wrong-channel'
  | 'wrong-content-type'
  | 'invalid-payload';

export type RelayErrorCode = Rejection | 'invalid-option' | 'invalid-uri' | 'unavailable' | 'overloaded' | 'closed';

/** `code` is stable. The error has no `cause`, and is safe to log: it never quotes a payload or a password. */
export class RelayError extends Error {
  override readonly name = 'RelayError';
  readonly #issues: readonly StandardSchemaV1.Issue[];

  constructor(
    readonly code: RelayErrorCode,
    message: string,
    issues: readonly StandardSchemaV1.Issue[] = [],
  ) {
    super(message);
    this.#issues = issues;
  }

  /** The schema's validation issues. They may quote the payload, so this is a getter, which loggers skip. */
  get issues(): readonly StandardSchemaV1.Issue[] {
    return this.#issues;
  }
}
