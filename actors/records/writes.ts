// What a change means for the store: the record itself, and every index that follows from it.
import type { Keys } from '../../infra/store/keys.ts';
import type { Expectation, Op } from '../../infra/store/store.ts';
import { exists, type Party } from '../../machines/party/schema.ts';
import { isStaff } from '../../machines/player/moderation.ts';
import type { Presence } from '../../machines/player/schema.ts';
import { type IndexEntry, indexWrites } from './indexes.ts';
import { nameEntries } from './name-index.ts';
import { writeParty } from './party-records.ts';
import { keepPreferences } from './preferences.ts';
import { FIELD, type Player, presenceFormat } from './records.ts';
import { entriesByServer } from './server-index.ts';

export const isAsRead = (keys: Keys, { id, storedPresence, partyId }: Player): Expectation[] => [
  [['HGET', keys.player(id), FIELD.presence], storedPresence],
  [['HGET', keys.player(id), FIELD.party], partyId ?? ''],
];

export const holdIsAsRead = (keys: Keys, { id, storedHold }: Player): Expectation => [
  ['HGET', keys.player(id), FIELD.hold],
  storedHold,
];

export function presenceWrites(keys: Keys, { id, presence, partyId }: Player, next: Presence | undefined): Op[] {
  const player = keys.player(id);
  const isSameProxy = presence?.proxyId === next?.proxyId;
  // Deleting the whole record also voids an invite that came after we read it.
  const writes: Op[] = [next ? ['HSET', player, FIELD.presence, presenceFormat.encode(next)] : ['DEL', player]];
  if (!next && partyId) writes.push(['HSET', player, FIELD.party, partyId]);
  const ofNames = indexWrites(nameEntries(keys, id, presence), nameEntries(keys, id, next));
  writes.push(...ofNames);
  if (next && ofNames.length > 0) writes.push(keepPreferences(keys, id));
  // Whoever logs in next under this id has yet to prove that they are staff.
  if (isStaff(presence) && !(isStaff(next) && next?.sinceUs === presence?.sinceUs))
    writes.push(['HDEL', keys.spies, id]);
  if (presence && !isSameProxy) writes.push(['SREM', keys.playersOn(presence.proxyId), id]);
  if (next && !isSameProxy) writes.push(['SADD', keys.playersOn(next.proxyId), id]);
  return writes;
}

export const unlink = (keys: Keys, playerId: string): Op => ['HDEL', keys.player(playerId), FIELD.party];

/** So that an operator can find what keeps a player out. */
const entriesByOutsider = (keys: Keys, { id, requests, cooldowns, bans }: Party): IndexEntry[] =>
  [...requests.map(({ requester }) => requester.id), ...cooldowns.map(({ playerId }) => playerId), ...bans].map(
    (playerId) => [keys.outsiders, `${playerId}\t${id}`],
  );

/** Each ends in the party's id. */
export const partyEntries = (keys: Keys, party: Party): IndexEntry[] => [
  ...entriesByServer(keys, party),
  ...entriesByOutsider(keys, party),
];

const memberIds = ({ members }: Party) => new Set(members.map(({ id }) => id));

const expiryByTarget = ({ invites }: Party) => new Map(invites.map(({ target, expiresAt }) => [target.id, expiresAt]));

/** These may touch players that nobody read: a player's link to a party changes only under that party's lock. */
export function partyWrites(keys: Keys, before: Party, after: Party, rememberMs: number): Op[] {
  if (before === after || !(exists(before) || exists(after))) return [];
  const writes = [writeParty(keys, before, after)];
  if (exists(before) !== exists(after)) writes.push([exists(after) ? 'SADD' : 'SREM', keys.parties, after.id]);

  const [wasIn, isIn] = [memberIds(before), memberIds(after)];
  for (const id of isIn) if (!wasIn.has(id)) writes.push(['HSET', keys.player(id), FIELD.party, after.id]);
  for (const id of wasIn) {
    if (isIn.has(id)) continue;
    // Somebody may hold this version as the ETag of "this player's party", and send it for the next party.
    const past = keys.pastVersion(id);
    writes.push(
      unlink(keys, id),
      ['ZADD', past, 'GT', String(before.version), 'v'],
      ['PEXPIRE', past, String(rememberMs)],
    );
  }

  const invite = FIELD.invite(after.id);
  const [wasOpen, isOpen] = [expiryByTarget(before), expiryByTarget(after)];
  // A renewal too, since a disconnect may have voided the earlier invite.
  for (const [id, expiresAt] of isOpen)
    if (wasOpen.get(id) !== expiresAt) writes.push(['HSET', keys.player(id), invite, '']);
  for (const id of wasOpen.keys()) if (!isOpen.has(id)) writes.push(['HDEL', keys.player(id), invite]);
  writes.push(...indexWrites(entriesByServer(keys, before), entriesByServer(keys, after)));
  const isSame = (list: 'requests' | 'cooldowns' | 'bans') => before[list] === after[list];
  if (isSame('requests') && isSame('cooldowns') && isSame('bans')) return writes;
  return [...writes, ...indexWrites(entriesByOutsider(keys, before), entriesByOutsider(keys, after))];
}
