// Adding up a proxy's digest from its players' records. The stored sum is wrong after a torn commit, or after commits by
// release 0.2.0, which keeps no sum.
import type { Expectation } from '../../infra/store/ops.ts';
import type { Store } from '../../infra/store/store.ts';
import { readPresenceOf } from '../kinds/player.ts';
import { isUnchanged, PROXY } from '../kinds/proxy.ts';
import { ifReadable, readFrom, watched } from '../records/reads.ts';
import { digestOf, readDigest, setDigest } from '../records/roster-digest.ts';
import { playerIdsOn } from './proxy-records.ts';
import { batchesOf } from './reports.ts';

/** Corrects the stored sum too, unless a player has changed meanwhile. */
export async function recountDigest(store: Store, proxyId: string): Promise<number> {
  const expects: Expectation[] = [];
  const [life, stored] = await readFrom(store, [PROXY.read({ id: proxyId }), watched(readDigest(proxyId), expects)]);
  let digest = 0;
  for (const batch of batchesOf(await playerIdsOn(store, proxyId)))
    for (const player of await readFrom(
      store,
      batch.map((id) => ifReadable(readPresenceOf(id))),
    ))
      if (player?.presence?.proxyId === proxyId) digest += digestOf(player.id, player.presence);
  if (life && digest !== stored)
    await store.commit({
      expects: [...expects, isUnchanged(store.keys, life, 'bornUs')],
      writes: [setDigest(store.keys, proxyId, digest)],
    });
  return digest;
}
