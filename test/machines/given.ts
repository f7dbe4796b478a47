// Given, when, then for the party machine. A test builds its past from real commands, and compares whole results.
import { expect } from 'vitest';
import { catchUp, decide, stateOf } from '../../machines/party/decide.ts';
import { findMember, unformed } from '../../machines/party/schema.ts';

export const RULES = {
  maxSize: 3,
  publicMaxSize: 4,
  rankSizes: [5, 12],
  inviteTtlMs: 60_000,
  requestTtlMs: 60_000,
  requestCooldownMs: 30_000,
  aloneTimeoutMs: 1_800_000,
  aloneWarningMs: 300_000,
  reconnectGraceMs: 0,
  followMode: 'lobby',
  lobbyPattern: /^lobby/,
  noFollowPattern: /^staff/,
  loginPattern: /^auth/,
};

export const [ada, bo, cy, di, ed] = ['Ada', 'Bo', 'Cy', 'Di', 'Ed'].map((name) => ({ id: name.toLowerCase(), name }));

/** The same player, while a member of some other party. */
export const taken = (player) => ({ ...player, inAParty: true });

const guest = (player, party) => ({
  inAParty: Boolean(findMember(party, player.id)),
  holdsInvite: true,
  follow: 'on',
  session: { proxyId: 'p1', server: player.server, permissions: player.permissions },
  ...player,
});

// A step makes its command from the party as it then is. Its options may say who acts (`by`) and when (`now`).
const step =
  (type, details = () => ({})) =>
  (subject, { by = ada, now, ...rest } = {}) => ({
    now,
    commands: (party) => [{ type, ...details(subject, by, party), ...rest }],
  });
const byActor = (actor) => ({ actorId: actor.id });
const onTarget = (target, by) => ({ actorId: by.id, targetId: target.id });
const asGuest = (player, by, party) => ({ guest: player && guest(player, party), targetId: by.id });
const onGuest = (player, by, party) => ({
  actorId: by.id,
  founder: guest(by, party),
  guest: player && guest(player, party),
});

export const ledBy = step('create', (player, _, party) => ({ founder: guest(player, party) }));
export const [invite, approve, reject] = ['invite', 'approve', 'reject'].map((type) => step(type, onGuest));
export const [accept, deny, join, request] = ['accept', 'deny', 'join', 'request'].map((type) => step(type, asGuest));
export const [kick, promote, mod, demote, revoke] = ['kick', 'promote', 'mod', 'demote', 'revoke'].map((type) =>
  step(type, onTarget),
);
export const [kickAway, allInvite, mute, go] = ['kickAway', 'allInvite', 'mute', 'go'].map((type) =>
  step(type, byActor),
);
export const [leave, disband, makePublic, makePrivate, chat, warp, disconnect, rename] = [
  ...['leave', 'disband', 'makePublic', 'makePrivate', 'chat', 'warp', 'disconnect', 'rename'],
].map((type) => step(type, byActor));

export const reconnect = step('present', (actor) => ({ actorId: actor.id, session: { proxyId: 'p2' } }));

/** The same player, on a server. */
export const on = (player, server) => ({ ...player, server });

/** As a proxy reports it: first where they now are, and then that they have moved. */
export const moveTo = (player, server, { isByChoice = true, now, preferences } = {}) => ({
  now,
  commands: (party) => [
    { type: 'present', actorId: player.id, session: { ...findMember(party, player.id).session, server } },
    {
      type: 'move',
      actorId: player.id,
      server,
      from: findMember(party, player.id).session.server,
      isByChoice,
      preferences,
    },
  ],
});

export const failToReach = (player, server, { now } = {}) => ({
  now,
  commands: () => [{ type: 'moveFailed', actorId: player.id, server, failure: { reason: 'refused' } }],
});

/** Nothing happens but the passing of time. */
export const at = (now) => ({ now });

export const partyOf = (leader, ...others) => [
  ledBy(leader),
  ...others.flatMap((other) => [invite(other, { by: leader }), accept(other)]),
];

export const about = ({ id, name }) => ({ playerId: id, playerName: name });
export const joined = (player) => ['party.joined', about(player)];
export const left = (player, reason = 'leave') => ['party.left', { ...about(player), reason }];
export const leaderChanged = (from, to, more = {}) => [
  'party.leader-changed',
  { previousLeaderId: from.id, leaderId: to.id, ...more },
];
export const disbanded = (reason, ...formerMembers) => ['party.disbanded', { reason, formerMembers }];
export const inviteEnded = (target, reason) => [
  'invite.ended',
  { inviterId: ada.id, inviterName: ada.name, targetId: target.id, targetName: target.name, reason },
];
export const invited = (target, expiresAt, inviter = ada) => [
  'party.invited',
  {
    inviterId: inviter.id,
    inviterName: inviter.name,
    targetId: target.id,
    targetName: target.name,
    expiresAt: new Date(expiresAt),
  },
];

export const under = (changedRules) => ({
  given(...past) {
    const rules = { ...RULES, ...changedRules };
    const take = (before, { now = before.now, commands = () => [] }) => {
      const decision = catchUp(before.party, rules, now);
      return commands(decision.party).reduce(decide, decision);
    };
    const present = past.flat().reduce(
      (decision, next) => {
        const result = take(decision, next);
        expect(result.refusal, 'a step of the past was refused').toBeUndefined();
        return result;
      },
      { party: unformed('party'), now: 0 },
    );
    return { when: (next) => outcome(take(present, next), catchUp(present.party, rules, next.now ?? present.now)) };
  },
});

export const { given } = under({});

function outcome(decision, untouched) {
  const checks = {
    decision,
    thenEmits(...events) {
      expect(decision.refusal).toBeUndefined();
      expect(decision.events.map(({ type, payload }) => [type, payload])).toEqual(events);
      return checks;
    },
    thenRefuses(refused, more = {}) {
      expect(decision).toEqual({ ...untouched, refusal: { refused, ...more } });
    },
    atVersions(...versions) {
      expect(decision.events.map(({ party }) => party.version)).toEqual(versions);
      return checks;
    },
    leaving(leader, members, state) {
      expect([decision.party.leaderId, decision.party.members.map(({ id }) => id)]).toEqual([
        leader.id,
        members.map(({ id }) => id),
      ]);
      if (state) expect(stateOf(decision.party)).toEqual(state);
    },
  };
  return checks;
}
