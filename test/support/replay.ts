import { isDeepStrictEqual } from 'node:util';
import { partiesIn } from './dump.ts';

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
