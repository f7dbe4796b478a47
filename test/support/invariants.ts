// What must be true of the store between any two commits, and of the events that led there.
import { isDeepStrictEqual } from 'node:util';
import { keysUnder } from '../../infra/store/keys.ts';

const READ = { string: ['GET'], hash: ['HGETALL'], set: ['SMEMBERS'], zset: ['ZRANGE', 0, -1] };

/** All state under a prefix, by key without the prefix: not the timers, the log, or what keeps a replica going. */
export async function dump(redis, prefix) {
  const root = keysUnder(prefix).log.replace(/log$/, '');
  const names = (await redis.keys(`${root}*`)).map((key) => key.slice(root.length));
  const state = {};
  await Promise.all(
    names
      .filter((name) => !/^(timers:|answer:|log$|pulse$)/.test(name))
      .map(async (name) => {
        const [verb, ...args] = READ[await redis.type(root + name)] ?? READ.string;
        state[name] = await redis[verb.toLowerCase()](root + name, ...args);
      }),
  );
  return state;
}

const ofKind = (state, kind) =>
  Object.entries(state).flatMap(([name, value]) =>
    name.startsWith(`${kind}:`) ? [[decodeURIComponent(name.slice(kind.length + 1)), value]] : [],
  );

export const partiesIn = (state) => ofKind(state, 'party').map(([, json]) => JSON.parse(json));

export function violationsIn(state, { maxSize, publicMaxSize }) {
  const violations = [];
  const check = (holds, violation) => holds || violations.push(violation);
  const same = (a, b, what) => check(isDeepStrictEqual(a.toSorted(), b.toSorted()), `${what}: [${a}] against [${b}]`);
  const parties = partiesIn(state);
  const players = new Map(
    ofKind(state, 'player').map(([id, hash]) => [
      id,
      { ...hash, presence: hash.presence && JSON.parse(hash.presence) },
    ]),
  );
  const online = [...players].filter(([, { presence }]) => presence);

  const seats = parties.flatMap((party) => party.members.map(({ id }) => `${id}@${party.id}`));
  check(new Set(seats.map((seat) => seat.split('@')[0])).size === seats.length, 'a player has two seats');
  same(
    seats,
    [...players].flatMap(([id, { party }]) => (party ? [`${id}@${party}`] : [])),
    'seats and links differ',
  );
  same(
    online.map(([id]) => id),
    (state.names ?? []).map((entry) => entry.split('\t')[2]),
    'online players and names differ',
  );
  same(
    online.map(([id, { presence }]) => `${id}@${presence.proxyId}`),
    ofKind(state, 'roster').flatMap(([proxyId, ids]) => ids.map((id) => `${id}@${proxyId}`)),
    'online players and rosters differ',
  );
  same(
    ofKind(state, 'proxy').map(([id]) => id),
    state.proxies ?? [],
    'proxies and their list differ',
  );
  for (const [proxyId] of ofKind(state, 'roster'))
    check(state.proxies?.includes(proxyId), `${proxyId} is dead and has players`);
  same(
    parties.map(({ id }) => id),
    state.parties ?? [],
    'parties and their list differ',
  );

  const invites = new Set(
    parties.flatMap((party) => party.invites.map(({ target }) => `${target.id} invite:${party.id}`)),
  );
  for (const [id, player] of players) {
    for (const field of Object.keys(player).filter((name) => name.startsWith('invite:'))) {
      check(player.presence && invites.has(`${id} ${field}`), `${id} holds ${field}, which should have ended`);
    }
  }
  for (const { id, leaderId, members, lonely } of parties) {
    check(
      members.some((seat) => seat.id === leaderId),
      `the leader of ${id} is no member`,
    );
    check(members.length <= Math.max(maxSize, publicMaxSize), `${id} is over every limit`);
    check((members.length === 1) === Boolean(lonely), `the lonely clock of ${id} disagrees with its size`);
    for (const seat of members) {
      const presence = players.get(seat.id)?.presence;
      check(
        Boolean(presence) === (seat.awayUntil === undefined),
        `${seat.id} of ${id} is not either online or in grace`,
      );
      const isCopy = ['proxyId', 'server', 'locale'].every((field) => seat.session?.[field] === presence?.[field]);
      check(isCopy, `the seat of ${seat.id} in ${id} has another session than the player`);
      check(!presence || presence.name === seat.name, `${seat.id} of ${id} is shown under an old name`);
    }
  }
  return violations;
}

const without = (party, { playerId }) => party.members.filter(({ id }) => id !== playerId);
const withSeat = (party, { playerId }, fields) =>
  party.members.map((seat) => (seat.id === playerId ? { ...seat, ...fields } : seat));

/** What each event that makes a version does to a party, going by its payload alone. */
const REVISIONS = {
  'party.joined': (party, { playerId, playerName }) => ({
    members: [...party.members, { id: playerId, name: playerName, isAway: false }],
  }),
  'party.left': (party, payload) => ({ members: without(party, payload) }),
  'party.kicked': (party, payload) => ({ members: without(party, payload) }),
  'party.leader-changed': (_, { leaderId }) => ({ leaderId, public: false }),
  'party.visibility-changed': (_, payload) => ({ public: payload.public }),
  'party.member-away': (party, payload) => ({ members: withSeat(party, payload, { isAway: true }) }),
  'party.member-returned': (party, payload) => ({ members: withSeat(party, payload, { isAway: false }) }),
  'party.member-renamed': (party, payload) => ({ members: withSeat(party, payload, { name: payload.playerName }) }),
  'party.disbanded': () => ({ members: [] }),
};

const inBrief = ({ id, leaderId, members, version, public: isPublic = false }) => ({
  id,
  leaderId,
  version,
  public: isPublic,
  members: members.map((seat) => ({ id: seat.id, name: seat.name, isAway: seat.awayUntil !== undefined })),
});

/** Rebuilds the parties from their events, as a client would. */
export class Replay {
  violations = [];
  parties = new Map();
  types = new Set();

  constructor(private rules) {}

  apply(event) {
    const { type, partyId, payload, version } = event;
    this.types.add(type);
    const complain = (what) => this.violations.push(`${type} of ${partyId} at version ${version} ${what}`);
    const before = this.parties.get(partyId);
    if (type === 'party.created') {
      if (before || version !== 1) complain('is not a beginning');
      return this.parties.set(partyId, inBrief({ ...event, id: partyId }));
    }
    if (!before) return complain('has no party');

    const isSuccession = type === 'party.leader-changed' && !before.members.some(({ id }) => id === before.leaderId);
    const step = REVISIONS[type] && !isSuccession ? 1 : 0;
    const after = { ...before, ...REVISIONS[type]?.(before, payload), version: before.version + step };
    if (version !== after.version) complain(`follows version ${before.version}`);
    if (!isDeepStrictEqual(inBrief(event).members, after.members)) complain('shows other members than its past gives');
    const limit = after.public ? this.rules.publicMaxSize : this.rules.maxSize;
    if (type === 'party.joined' && after.members.length > limit) complain('goes over the size limit');

    if (type === 'party.disbanded') this.parties.delete(partyId);
    else this.parties.set(partyId, after);
  }

  violationsAgainst(state) {
    const stored = new Map(partiesIn(state).map((party) => [party.id, inBrief(party)]));
    const ids = new Set([...stored.keys(), ...this.parties.keys()]);
    const differing = [...ids].filter((id) => !isDeepStrictEqual(stored.get(id), this.parties.get(id)));
    return [...this.violations, ...differing.map((id) => `the events of ${id} do not give its stored state`)];
  }
}
