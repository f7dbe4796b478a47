// Thrown to end a plan early. None of them is an error.

/** Its Idempotency-Key holds another request's record. */
export class KeyTaken {
  constructor(readonly holder: string) {}
}

/** What it has read is out of date. The deadlines that it found passed are committed, and it runs again. */
export class OutOfDate {
  constructor(
    /** Seats in other parties whose deadline has passed, to be cleared before the next attempt. */
    readonly expiredSeats: readonly { id: string; partyId: string }[] = [],
    /** A party that the next attempt must lock ahead of the one that it asks for first. */
    readonly lockFirst?: string,
  ) {}
}
