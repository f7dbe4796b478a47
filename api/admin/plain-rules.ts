// The rules for somebody who has never seen the code. The arrows come from the machines, the rights from `RIGHTS`,
// and the times from the settings. Only the words are written here.
import assert from 'node:assert';
import type { AnyStateNode } from 'xstate';
import { moveMachine } from '../../machines/move/chart.ts';
import type { Message } from '../../machines/party/commands.ts';
import { type Action, may, RIGHTS, type Right } from '../../machines/party/roles.ts';
import type { Rules } from '../../machines/party/rules.ts';
import { type Party, unformed } from '../../machines/party/schema.ts';
import { USUAL_GRACE_MS } from '../../machines/party/topics/presence.ts';
import { childrenOf, type Rule, rulesOf, STATES } from './statechart.ts';
import { exactly } from './time-spans.ts';

const ACTIONS: Record<Action, string> = {
  create: 'Start a party',
  invite: 'Invite a player',
  revoke: "Withdraw one's own invite",
  accept: 'Accept an invite',
  deny: 'Decline an invite',
  join: 'Walk into a public party',
  request: 'Ask to join a party',
  approve: 'Let in a player who asked',
  reject: 'Turn down a player who asked',
  chat: 'Chat',
  mute: 'Mute the party, and still chat',
  warp: 'Call the party to a server',
  play: 'Find a match',
  cancel: 'Leave the queue',
  rejoin: 'Return to their own match',
  go: 'Go to the leader',
  kick: 'Kick a member of a lower role',
  kickAway: 'Remove those who are away',
  promote: 'Hand over the lead',
  mod: 'Make a moderator',
  demote: 'Unmake a moderator',
  makePublic: 'Make the party public',
  makePrivate: 'Make the party private',
  allInvite: 'Switch all-invite',
  leave: 'Leave',
  disband: 'End the party',
};

const member = (id: string, more?: object) => ({ id, name: id, joinedAt: 0, ...more });
const SAMPLE: Party = {
  ...unformed(''),
  leaderId: 'a',
  members: [member('a'), member('b', { role: 'moderator' }), member('c')],
};

/** Each role as a player in a party, so that the table is filled in by the very function that the guards ask. */
const ROLES: Record<string, [Party, playerId: string]> = {
  Leader: [SAMPLE, 'a'],
  Moderator: [SAMPLE, 'b'],
  'Stand-in': [{ ...SAMPLE, members: [member('a', { awayUntil: 1 }), member('c')] }, 'c'],
  Member: [SAMPLE, 'c'],
  'No party': [unformed(''), 'd'],
};

function cellOf(action: Action, [party, id]: [Party, string]): string {
  // An outsider's invite starts a party.
  if (may(party, id, action) || (action === 'invite' && may(party, id, 'create'))) return 'yes';
  return may({ ...party, allInvite: true }, id, action) ? 'with all-invite' : '';
}

const withPermission = (text: string, { permission }: Right) => (permission ? `${text}, with ${permission}` : text);

/** A table is its rows, the first of which names the columns. */
export const whoMayDoWhat = (): string[][] => [
  ['', ...Object.keys(ROLES)],
  ...(Object.keys(ACTIONS) as Action[]).map((action) => [
    withPermission(ACTIONS[action], RIGHTS[action]),
    ...Object.values(ROLES).map((role) => cellOf(action, role)),
  ]),
];

const whoDoes = (action: Action) =>
  RIGHTS[action].roles.map((role) => (role === 'leader' ? 'the leader' : `a ${role}`)).join(' or ');

const graceOf = ({ reconnectGraceMs }: Rules) => reconnectGraceMs ?? USUAL_GRACE_MS;

/** The words for an arrow, by its message. False if the party never takes that arrow under these settings. */
const CAUSES: { [Type in Message['type']]?: (rules: Rules) => string | false } = {
  create: () => 'a player starts a party',
  invite: () => 'a player without one invites',
  makePublic: () => `${whoDoes('makePublic')} makes it public`,
  makePrivate: () => `${whoDoes('makePrivate')} makes it private`,
  leaderChanged: () => 'the lead changes hands',
  memberJoined: () => 'somebody joins',
  memberLeft: () => 'all but one leave or are kicked',
  aloneWarning: ({ aloneTimeoutMs, aloneWarningMs }) =>
    aloneWarningMs > 0 && `after ${exactly(Math.max(aloneTimeoutMs - aloneWarningMs, 0))} alone`,
  aloneTimeout: ({ aloneTimeoutMs }) => `after ${exactly(aloneTimeoutMs)} alone`,
  disband: () => `${whoDoes('disband')} ends it`,
  leave: () => 'the last member leaves',
  moveOut: () => 'the last member joins another party',
  disconnect: ({ reconnectGraceMs }) =>
    !reconnectGraceMs && `the last member logs off${reconnectGraceMs === 0 ? '' : ' without a reconnect grace'}`,
  graceExpired: (rules) => graceOf(rules) > 0 && `the last member is away for ${exactly(graceOf(rules))}`,
  staffDisband: () => 'staff end it',
  staffRemove: () => 'staff remove the last member',
};

/** Players and operators know the state `open` as private. */
export const titleOf = ({ key, parent }: AnyStateNode): string =>
  !parent ? 'any state' : key === 'open' ? 'open (private)' : key;

export interface Arrow {
  readonly source: AnyStateNode;
  readonly target: AnyStateNode;
  readonly causes: string[];
}

/** One arrow for each pair of states. */
const arrowsAmong = (
  states: AnyStateNode[],
  causeOf: (message: string, source: AnyStateNode, rule: Rule) => string | false | undefined,
) =>
  states.flatMap((source): Arrow[] => {
    const causes = new Map<AnyStateNode, string[]>();
    for (const [message, list] of rulesOf(source)) {
      for (const rule of list) {
        if (!rule.target || rule.target === source) continue;
        const cause = causeOf(message, source, rule);
        assert(cause !== undefined, `the message ${message} changes a state, and needs its words`);
        if (cause) causes.set(rule.target, [...(causes.get(rule.target) ?? []), cause]);
      }
    }
    return [...causes].map(([target, each]) => ({ source, target, causes: [...new Set(each)] }));
  });

export const partyArrows = (rules: Rules): Arrow[] =>
  arrowsAmong(STATES, (message, { key }) => {
    // If there is a warning, the party has left `alone` before the timeout.
    const isForestalled = message === 'aloneTimeout' && key === 'alone' && rules.aloneWarningMs > 0;
    return !isForestalled && CAUSES[message as Message['type']]?.(rules);
  });

export const MOVE_ARROWS = arrowsAmong(
  [moveMachine.root, ...childrenOf(moveMachine.root)],
  (_, __, rule) => rule.description,
);

export const changesOfState = (arrows: Arrow[]): string[][] => [
  ['From', 'To', 'When'],
  ...arrows.map(({ source, target, causes }) => [titleOf(source), titleOf(target), causes.join('; or ')]),
];

export const timesAndSizes = (rules: Rules): string[][] => [
  ['What', 'How much'],
  ['An invite stands for', exactly(rules.inviteTtlMs)],
  ['A request to join stands for', exactly(rules.requestTtlMs)],
  ['After a no, or no answer, a player may ask again in', exactly(rules.requestCooldownMs)],
  ['A member who loses their connection stays in the party for', exactly(graceOf(rules))],
  ['Members in a private party', String(rules.maxSize)],
  ['Members in a public party', String(rules.publicMaxSize)],
  ["Members by the leader's rank", rules.rankSizes.join(', ')],
];
