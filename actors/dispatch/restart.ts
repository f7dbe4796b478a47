import type { Op } from '../../infra/store/ops.ts';
import type { AnyKind } from '../records/kind.ts';

/**
 * Thrown by a plan whose reads are out of date. It is no error: the plan's own changes are discarded, the deadlines
 * that have passed in its locked records are committed, and it runs again.
 */
export class Restart {
  constructor(
    readonly also: {
      /** Records that the plan has not locked, and whose passed deadlines must be committed before it runs again. */
      readonly catchUp?: readonly (readonly [kind: AnyKind, id: string])[];
      /** Writes that mend what the plan has found broken. */
      readonly writes?: readonly Op[];
    } = {},
  ) {}
}
