// Given, when, then for the rules. A test builds its past from real commands and reports, and compares whole results.
import { expect } from 'vitest';
import { readSettings } from '../../infra/settings/settings.ts';
import { afterSeatEffect, catchUpServer, reported } from '../../machines/game-server/changes.ts';
import { foldServer, unreported } from '../../machines/game-server/schema.ts';
import { freeSeats } from '../../machines/game-server/seats.ts';
import { catchUp, decide, stateOf } from '../../machines/party/decide.ts';
import { commandsFor, contextNeededFor } from '../../machines/party/reports.ts';
import type { Rules } from '../../machines/party/rules.ts';
import { isLoggingIn } from '../../machines/party/rules.ts';
import { exists, findMember, unformed } from '../../machines/party/schema.ts';
import { answerIn, directivesIn } from './reading.ts';

export const RULES: Rules = {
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
  proxyTimeoutMs: 45_000,
  chatHistoryMs: 3_600_000,
  auditLength: 100,
};

export const named = (name) => ({ id: name.toLowerCase(), name });
const nameOf = (id) => id[0].toUpperCase() + id.slice(1);

export const [ada, bo, cy, di, ed] = ['Ada', 'Bo', 'Cy', 'Di', 'Ed'].map(named);

/** The same player, while a member of some other party. */
export const taken = (player) => ({ ...player, inAParty: true });

const guest = (player, party) => ({
  inAParty: Boolean(findMember(party, player.id)),
  holdsInvite: true,
  follow: 'on',
  session: { proxyId: 'p1', server: player.server, permissions: player.permissions, hidden: player.hidden },
  isLoggingIn: isLoggingIn(RULES, player),
  ...player,
});

