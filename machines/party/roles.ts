// Who may do what. Guards, audiences, the help and tab completion all ask here.

import { visibleLeaderOf } from '../hiding/viewer.ts';
import { STAFF_PERMISSION } from '../player/moderation.ts';
import type { Rules } from './rules.ts';
import { findMember, isMemberLoggingIn, type Member, type Party } from './schema.ts';

export type Role = 'leader' | 'moderator' | 'member' | 'outsider';

export interface Right {
  readonly roles: readonly Role[];
  /** Also whoever stands in for a leader who is away. */
  readonly standIn?: true;
  /** Not whoever stands in, whatever their role. */
  readonly butStandIn?: true;
  /** Also the member whom outsiders take for the leader, while the leader is hidden. */
  readonly visibleLeader?: true;
  /** Also every member, while the party has all-invite on. */
  readonly allInvite?: true;
  /** The permission that a player needs to type the command. A server that calls REST checks permissions by itself. */
  readonly permission?: string;
}

const LEADER: Right = { roles: ['leader'] };
const MODERATORS: Right = { roles: ['leader', 'moderator'] };
const MEMBERS: Right = { roles: ['leader', 'moderator', 'member'] };
const OUTSIDERS: Right = { roles: ['outsider'] };
/** An outsider plays by themselves. */
const PLAYERS_IN_CHARGE: Right = { roles: ['leader', 'outsider'], standIn: true, visibleLeader: true };

export const RIGHTS = {
  create: OUTSIDERS,
  // An outsider's invite starts a party of their own.
  invite: { ...MODERATORS, standIn: true, allInvite: true },
  // Only their own invites. Revoking another member's invite needs the right to kick.
  revoke: { ...MODERATORS, standIn: true, allInvite: true },
  accept: OUTSIDERS,
  deny: OUTSIDERS,
  join: OUTSIDERS,
  request: OUTSIDERS,
  approve: { ...MODERATORS, standIn: true },
  reject: { ...MODERATORS, standIn: true },
  leave: MEMBERS,
  // Only members of a lower rank can be kicked.
  kick: MODERATORS,
  kickAway: MODERATORS,
  promote: LEADER,
  mod: LEADER,
  demote: LEADER,
  makePublic: { ...LEADER, permission: 'quelea.party.public' },
  makePrivate: LEADER,
  allInvite: LEADER,
  disband: LEADER,
  warp: { ...LEADER, standIn: true },
  play: PLAYERS_IN_CHARGE,
  cancel: PLAYERS_IN_CHARGE,
  rejoin: { roles: ['leader', 'moderator', 'member', 'outsider'] },
  go: { roles: ['moderator', 'member'], butStandIn: true },
  chat: MEMBERS,
  // Members who may mute the party can still chat while it is muted.
  mute: MODERATORS,
} satisfies Record<string, Right>;

export type Action = keyof typeof RIGHTS;

export const PRIVATE_GAME_PERMISSION = 'quelea.party.private-game';
export const PRIORITY_PERMISSION = 'quelea.queue.priority';

const RANKS: Record<Role, number> = { outsider: 0, member: 1, moderator: 2, leader: 3 };

const roleIn = (party: Party, member: Member | undefined): Role =>
  !member ? 'outsider' : member.id === party.leaderId ? 'leader' : (member.role ?? 'member');

export const roleOf = (party: Party, playerId: string): Role => roleIn(party, findMember(party, playerId));

export const outranks = (party: Party, playerId: string, otherId: string): boolean =>
  RANKS[roleOf(party, playerId)] > RANKS[roleOf(party, otherId)];

export const isPresent = (member: Member): boolean => member.awayUntil === undefined;

export const canLead = (member: Member): boolean => isPresent(member) && !isMemberLoggingIn(member);

/** Moderators first, then members, and last whoever is logging in or away. Among equals, the earliest to join. */
export function successorIn({ members, leaderId }: Party): Member | undefined {
  const others = members.filter(({ id }) => id !== leaderId);
  const candidates = others.filter([canLead, isPresent].find((fits) => others.some(fits)) ?? Boolean);
  return candidates.find(({ role }) => role === 'moderator') ?? candidates[0];
}

/** The leader first, and then the others as they would succeed if all were there. */
export const inLineToLead = (party: Party): Member[] =>
  party.members.toSorted((a, b) => RANKS[roleIn(party, b)] - RANKS[roleIn(party, a)]);

/** The leader, or their successor while the leader is away or logging in. Nobody, if no member can lead. */
export function actingLeaderOf(party: Party): Member | undefined {
  const leader = findMember(party, party.leaderId);
  const member = leader && canLead(leader) ? leader : successorIn(party);
  return member && canLead(member) ? member : undefined;
}

function mayWith(party: Party, action: Action): (member: Member | undefined) => boolean {
  const { roles, standIn, butStandIn, visibleLeader, allInvite }: Right = RIGHTS[action];
  const deputies = [standIn && actingLeaderOf(party), visibleLeader && visibleLeaderOf(party)];
  const barred = butStandIn && actingLeaderOf(party);
  return (member) =>
    (roles.includes(roleIn(party, member)) && !(member && member === barred)) ||
    (member !== undefined && (deputies.includes(member) || Boolean(allInvite && party.allInvite)));
}

export const may = (party: Party, playerId: string, action: Action): boolean =>
  mayWith(party, action)(findMember(party, playerId));

export const whoMay = (party: Party, action: Action): string[] =>
  party.members.filter(mayWith(party, action)).map(({ id }) => id);

export function hasPermission(permissions: readonly string[] | undefined, action: Action): boolean {
  const { permission }: Right = RIGHTS[action];
  return permission === undefined || permissions?.includes(permission) === true;
}

const sizePermission = (size: number) => `quelea.party.size.${size}`;

/** The largest party that a member's permissions allow, or 0. */
export const rankSizeOf = ({ session, rankSize = 0 }: Member, { rankSizes }: Rules): number =>
  session ? Math.max(0, ...rankSizes.filter((size) => session.permissions?.includes(sizePermission(size)))) : rankSize;

export function sizeLimitOf(party: Party, rules: Rules): number {
  const leader = findMember(party, party.leaderId);
  return Math.max(party.public ? rules.publicMaxSize : rules.maxSize, leader ? rankSizeOf(leader, rules) : 0);
}

/** The permissions that a plugin should look up on its proxy. */
export const permissionsThatMatter = ({ rankSizes }: Rules): string[] => [
  ...Object.values<Right>(RIGHTS).flatMap(({ permission }) => permission ?? []),
  STAFF_PERMISSION,
  PRIVATE_GAME_PERMISSION,
  PRIORITY_PERMISSION,
  ...rankSizes.map(sizePermission),
];
