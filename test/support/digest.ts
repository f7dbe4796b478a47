import { hash } from 'node:crypto';

/** A roster's digest, as a proxy calculates it by the API's document. */
export function digestOf(players) {
  let sum = 0;
  for (const { id, name, connectionId, server, locale, permissions = [], prefix } of players)
    sum += hash(
      'sha1',
      [id, name, connectionId, server, locale, permissions.join(','), prefix].join('\n'),
      'buffer',
    ).readUInt32BE();
  return sum;
}