// A step makes its command from the party as it then is. Its options may say who acts (`by`) and when (`now`).
const step =
  (type, details = () => ({})) =>
  (subject, { by = ada, now, ...rest } = {}) => ({
    now,
    commands: (party, world) => [{ type, ...details(subject, by, party, world), ...rest }],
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
export const [leave, disband, makePublic, makePrivate, chat, warp, disconnect] = [
  ...['leave', 'disband', 'makePublic', 'makePrivate', 'chat', 'warp', 'disconnect'],
].map((type) => step(type, byActor));

/** The plan gives the machine a few arenas from the game's index. Here it gets them all. */
export const play = (player, game = 'bedwars', options = {}) =>
  step('play', (_, __, party, world) => {
    const servers = [...world.servers.values()];
    const sizes = servers.flatMap(({ arenas }) =>
      arenas.filter((each) => each.game === game).map(({ seats }) => seats),
    );
    return {
      actorId: player.id,
      actor: guest({ ...player, ...findMember(party, player.id)?.session }, party),
      game,
      context: contextIn(world, { members: party.members }),
      candidates: { largestSeats: Math.max(0, ...sizes), servers },
      seatHeldOn: holdsIn(world).find(({ playerId }) => playerId === player.id)?.server,
    };
  })(player, options);

/** The same command, typed: its sender reads about it in the answer, and not on their proxy's stream. */
export const typed = (step) => ({
  ...step,
  commands: (party, world) => step.commands(party, world).map((command) => ({ ...command, isTyped: true })),
});

/** The same step, for a player who is in no party. The party that the test is about stays as it is. */
export const alone = (step) => ({ ...step, isSolo: true });

/** What a proxy reports about a member. `news` are the fields of their presence that have changed. */
const presenceOf = (player, news, { isByChoice = true, now, preferences } = {}) => ({
  now,
  preferences,
  commands(party, world) {
    const member = findMember(party, player.id);
    const before = member.session && { ...member.session, name: member.name };
    const after = { proxyId: 'p2', name: member.name, ...before, ...news };
    return [
      ...commandsFor(member, { before, after, isByChoice, context: contextIn(world, { members: [member] }) }, RULES),
    ];
  },
});

export const moveTo = (player, server, options) => presenceOf(player, { server }, options);
export const reconnect = (player, { now, ...news } = {}) => presenceOf(player, news, { now });
export const rename = (player, { name }) => presenceOf(player, { name });
export const dropOut = (player, options) => disconnect(player, { hadConnectionId: true, ...options });
export const hide = (player, hidden = true) => presenceOf(player, { hidden });

export const prefers = (player, follow) => ({ preferences: { [player.id]: follow } });

/** `players` are those in the arena, or a number of strangers. */
export const open = (id, seats, players = [], game = 'bedwars') => ({
  id,
  game,
  seats,
  state: 'open',
  playerIds:
    typeof players === 'number' ? [...Array(players).keys()].map((i) => `${id}${i}`) : players.map((p) => p.id),
});

export const playing = (...arena) => ({ ...open(...arena), state: 'playing' });

/** A game server's report, after which the party looks for members whose match is over. */
export const reports = (name, ...arenas) => ({
  report: { name, arenas },
  commands: (party) => (exists(party) ? [{ type: 'matchEnded' }] : []),
});

/** The same player, on a server. */
export const on = (player, server) => ({ ...player, server });

export const failToReach = (player, server, { now, ...failure } = {}) => ({
  now,
  commands: (_, world) => [
    {
      type: 'moveFailed',
      actorId: player.id,
      server,
      failure: { reason: 'refused', ...failure },
      seatHeldOn: holdsIn(world).find(({ playerId }) => playerId === player.id)?.server,
    },
  ],
});

/** Nothing happens but the passing of time. */
export const at = (now) => ({ now });

export const partyOf = (leader, ...others) => [
  ledBy(leader),
  ...others.flatMap((other) => [invite(other, { by: leader }), accept(other)]),
];

/** A party whose members are all on one server. */
export const partyOn = (server, ...players) => partyOf(...players.map((player) => on(player, server)));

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

const serverIn = ({ servers }, name) => servers.get(foldServer(name)) ?? unreported(name);

const holdsIn = ({ servers }) =>
  [...servers].flatMap(([server, { holds }]) => holds.map((hold) => ({ server, ...hold })));

const withServers = (world, change) => ({
  ...world,
  servers: new Map([...world.servers].map(([name, server]) => [name, change(server)])),
});

/** Only what the machine has asked for, so that a rule which reads more fails. */
const contextIn = (world, { members, server }) => ({
  preferences: Object.fromEntries(members.map(({ id }) => [id, world.preferences[id] ?? 'on'])),
  inMatch: members
    .filter(({ id, session }) =>
      serverIn(world, session?.server ?? '').arenas.some(
        (each) => each.state === 'playing' && each.playerIds.includes(id),
      ),
    )
    .map(({ id }) => id),
  gameServer: server && serverIn(world, server),
});

/** A world is a decision, and what lies outside its party: the game servers, and how players like to follow. */
function take(before, { now = before.decision.now, commands = () => [], preferences, report, isSolo }) {
  const { rules } = before.decision;
  const party = isSolo ? unformed('') : before.party;
  let world = withServers(before, (server) => catchUpServer(server, now, rules.proxyTimeoutMs));
  world.preferences = { ...world.preferences, ...preferences };
  if (report)
    world.servers.set(
      foldServer(report.name),
      reported(serverIn(world, report.name), report, now, rules.proxyTimeoutMs),
    );

  let decision = catchUp(party, rules, now);
  const [caused, given] = [[...decision.events], commands(decision.party, world)];
  for (const command of given) {
    const needs = contextNeededFor(decision, command);
    decision = decide(decision, needs ? { ...command, context: contextIn(world, needs) } : command);
    caused.push(...decision.events.slice(caused.length).map((event) => ({ ...event, cause: command.type })));
  }
  for (const effect of decision.effects.filter(({ type }) => type.endsWith('Seats')))
    world = withServers(world, (server) => afterSeatEffect(server, effect, now));
  const sent = given.find(({ isTyped }) => isTyped);
  return { ...world, decision, caused, sent, partyBefore: party, party: isSolo ? before.party : decision.party };
}

export const under = (changedRules) => ({
  given(...past) {
    const start = {
      party: unformed('party'),
      decision: { rules: { ...RULES, ...changedRules }, now: 0 },
      servers: new Map(),
    };
    const present = past.flat().reduce((world, next) => {
      const result = take(world, next);
      expect(result.decision.refusal, 'a step of the past was refused').toBeUndefined();
      return result;
    }, start);
    return { when: (next) => outcome(present, next) };
  },
});

export const { given } = under({});

/** Under the rules that an operator gets from these settings, and the defaults for all others. */
export const withSettings = (env = {}) => under(readSettings(env, 'dev'));

function outcome(present, next) {
  const world = take(present, next);
  const { decision } = world;
  const checks = {
    decision,
    /** Goes on with the story. */
    when: (later) => outcome(world, later),
    /** All that the proxies are told, by player. An arrow stands for a connect. */
    thenReads(directives) {
      expect([decision.refusal, directivesIn(world, nameOf)]).toEqual([undefined, directives]);
      return checks;
    },
    /** What the sender of a `typed` command reads, also about a refusal. */
    thenAnswers(...lines) {
      expect(answerIn(world)).toEqual(lines);
      return checks;
    },
    thenEmits(...events) {
      expect(decision.refusal).toBeUndefined();
      expect(decision.events.map(({ type, payload }) => [type, payload])).toEqual(events);
      return checks;
    },
    /** `more` may give the refusal's `reason`, `subject` and `retryAfterMs`. */
    thenRefuses(refused, more = {}) {
      const { reason, subject } = decision.refusal ?? {};
      const untouched = take(present, { now: next.now, isSolo: next.isSolo }).decision;
      expect(decision).toEqual({ ...untouched, refusal: { refused, reason, subject, ...more } });
      return checks;
    },
    thenAsksFor(...effects) {
      expect([decision.refusal, decision.effects]).toEqual([undefined, effects]);
      return checks;
    },
    /** All held seats, as the arena for each player's id. */
    holding(arenas) {
      expect(Object.fromEntries(holdsIn(world).map(({ playerId, arenaId }) => [playerId, arenaId]))).toEqual(arenas);
      return checks;
    },
    /** The free seats of all arenas, by game. */
    withFreeSeats(games) {
      const free = {};
      for (const server of world.servers.values())
        for (const arena of server.arenas) free[arena.game] = (free[arena.game] ?? 0) + freeSeats(server, arena);
      expect(free).toEqual(games);
      return checks;
    },
    /** The states of the members who are not idle, by id. */
    withMoves(states) {
      const moves = decision.party.members.map(({ id, move }) => [id, move?.state ?? 'idle']);
      expect(Object.fromEntries(moves.filter(([, state]) => state !== 'idle'))).toEqual(states);
      return checks;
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
