/** A store command on one key. The key stands apart, so that the script can declare every key that it touches. */
export type Op = readonly [verb: string, key: string, ...args: string[]];

/** What `open` may run. A write belongs in a commit, or a plan that is retried would make it twice. */
type ReadVerb =
  | ('GET' | 'GETOTHER' | 'SHA1' | 'GETRANGE' | 'EXISTS' | 'PTTL' | 'LINDEX' | 'LRANGE' | 'LBETWEEN' | 'XREVRANGE')
  | ('HGET' | 'HMGET' | 'HGETALL' | 'HEXISTS' | 'HLEN' | 'SCARD' | 'SISMEMBER' | 'SRANDMEMBER')
  | ('TALLY' | 'ZCARD' | 'ZCOUNT' | 'ZLEXCOUNT' | 'ZSCORE' | 'ZRANGEBYLEX' | 'ZREVRANGEBYLEX' | 'ZRANGEBYSCORE')
  | 'ZREVRANGEBYSCORE';

export type ReadOp = readonly [verb: ReadVerb, key: string, ...args: string[]];

/** A read, and the value that it must still give at the commit; '' stands for none. */
export type Expectation = readonly [read: ReadOp, value: string];

/** The stored names of the fields of an entry in the event log. */
export const ENTRY_FIELDS = { publicEvent: 'event', privateEvent: 'aside', withoutHidden: 'outward' } as const;
