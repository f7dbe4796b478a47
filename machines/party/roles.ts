// Who may do what. Guards, audiences, the help and tab completion all ask here.
import type { PlayerCommand } from './commands.ts';
import { type Party, seatOf } from './schema.ts';

export type Role = 'leader' | 'member' | 'outsider';

export interface Right {
  readonly roles: readonly Role[];
  /** What a player also needs who types it. A server that calls REST checks permissions by itself. */
  readonly permission?: string;
}

const LEADER: Right = { roles: ['leader'] };
const MEMBERS: Right = { roles: ['leader', 'member'] };
const OUTSIDERS: Right = { roles: ['outsider'] };

export const RIGHTS = {
  create: OUTSIDERS,
  // An outsider's invite starts a party of their own.
  invite: LEADER,
  accept: OUTSIDERS,
  deny: OUTSIDERS,
  join: OUTSIDERS,
  request: OUTSIDERS,
  approve: LEADER,
  reject: LEADER,
  leave: MEMBERS,
  kick: LEADER,
  promote: LEADER,
  makePublic: { ...LEADER, permission: 'quelea.party.public' },
  makePrivate: LEADER,
  disband: LEADER,
  warp: LEADER,
  chat: MEMBERS,
} satisfies Record<PlayerCommand['type'], Right>;

export type Action = keyof typeof RIGHTS;

export const roleOf = (party: Party, playerId: string): Role =>
  !seatOf(party, playerId) ? 'outsider' : playerId === party.leaderId ? 'leader' : 'member';

export const may = (party: Party, playerId: string, action: Action): boolean =>
  RIGHTS[action].roles.includes(roleOf(party, playerId));

export const whoMay = (party: Party, action: Action): string[] =>
  party.members.filter(({ id }) => may(party, id, action)).map(({ id }) => id);

export function hasPermission(permissions: readonly string[] | undefined, action: Action): boolean {
  const { permission }: Right = RIGHTS[action];
  return permission === undefined || permissions?.includes(permission) === true;
}
