// Given, when, then for the rules. A test builds its past from real commands and reports, and compares whole results.
import { expect } from 'vitest';
import { readSettings } from '../../infra/settings/settings.ts';
import { isAwaited } from '../../machines/game-server/holds.ts';
import { drained, reported } from '../../machines/game-server/reports.ts';
import { foldServer } from '../../machines/game-server/schema.ts';
import { freeSeats } from '../../machines/game-server/seats.ts';
import { statusOf, takesPlacements } from '../../machines/game-server/skipping.ts';
import { catchUp, decide, stateOf } from '../../machines/party/decide.ts';
import { missedIn } from '../../machines/party/missed.ts';
import { commandsFor, contextNeededFor } from '../../machines/party/reports.ts';
import type { Rules } from '../../machines/party/rules.ts';
import { isLoggingIn } from '../../machines/party/rules.ts';
import { exists, findMember, unformed } from '../../machines/party/schema.ts';
import { answerIn, directivesIn } from './reading.ts';
import { afterEffects, afterTime, contextIn, holdsIn, playIn, serverIn, setbackIn } from './world.ts';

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
  chatAllowance: 200,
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

export const play = (player, game = 'bedwars', options = {}) => ({
  player,
  ...step('play', (_, __, party, world) =>
    playIn(world, party, guest({ ...player, ...findMember(party, player.id)?.session }, party), {
      game,
      tries: 1,
      refusedBy: [],
    }),
  )(player, options),
});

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
  player: { ...player, ...news },
  effects: news.server ? [{ type: 'noteMove', playerId: player.id, server: news.server }] : [],
  commands(party, world) {
    const member = findMember(party, player.id);
    if (!member) return [];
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

/** The same arena, in teams. `teams` are the players whom the game has put on each. */
export const inTeamsOf = (teamSize, arena, ...teams) => ({
  ...arena,
  teamSize,
  ...(teams.length > 0 && { teams: teams.map((players) => players.map(({ id }) => id)) }),
});

/** A game server's report, after which the party learns of lost seats, and looks for members whose match is over. */
export const reports = (name, ...arenas) => ({
  report: { name, arenas },
  commands: (party) => (exists(party) ? [{ type: 'matchEnded' }] : []),
});

/** The same report, with a sequence. */
export const numbered = (sequence, step) => ({ ...step, report: { ...step.report, sequence } });

export const drain = (name, isDrained = true) => ({ change: [name, (server) => drained(server, isDrained)] });

/** The same step, at another time. */
export const later = (now, step) => ({ ...step, now });

/** The same player, on a server. */
export const on = (player, server) => ({ ...player, server });

export const failToReach = (player, server, { now, ...failure } = {}) => ({
  now,
  commands: (party, world) => [
    {
      type: 'moveFailed',
      failure: { reason: 'refused', ...failure },
      ...setbackIn(world, party, player.id, server, true),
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

/** A world is a decision, and what lies outside its party: the game servers, the players, and how they like to follow. */
export function take(before, { now = before.decision.now, commands = () => [], preferences, isSolo, ...news }) {
  const { rules } = before.decision;
  const party = isSolo ? unformed('') : before.party;
  let { world, notices } = afterTime(before, now, rules);
  const {
    report,
    player,
    effects = [],
    change = report && [report.name, (server) => reported(server, report, now, rules.proxyTimeoutMs)],
  } = news;
  world.preferences = { ...world.preferences, ...preferences };
  if (change) world.servers.set(foldServer(change[0]), change[1](serverIn(world, change[0])));
  if (player) {
    const was = findMember(party, player.id)?.session?.server ?? world.players?.[player.id]?.session.server;
    const previousServer = player.server === was ? world.players?.[player.id]?.previousServer : was;
    world.players = { ...world.players, [player.id]: { ...guest(player, party), previousServer } };
  }

  let decision = catchUp(party, rules, now);
  world = afterEffects(world, effects, now);
  const [caused, given] = [[...decision.events], commands(decision.party, world)];
  function put(command) {
    const [needs, done] = [contextNeededFor(decision, command), decision.effects.length];
    decision = decide(decision, needs ? { ...command, context: contextIn(world, needs) } : command);
    caused.push(...decision.events.slice(caused.length).map((event) => ({ ...event, cause: command.type })));
    world = afterEffects(world, decision.effects.slice(done), now);
  }
  const isLost = (id) => holdsIn(world).some(({ playerId, state }) => playerId === id && state === 'lost');
  for (const { playerId, server } of holdsIn(world))
    if (isLost(playerId)) put({ type: 'seatLost', ...setbackIn(world, decision.party, playerId, server, false) });
  for (const command of given) put(command);
  const sent = given.find(({ isTyped }) => isTyped);
  return {
    ...world,
    decision,
    caused,
    notices,
    sent,
    partyBefore: party,
    party: isSolo ? before.party : decision.party,
  };
}

export const emptyWorld = (changedRules) => ({
  party: unformed('party'),
  decision: { rules: { ...RULES, ...changedRules }, now: 0 },
  servers: new Map(),
});

export const under = (changedRules) => ({
  given(...past) {
    const present = past.flat().reduce((world, next) => {
      const result = take(world, next);
      expect(result.decision.refusal, 'a step of the past was refused').toBeUndefined();
      return result;
    }, emptyWorld(changedRules));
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
    /** What players will be told at their next login, by id. */
    thenMisses(missed) {
      expect(Object.fromEntries(missedIn(world.partyBefore, world.caused))).toEqual(missed);
      return checks;
    },
    /** Goes on with the story. */
    when: (then) => outcome(world, then),
    /** Goes on with steps that are only the past of the next. */
    after: (...steps) => steps.flat().reduce((story, each) => story.when(each), checks),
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
    /** The seats that games are told to wait for, as the arena for each player's id. */
    holding(arenas) {
      expect(
        Object.fromEntries(
          holdsIn(world)
            .filter(isAwaited)
            .map(({ playerId, arenaId }) => [playerId, arenaId]),
        ),
      ).toEqual(arenas);
      return checks;
    },
    /** What games are told about each player whom they are to wait for, as far as `fields` of the holds go. */
    holdingWith(fields, holds) {
      const told = (hold) => [hold.playerId, fields.map((field) => hold[field])];
      expect(Object.fromEntries(holdsIn(world).filter(isAwaited).map(told))).toEqual(holds);
      return checks;
    },
    /** The free seats of all arenas, by game. */
    withFreeSeats(games) {
      const free = {};
      for (const server of world.servers.values())
        for (const arena of server.arenas)
          free[arena.game] = (free[arena.game] ?? 0) + (takesPlacements(server) ? freeSeats(server, arena) : 0);
      expect(free).toEqual(games);
      return checks;
    },
    withStatus(name, status) {
      expect(statusOf(serverIn(world, name))).toBe(status);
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
