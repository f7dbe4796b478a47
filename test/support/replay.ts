import { isDeepStrictEqual } from 'node:util';
import { partiesIn } from './dump.ts';

const without = (party, { playerId }) => party.members.filter(({ id }) => id !== playerId);
const withMember = (party, { playerId }, fields) =>
  party.members.map((member) => (member.id === playerId ? { ...member, ...fields } : member));

/** What each event that makes a version does to a party, going by its payload alone, but for whether a newcomer is hidden. */
const REVISIONS = {
  'party.joined': (party, { playerId: id, playerName: name }, { members }) => ({
    members: [...party.members, { id, name, isAway: false, role: 'member', hidden: members.at(-1).hidden === true }],
  }),
  'party.left': (party, payload) => ({ members: without(party, payload) }),
  'party.kicked': (party, payload) => ({ members: without(party, payload) }),
  'party.leader-changed': (_, { leaderId }) => ({ leaderId, public: false }),
  'party.role-changed': (party, payload) => ({ members: withMember(party, payload, { role: payload.role }) }),
  'party.all-invite-changed': (_, { allInvite }) => ({ allInvite }),
  'party.mute-changed': (_, { muted }) => ({ muted }),
  'party.visibility-changed': (_, payload) => ({ public: payload.public }),
  'party.member-away': (party, payload) => ({ members: withMember(party, payload, { isAway: true }) }),
  'party.member-returned': (party, payload) => ({ members: withMember(party, payload, { isAway: false }) }),
  'party.member-hidden': (party, payload) => ({ members: withMember(party, payload, { hidden: payload.hidden }) }),
  'party.member-renamed': (party, payload) => ({ members: withMember(party, payload, { name: payload.playerName }) }),
  'party.members-changed': (party, { change, players }) =>
    players.reduce((before, { id }) => {
      const revision = REVISIONS[`party.${change}`] ?? REVISIONS[`party.member-${change}`];
      return revision(before, { playerId: id });
    }, party),
  'party.disbanded': () => ({ members: [] }),
};

const inBrief = ({ id, leaderId, members, version, public: isPublic = false, allInvite = false, muted = false }) => ({
  id,
  leaderId,
  version,
  public: isPublic,
  allInvite,
  muted,
  members: members.map((member) => ({
    id: member.id,
    name: member.name,
    isAway: member.awayUntil !== undefined,
    role: member.role ?? 'member',
    hidden: member.hidden === true,
  })),
});

/** Only the event that changes one of these tells it, so they are not known once events have been lost. */
const UNTOLD = { public: undefined, allInvite: undefined, muted: undefined };

/** Rebuilds the parties from their events, as a client would. */
export class Replay {
  violations = [];
  parties = new Map();
  types = new Set();

  /** The parties that may move up to a new floor for versions, without an event. */
  #mayJump = new Set();

  /** `torn` has a party's id once for each of its commits that was torn, and so may lack events. */
  constructor(
    private rules,
    private torn = [],
  ) {}

  reset() {
    this.#mayJump = new Set(this.parties.keys());
  }

  #excuse(partyId) {
    return this.torn.includes(partyId) && this.torn.splice(this.torn.indexOf(partyId), 1);
  }

  #hasJumped(party, version) {
    return party && this.#mayJump.has(party.id) && version > party.version + 1000;
  }

  apply(event) {
    this.types.add(event.type);
    const complaints = [];
    this.#apply(event, (what) =>
      complaints.push(`${event.type} of ${event.partyId} at version ${event.version} ${what}`),
    );
    if (complaints.length === 0) return;
    if (!this.#excuse(event.partyId)) return this.violations.push(...complaints);
    if (event.type !== 'party.disbanded')
      this.parties.set(event.partyId, { ...inBrief({ ...event, id: event.partyId }), ...UNTOLD });
  }

  #apply(event, complain) {
    const { type, partyId, payload, version } = event;
    const before = this.parties.get(partyId);
    if (type === 'party.created') {
      if (before || version !== 1) complain('is not a beginning');
      return this.parties.set(partyId, inBrief({ ...event, id: partyId }));
    }
    if (!before) return complain('has no party');

    const isSuccession =
      type === 'party.leader-changed' && !before.members.some(({ id }) => id === payload.previousLeaderId);
    const step = REVISIONS[type] && !isSuccession ? (payload.players?.length ?? 1) : 0;
    const after = { ...before, ...REVISIONS[type]?.(before, payload, event), version: before.version + step };
    if (this.#hasJumped(before, version)) after.version = version;
    if (version !== after.version) complain(`follows version ${before.version}`);
    // The departure of a leader already shows the successor, who is then no moderator.
    after.members = withMember(after, { playerId: event.leaderId }, { role: 'member' });
    if (!isDeepStrictEqual(inBrief(event).members, after.members)) complain('shows other members than its past gives');
    const limit = after.public === false ? this.rules.maxSize : this.rules.publicMaxSize;
    if (type === 'party.joined' && after.members.length > limit) complain('goes over the size limit');

    if (type === 'party.disbanded') this.parties.delete(partyId);
    else this.parties.set(partyId, after);
  }

  violationsAgainst(state) {
    const stored = new Map(partiesIn(state).map((party) => [party.id, inBrief(party)]));
    const ids = new Set([...stored.keys(), ...this.parties.keys()]);
    const differing = [...ids].filter((id) => {
      const [actual, told] = [stored.get(id), this.parties.get(id)];
      const untold =
        actual && told && Object.fromEntries(Object.keys(UNTOLD).map((key) => [key, told[key] ?? actual[key]]));
      if (this.#hasJumped(told, actual?.version)) untold.version = actual.version;
      return !isDeepStrictEqual(actual, told && { ...told, ...untold }) && !this.torn.includes(id);
    });
    const both = (id) =>
      `they give ${JSON.stringify(this.parties.get(id))}, and it is ${JSON.stringify(stored.get(id))}`;
    return [
      ...this.violations,
      ...differing.map((id) => `the events of ${id} do not give its stored state: ${both(id)}`),
    ];
  }
}
