// A player's record is a hash, so that invites can come and go without disturbing the commands that read the rest.
import { z } from 'zod';
import { MARK } from '../../infra/event-log.ts';
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { type HoldLink, holdSchema } from '../../machines/game-server/schema.ts';
import type { PlayerEvent } from '../../machines/player/events.ts';
import { isStaff } from '../../machines/player/moderation.ts';
import { endedOf } from '../../machines/player/presence.ts';
import { type Ended, endedSchema, type Presence, presenceSchema } from '../../machines/player/schema.ts';
import { recordFormat } from '../records/formats.ts';
import { type Caused, needRoom } from '../records/growth.ts';
import { asStored, type Index, type LogEntry, none, type RecordKind } from '../records/kind.ts';
import { keepLastName } from '../records/last-names.ts';
import { playersEntry } from '../records/log-entries.ts';
import { nameEntries, ownerIn } from '../records/name-index.ts';
import { keepPreferences } from '../records/preferences.ts';
import { readHash, readOf, readStored } from '../records/reads.ts';
import { digestWrites } from '../records/roster-digest.ts';

const presenceFormat = recordFormat<Presence>(presenceSchema, []);
const endedFormat = recordFormat<Ended>(endedSchema, []);

/** Longer than a proxy is ever cut off, and than staff who log out vanished usually stay away. */
const ENDED_KEPT_MS = 7 * 86_400_000;

/** In format 1, every hold was that of a player on their way. */
export const holdLinkFormat = recordFormat<HoldLink>(
  holdSchema.omit({ playerId: true }).extend({ server: z.string() }),
  [(link) => ({ state: 'travelling', ...link })],
);

/** The fields from `party` on are links, which only the commits of the record that they lead to may write. */
export const FIELD = {
  presence: 'presence',
  ended: 'ended',
  lastGame: 'last-game',
  party: 'party',
  hold: 'hold',
  ticket: 'ticket',
  invite: (id: string) => `invite:${id}`,
};

export interface Player {
  readonly id: string;
  /** Absent while offline. */
  readonly presence?: Presence;
  readonly ended?: Ended;
  readonly partyId?: string;
  /** The hold may have expired. */
  readonly hold?: HoldLink;
  /** For a player without a party. */
  readonly ticketId?: string;
  /** What the player was last placed for, as it is typed after `/party play`. */
  readonly lastGame?: string;
  /** The parties whose invites the player still holds. */
  readonly invitedTo: readonly string[];
  /** The fields as they were read, for a commit to compare. */
  readonly stored: ReadonlyMap<string, string>;
}

const decoderFor =
  (id: string) =>
  (stored: Map<string, string>, key: string): Player => {
    const [presence, ended, hold] = [FIELD.presence, FIELD.ended, FIELD.hold].map((field) => stored.get(field));
    const invite = FIELD.invite('');
    const invitedTo: string[] = [];
    for (const field of stored.keys()) if (field.startsWith(invite)) invitedTo.push(field.slice(invite.length));
    return {
      id,
      presence: presence ? presenceFormat.decode(key, presence) : undefined,
      ended: ended ? endedFormat.decode(key, ended) : undefined,
      partyId: stored.get(FIELD.party),
      hold: hold ? holdLinkFormat.decode(key, hold) : undefined,
      ticketId: stored.get(FIELD.ticket),
      lastGame: stored.get(FIELD.lastGame),
      invitedTo,
      stored,
    };
  };

/** A roster reads the presence of each of its players, and the whole record only of those whom it changes. */
export const readPresenceOf = (id: string) =>
  readOf(
    (keys) => ['HGET', keys.player(id), FIELD.presence],
    (reply, key) => ({ id, presence: reply === null ? undefined : presenceFormat.decode(key, reply) }),
  );

export const readPartyIdOf = (id: string) =>
  readOf(
    (keys) => ['HGET', keys.player(id), FIELD.party],
    (reply) => (typeof reply === 'string' ? reply : undefined),
  );

export const readHoldOf = (id: string) => readStored((keys) => ['HGET', keys.player(id), FIELD.hold], holdLinkFormat);

