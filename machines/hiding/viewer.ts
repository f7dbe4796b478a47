// Who may see a hidden player. To every other viewer, a hidden player has gone offline and left their party.
import type { Member, Party } from '../party/schema.ts';
import { isStaff } from '../player/moderation.ts';
import type { Ended, Person, Session } from '../player/schema.ts';

/** The client or player to whom something is shown. Every query and feed takes one. */
export interface Viewer {
  readonly seesHidden: boolean;
  /** For a player, who always sees themselves and their own party. */
  readonly playerId?: string;
  readonly partyId?: string;
}

export const SEES_ALL: Viewer = { seesHidden: true };
export const OUTSIDER: Viewer = { seesHidden: false };

export const viewerFor = (player: { id: string; presence?: Session; partyId?: string }): Viewer => ({
  seesHidden: isStaff(player.presence),
  playerId: player.id,
  partyId: player.partyId,
});

/** A player who has logged off hidden stays hidden, or a later event about them would show that they had been online. */
export const countsAsHidden = ({ presence, ended }: { presence?: Session; ended?: Ended }): boolean =>
  presence ? presence.hidden === true : Boolean(ended?.hiddenBy.length);

export const canSee = (viewer: Viewer, player: { id: string; hidden?: boolean; partyId?: string }): boolean =>
  !player.hidden ||
  viewer.seesHidden ||
  player.id === viewer.playerId ||
  (player.partyId !== undefined && player.partyId === viewer.partyId);

/** The member whom outsiders take for the leader. If all members are hidden, this is the real leader. */
export function visibleLeaderOf<Somebody extends Person & { hidden?: boolean; role?: string }>(party: {
  readonly members: readonly Somebody[];
  readonly leaderId: string;
}): Somebody | undefined {
  const leader = party.members.find(({ id }) => id === party.leaderId);
  if (leader && !leader.hidden) return leader;
  const visible = party.members.filter(({ hidden }) => !hidden);
  return visible.find(({ role }) => role === 'moderator') ?? visible[0] ?? leader;
}

/** The party as the viewer may see it. It has no members if the viewer can see none. */
export function withoutHidden(party: Party, viewer: Viewer): Party {
  const isVisible = ({ id, hidden }: Member) => !hidden || canSee(viewer, { id, hidden, partyId: party.id });
  if (party.members.every(isVisible)) return party;
  const visible = party.members.filter(isVisible);
  const leaderId = visibleLeaderOf(party)?.id ?? '';
  const members = visible.map((member) => (member.id === leaderId ? { ...member, role: undefined } : member));
  const [only] = members.length === 1 ? members : [];
  // A party of one without a lonely clock would give the hidden members away.
  const lonely = only && { since: only.joinedAt, sinceVersion: 0, warned: false, endsAt: Number.POSITIVE_INFINITY };
  return { ...party, leaderId, members, lonely };
}
