import { mapRead, readNumber } from '../records/reads.ts';

const sizeOf = (verb: 'SCARD' | 'ZCARD', key: 'names' | 'unlistedNames' | 'parties' | 'proxies') =>
  readNumber((keys) => [verb, keys[key]]);

/** The size of the network, in constant time. */
export const readCensus = {
  players: mapRead([sizeOf('ZCARD', 'names'), sizeOf('ZCARD', 'unlistedNames')], ([listed, others]) => listed + others),
  parties: sizeOf('SCARD', 'parties'),
  proxies: sizeOf('SCARD', 'proxies'),
};