export const fieldIsAsRead = (keys: Keys, { id, stored }: Player, field: string) =>
  [['HGET', keys.player(id), field], stored.get(field) ?? ''] as const;

export const unlink = (keys: Keys, playerId: string, field: string): Op => ['HDEL', keys.player(playerId), field];

const noteEnded = (keys: Keys, id: string, ended: Ended): Op => [
  'HSET',
  keys.player(id),
  FIELD.ended,
  endedFormat.encode(ended),
];

/** For a player who is offline. */
export const keepEnded = (keys: Keys, id: string, ended: Ended): Op[] => [
  noteEnded(keys, id, ended),
  ['PEXPIRE', keys.player(id), `${ENDED_KEPT_MS}`],
];

const byName: Index<Player> = {
  entries: ({ id, presence }, keys) => nameEntries(keys, id, presence),
  ownerOf: ownerIn,
  isSame: ({ presence: a }, { presence: b }) =>
    a?.sinceUs === b?.sinceUs && a?.name === b?.name && a?.hidden === b?.hidden && isStaff(a) === isStaff(b),
  missing: 'is online, and cannot be found by name',
};

export const PLAYER: RecordKind<'player', Player, Caused<PlayerEvent>> = {
  name: 'player',
  noun: 'player',
  order: 2,
  // A member's presence changes under their party's lock.
  lockKey: 'none',
  read: ({ id }) => readHash((keys) => keys.player(id), decoderFor(id)),
  catchUp: asStored,
  timers: none,
  indexes: {
    names: byName,
    spacedNames: byName,
    unlistedNames: byName,
    playersOn: {
      entries: ({ id, presence }, keys) => (presence ? [[keys.playersOn(presence.proxyId), id]] : []),
      ownerOf: (id) => ({ id }),
      isSame: (a, b) => a.presence?.proxyId === b.presence?.proxyId,
      missing: "is missing from their proxy's list",
    },
  },

  writes(
    { id, before: { presence: was, partyId, ticketId, ended: endedBefore }, after: { presence: is }, now },
    { store, rules },
  ) {
    const { keys } = store;
    const key = keys.player(id);
    // Deleting the whole record also voids an invite that came after we read it.
    const writes: Op[] = [is ? ['HSET', key, FIELD.presence, presenceFormat.encode(is)] : ['DEL', key]];
    if (!is && partyId) writes.push(['HSET', key, FIELD.party, partyId]);
    if (!is && ticketId) writes.push(['HSET', key, FIELD.ticket, ticketId]);
    const isSameLogin = is?.sinceUs === was?.sinceUs;
    const ended = was && !isSameLogin && endedOf(was);
    if (ended) writes.push(...(is ? [noteEnded(keys, id, ended)] : keepEnded(keys, id, ended)));
    writes.push(...digestWrites(keys, id, was, is));
    if (is && endedBefore) writes.push(['PERSIST', key]);
    if (is && !isSameLogin) writes.push(keepPreferences(keys, id));
    // Whoever logs in next under this id has yet to prove that they are staff.
    if (isStaff(was) && !(isStaff(is) && isSameLogin)) writes.push(['HDEL', keys.spies, id]);
    // Hiding must look like a logout, and a hidden player's logout like nothing.
    if (was && !was.hidden && !was.isErased && (!is || is.hidden) && !store.connection.headroom.isFull)
      writes.push(...keepLastName(keys, { id, name: was.name }, now, rules));
    return { writes };
  },

  isAsRead: ({ before }, { keys }) =>
    [FIELD.presence, FIELD.party, FIELD.ticket].map((field) => fieldIsAsRead(keys, before, field)),
  grows: ({ before, after, events }) => (before !== after && !before.presence && !before.partyId) || needRoom(events),
  entries(changes, { answeredId }) {
    // If a store loses a login, replicas can tell only because it loses this mark too.
    const entries: LogEntry[] = changes.some(({ before, after }) => before !== after) ? [MARK] : [];
    for (const { after, events, now } of changes)
      for (const event of events) entries.push(...playersEntry([after], event, now, answeredId));
    return entries;
  },
  serversToTell: none,
  faults: none,
};
