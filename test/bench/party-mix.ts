// Who comes to play, in all parts that measure the queue.

/** Of 20 tickets, 10 are a solo player's, 5 a pair's, 2 a trio's, and 3 are of a party of four. */
export const PARTY_SIZES = [1, 2, 1, 4, 1, 2, 1, 3, 1, 2, 1, 4, 1, 2, 1, 3, 1, 2, 1, 4];

export const MEAN_PARTY_SIZE = PARTY_SIZES.reduce((sum, size) => sum + size) / PARTY_SIZES.length;
