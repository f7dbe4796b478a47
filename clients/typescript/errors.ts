import type { components } from '../../infra/protocol.gen.ts';

export type Schemas = components['schemas'];

/** A newer version of the service may send codes that this client does not know. */
export type ProblemCode = Schemas['ProblemCode'] | (string & {});

/** The service refused, or failed. `code` says which, and docs/problems.md what to do about it. */
export class ProblemError extends Error {
  override readonly name = 'ProblemError';
  readonly code: ProblemCode;
  readonly status: number;

  constructor(
    readonly problem: Schemas['Problem'],
    /** The Retry-After header, which the service sends when a later retry may succeed. */
    readonly retryAfterMs: number | undefined,
  ) {
    super(`${problem.code}: ${problem.detail}`);
    this.code = problem.code;
    this.status = problem.status;
  }
}

/** No answer came from the service itself, so a command may or may not have run. */
export class TransportError extends Error {
  override readonly name = 'TransportError';

  constructor(
    message: string,
    /** The status with which a gateway or the token issuer answered, if one did. */
    readonly status?: number,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

export const isProblem = (error: unknown, ...codes: Schemas['ProblemCode'][]): error is ProblemError =>
  error instanceof ProblemError && (codes.length === 0 || codes.some((code) => code === error.code));

export async function errorOf(response: Response): Promise<ProblemError | TransportError> {
  if (!response.headers.get('content-type')?.startsWith('application/problem+json')) {
    await response.body?.cancel();
    return new TransportError(
      `${response.url} answered ${response.status} without a problem document`,
      response.status,
    );
  }
  const retryAfter = response.headers.get('retry-after');
  return new ProblemError(
    (await response.json()) as Schemas['Problem'],
    retryAfter ? Number(retryAfter) * 1000 : undefined,
  );
}

/** Whether the error is transient, so that a retry of the same request may succeed. */
export const isPassing = (error: unknown): boolean =>
  isProblem(error, 'unavailable', 'lock-timeout', 'request-in-progress') ||
  (error instanceof TransportError && (error.status === undefined || error.status >= 500 || error.status === 429));

const LONGEST_PAUSE_MS = 10_000;

/** The Retry-After delay plus jitter, so that the clients of an overloaded service do not all retry together. */
export const pauseAskedFor = (error: unknown): number =>
  isProblem(error, 'unavailable') ? Math.min(error.retryAfterMs || 0, LONGEST_PAUSE_MS) * (1 + Math.random() / 2) : 0;
