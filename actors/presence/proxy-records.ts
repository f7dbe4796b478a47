// The proxies that we believe to be alive.
import type { Store } from '../../infra/store/store.ts';
import type { ProxyLife } from '../../machines/proxy/life.ts';
import { afterSignOfLife } from '../../machines/proxy/silence.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { isUnchanged, PROXY } from '../kinds/proxy.ts';
import { noteIncident } from '../records/incidents.ts';
import { readFlag, readFrom, readList, readNumber, storeTimeUs } from '../records/reads.ts';

const MAX_LISTED = 1000;

const readHeard = (field: string) => readNumber((keys) => ['HGET', keys.heard, field]);

export const readLastHeartbeats = { lastUs: readHeard('lastUs'), sinceUs: readHeard('sinceUs') };

const readSomeIds = readList((keys) => ['SRANDMEMBER', keys.proxies, `${MAX_LISTED}`]);

const readPlayerCount = (proxyId: string) => readNumber((keys) => ['SCARD', keys.playersOn(proxyId)]);

/** `isDead` is true while a dead proxy's players are being disconnected. */
export const readLoadOf = (proxyId: string) => ({
  players: readPlayerCount(proxyId),
  isDead: readFlag((keys) => ['HEXISTS', keys.proxy(proxyId), 'deathIsNoted']),
});

export const playerIdsOn = ({ connection, keys }: Store, proxyId: string) =>
  connection.call(connection.redis.smembers(keys.playersOn(proxyId)));

const byName = new Intl.Collator('en', { numeric: true }).compare;

/** Up to a thousand proxies, by name. */
export async function listProxies(store: Store) {
  const ids = (await readFrom(store, readSomeIds)).sort(byName);
  const [nowUs, found] = await readFrom(store, [storeTimeUs, ids.map((id) => PROXY.read({ id }))]);
  return { lives: found.filter((life) => life !== undefined), nowUs };
}

export const readSignsOfLife = (tx: Transaction, proxyId: string) =>
  [tx.record(PROXY, proxyId), readLastHeartbeats] as const;

/** Players are added only with or after this, so a proxy that has players always has a record and a timer. */
export async function noteSignOfLife(tx: Transaction, proxyId: string): Promise<ProxyLife> {
  const [known, heartbeats] = await tx.read(readSignsOfLife(tx, proxyId));
  const { nowUs } = tx;
  const life = { proxyId, bornUs: known?.bornUs ?? nowUs, seenUs: nowUs };
  tx.set(PROXY, proxyId, life);
  // Listed again each time: the patrol finds a proxy whose timer was lost only by this list.
  tx.writeBookkeeping([['SADD', tx.store.keys.proxies, proxyId]]);
  const { sinceUs } = afterSignOfLife(heartbeats, nowUs, tx.rules.proxyTimeoutMs);
  const since = sinceUs === nowUs ? ['sinceUs', `${nowUs}`] : [];
  tx.writeBookkeeping([['HSET', tx.store.keys.heard, 'lastUs', `${nowUs}`, ...since]]);
  return life;
}

/** Notes the incident once, though several replicas may clear the proxy out, and before its players are gone. */
export async function noteDeath(store: Store, life: ProxyLife, players: number): Promise<void> {
  const [{ keys, roughNow }, key] = [store, store.keys.proxy(life.proxyId)];
  const text = `Proxy ${life.proxyId} fell silent. Players disconnected with it: ${players}.`;
  await store.commit({
    expects: [isUnchanged(keys, life, 'seenUs'), [['HEXISTS', key, 'deathIsNoted'], '0']],
    writes: [['HSET', key, 'deathIsNoted', ''], ...noteIncident(keys, roughNow, text)],
  });
}

/** Deletes a proxy's record, unless the proxy has been heard since or still has players. Says whether it did. */
export async function forgetProxy(tx: Transaction, { proxyId, seenUs }: ProxyLife): Promise<boolean> {
  const [life, players] = await tx.read(tx.watch([tx.record(PROXY, proxyId), readPlayerCount(proxyId)]));
  const isGone = life?.seenUs === seenUs && players === 0;
  if (isGone) tx.set(PROXY, proxyId, undefined);
  return isGone;
}
