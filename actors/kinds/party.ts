// A party is one record. Its members and invited players have links to it in their own records.
import type { Keys } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { deadlinesOf } from '../../machines/party/deadlines.ts';
import { catchUp } from '../../machines/party/decide.ts';
import type { PartyEvent } from '../../machines/party/events.ts';
import { missedIn } from '../../machines/party/missed.ts';
import { aboveFloor, exists, findMember, type Party, partySchema, unformed } from '../../machines/party/schema.ts';
import { followsAfterMatch } from '../../machines/party/topics/follow-later.ts';
import { withMoveStates } from '../records/format-1-parties.ts';
import { recordFormat } from '../records/formats.ts';
import { type Caused, needRoom } from '../records/growth.ts';
import { type IndexEntry, onlyIn } from '../records/indexes.ts';
import { type Change, IN_LIST_OF_ALL, type Index, type RecordKind } from '../records/kind.ts';
import { partyEntries } from '../records/log-entries.ts';
import { keepMissed } from '../records/missed.ts';
import { keepPastVersion } from '../records/past-versions.ts';
import { keepPendingMoves } from '../records/pending-moves.ts';
import { readOf } from '../records/reads.ts';
import { serversOf, serversToTell } from '../records/server-index.ts';
import { keepStay } from '../records/stays.ts';
import { FIELD, PLAYER, unlink } from './player.ts';

const partyFormat = recordFormat<Party>(partySchema, [withMoveStates]);

/** Every entry of a party's indexes ends in the party's id, and most follow from its members alone. */
const indexOf = (entries: Index<Party>['entries'], more?: Partial<Index<Party>>): Index<Party> => ({
  entries,
  ownerOf: (entry) => ({ id: entry.slice(entry.lastIndexOf('\t') + 1) }),
  isSame: (a, b) => a.members === b.members,
  missing: 'is missing from an index',
  ...more,
});

const outsidersOf = ({ requests, cooldowns, bans }: Party) => [
  ...requests.map(({ requester }) => requester.id),
  ...cooldowns.map(({ playerId }) => playerId),
  ...bans,
];

const memberIds = ({ members }: Party) => new Set(members.map(({ id }) => id));

/** True after most commits, which only note where members are. */
const hasSameMembers = ({ members: a }: Party, { members: b }: Party) =>
  a.length === b.length && a.every(({ id }, i) => id === b[i]?.id);

const goneIn = ({ before, after }: Change<Party, unknown>) =>
  hasSameMembers(before, after) ? [] : onlyIn(before.members, after.members, ({ id }) => id);

const expiryByTarget = ({ invites }: Party) => new Map(invites.map(({ target, expiresAt }) => [target.id, expiresAt]));

/** These may touch players that nobody read: a player's link to a party changes only under that party's lock. */
function linkWrites(change: Change<Party, unknown>, keys: Keys, rememberMs: number) {
  const { id, before, after, now } = change;
  const [writes, links]: [Op[], Op[]] = [[], []];
  if (before.invites === after.invites && hasSameMembers(before, after)) return { writes, links };
  const [wasIn, isIn] = [memberIds(before), memberIds(after)];
  for (const playerId of isIn) if (!wasIn.has(playerId)) links.push(['HSET', keys.player(playerId), FIELD.party, id]);
  for (const { id: playerId } of goneIn(change)) {
    writes.push(
      unlink(keys, playerId, FIELD.party),
      ...keepPastVersion(keys, playerId, before.version, now, rememberMs),
    );
  }

  const [wasOpen, isOpen] = [expiryByTarget(before), expiryByTarget(after)];
  // A renewed invite is linked again, since a disconnect may have voided the earlier one.
  for (const [playerId, expiresAt] of isOpen)
    if (wasOpen.get(playerId) !== expiresAt) links.push(['HSET', keys.player(playerId), FIELD.invite(id), '']);
  for (const playerId of wasOpen.keys())
    if (!isOpen.has(playerId)) writes.push(unlink(keys, playerId, FIELD.invite(id)));
  return { writes, links };
}

export const PARTY: RecordKind<'party', Party, Caused<PartyEvent>> = {
  name: 'party',
  noun: 'party',
  order: 1,
  lockKey: (keys, id) => keys.lock(id),

  read:
    ({ id }) =>
    (batch) => {
      const key = batch.store.keys.party(id);
      const decode = (stored: unknown) => (stored === null ? unformed(id) : partyFormat.decode(key, stored));
      const [op, decodeReply] = batch.store.largeTexts.read(key, decode);
      return readOf(() => op, decodeReply)(batch);
    },

  catchUp(stored, { now, rules, store }) {
    const { party: record, events } = catchUp(aboveFloor(stored, store.versionFloor), rules, now);
    return { record, events };
  },

  timers: (party, { now }) => deadlinesOf(party, now).flatMap(({ timer, at }) => (timer ? { timer, at } : [])),

  indexes: {
    parties: indexOf((party, keys) => (exists(party) ? [[keys.parties, party.id]] : []), IN_LIST_OF_ALL),
    partiesOn: indexOf((party, keys) => [...serversOf(party)].map((server) => [keys.partiesOn(server), party.id])),
    waiting: indexOf(({ id: partyId, members }, keys) =>
      members
        .filter(followsAfterMatch)
        .flatMap(({ id, session }): IndexEntry[] =>
          session?.server ? [[keys.waiting(session.server), `${id}\t${partyId}`]] : [],
        ),
    ),
    // So that an operator can find what keeps a player out of a party.
    outsiders: indexOf((party, keys) => outsidersOf(party).map((id) => [keys.outsiders, `${id}\t${party.id}`]), {
      isSame: (a, b) => a.requests === b.requests && a.cooldowns === b.cooldowns && a.bans === b.bans,
    }),
  },

  writes(change, { store: { keys, largeTexts, connection }, rules }) {
    const { id, before, after, now } = change;
    if (!exists(before) && !exists(after)) return { writes: [] };
    const record = largeTexts.write(keys.party(id), before, exists(after) ? partyFormat.encode(after) : undefined);
    const { writes, links } = linkWrites(change, keys, rules.idempotencyTtlMs);
    if (connection.headroom.isFull) return { writes: [record, ...writes], links };
    const stays = goneIn(change).flatMap((gone) => keepStay(keys, before, gone, now, rules));
    const moves = goneIn(change).flatMap(({ id, move }) => keepPendingMoves(keys, id, move?.pendingMoves));
    const notes = [...missedIn(before, change.events)].flatMap(([playerId, missed]) =>
      keepMissed(keys, playerId, missed, now),
    );
    return { writes: [record, ...writes, ...stays, ...moves, ...notes], links };
  },

  isAsRead: ({ before, after }, { largeTexts }) => (before === after ? [] : largeTexts.isAsRead(before)),
  grows: ({ events }) => needRoom(events),
  entries: (changes, context) => partyEntries(changes, (ids) => context.peek(PLAYER, ids), context.answeredId),
  serversToTell: ({ id, before, after }) => serversToTell(before, after).map((server) => [server, id]),

  *faults(party) {
    const { members, leaderId, lonely } = party;
    if (exists(party) && !findMember(party, leaderId)) yield ['has a leader who is no member'];
    if (memberIds(party).size < members.length) yield ['has a member twice'];
    if ((members.length === 1) !== Boolean(lonely)) yield ['has a lonely clock that disagrees with its size'];
  },
};
