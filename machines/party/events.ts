// Everything that can happen in a party: the event's payload, whom it names, who is told, and how far it goes.
import type { MoveFailure } from '../player/events.ts';
import { idsOf, type Person } from '../player/schema.ts';
import { type Declared, detailOf, forAudience, type PayloadOf, plain, playerId, players } from './event-fields.ts';
import { whoMay } from './roles.ts';
import type { Party } from './schema.ts';

/** The players whose proxies are asked to tell them. `party` is as it stood after the event. */
type Audience<Payload> = (party: Party, payload: Payload, holdsInvite: (id: string) => boolean) => readonly string[];

/** Part of the protocol: every stream and the channel get it. `relay` is the operation that game servers are told. */
const publicEvent = <Fields extends Declared<Fields>>(
  fields: Fields,
  audience: Audience<PayloadOf<Fields>>,
  relay?: string,
) => ({ visibility: 'public' as const, fields, audience, relay });

/** Only for its audience. */
const privateEvent = <Fields extends Declared<Fields, 'audience'>>(
  fields: Fields,
  audience: Audience<PayloadOf<Fields>>,
) => ({ visibility: 'private' as const, fields, audience, relay: undefined });

export type DisbandReason = 'leader' | 'last-member-left' | 'expired-alone' | 'staff';

/** Why an invite or a join request ends without an answer. */
export type Ending = 'expired' | 'party-ended';

export type MemberChange = 'left' | 'kicked' | 'away' | 'returned';

/** Why a member was or was not called. */
export type Verdict =
  | ('called' | 'asked' | 'asked-too-often' | 'playing' | 'in-match' | 'hidden' | 'declining')
  | ('away' | 'logging-in' | 'unknown' | 'no-seat' | 'seat-unused');

export type NamesByVerdict = Partial<Record<Verdict, string[]>>;

const PLAYER = { playerId, playerName: detailOf('playerId') };
const REQUESTER = { requesterId: playerId, requesterName: detailOf('requesterId') };
const INVITER = { inviterId: playerId, inviterName: detailOf('inviterId') };
const INVITE = { ...INVITER, targetId: playerId, targetName: detailOf('targetId') };
const [server, expiresAt, ending] = [plain<string>(), plain<Date>(), plain<Ending>()];
const flag = plain<true | undefined>();
const [leaderName, playerIds] = [forAudience(), forAudience<string[]>()];

const nobody = () => [];
const members = (party: Party) => idsOf(party.members);
const thePlayer = (_: Party, payload: { playerId: string }) => [payload.playerId];
const thePlayers = (_: Party, payload: { playerIds: string[] }) => payload.playerIds;
const membersAndPlayer = (party: Party, payload: { playerId: string }) => [...members(party), payload.playerId];
/** The target is not told about an invite that their disconnect has voided, or that they have chosen to ignore. */
const bothSidesOfInvite: Audience<PayloadOf<typeof INVITE>> = (_, { inviterId, targetId }, holdsInvite) =>
  holdsInvite(targetId) ? [inviterId, targetId] : [inviterId];
const bothSidesOfRequest: Audience<PayloadOf<typeof REQUESTER>> = (party, { requesterId }) => [
  ...whoMay(party, 'approve'),
  requesterId,
];

export const EVENTS = {
  'party.created': publicEvent({}, members, 'PARTY_CREATED'),
  'party.joined': publicEvent(PLAYER, members, 'MEMBER_JOINED'),
  'party.left': publicEvent({ ...PLAYER, reason: plain<'leave' | 'disconnect'>() }, membersAndPlayer, 'MEMBER_LEFT'),
  'party.kicked': publicEvent({ ...PLAYER, reason: plain<'staff' | undefined>() }, membersAndPlayer, 'MEMBER_KICKED'),
  'party.leader-changed': publicEvent(
    { previousLeaderId: playerId, leaderId: playerId, wasPublic: plain<true | undefined>() },
    members,
    'LEADER_CHANGED',
  ),
  'party.disbanded': publicEvent(
    { formerMembers: players, reason: plain<DisbandReason>() },
    (_, { formerMembers }) => idsOf(formerMembers),
    'PARTY_DISBANDED',
  ),
  'party.expiring': publicEvent({ expiresAt }, members),
  'party.visibility-changed': publicEvent({ public: plain<boolean>() }, members, 'VISIBILITY_CHANGED'),
  'party.role-changed': publicEvent({ ...PLAYER, role: plain<'moderator' | 'member'>() }, members),
  'members.joined': privateEvent({ newcomers: players }, members),
  'stand-in.began': privateEvent({ ...PLAYER, leaderName }, members),
  'stand-in.ended': privateEvent({ leaderName }, members),

  'party.member-away': publicEvent(PLAYER, members),
  'party.member-returned': publicEvent(PLAYER, members),
  // No rule emits this event: `condense` makes it out of many others.
  'party.members-changed': publicEvent({ change: plain<MemberChange>(), players }, (party, payload) =>
    idsOf([...party.members, ...payload.players]),
  ),
  'party.member-hidden': publicEvent({ ...PLAYER, hidden: plain<boolean>() }, nobody),
  'party.member-renamed': publicEvent({ ...PLAYER, previousName: detailOf('playerId') }, members),

  'party.invited': publicEvent({ ...INVITE, expiresAt }, ({ leaderId }, to) => [leaderId, to.inviterId, to.targetId]),
  'party.denied': publicEvent({ ...PLAYER, ...INVITER }, membersAndPlayer),
  'party.invite-revoked': publicEvent(INVITE, bothSidesOfInvite),
  'invite.ended': privateEvent({ ...INVITE, reason: ending }, bothSidesOfInvite),
  'party.all-invite-changed': publicEvent({ allInvite: plain<boolean>() }, members),

  'party.join-requested': publicEvent({ ...REQUESTER, expiresAt }, bothSidesOfRequest),
  'party.join-request-answered': publicEvent(
    { ...REQUESTER, outcome: plain<'accepted' | 'denied'>() },
    bothSidesOfRequest,
  ),
  'request.ended': privateEvent({ ...REQUESTER, leaderName, reason: ending }, bothSidesOfRequest),
  'requests.shown': privateEvent({ playerId, requesterNames: forAudience<string[]>() }, thePlayer),

  'party.chat': publicEvent(
    {
      senderId: playerId,
      senderName: detailOf('senderId'),
      senderPrefix: detailOf<'senderId', string | undefined>('senderId'),
      message: detailOf('senderId'),
    },
    members,
  ),
  'party.mute-changed': publicEvent({ muted: plain<boolean>() }, members),

  // The original plugin acts on `party.warp`. Our plugin acts on `follow.summoned`.
  'party.warp': publicEvent({ server, from: plain<string | undefined>() }, nobody),
  'follow.summoned': privateEvent({ server, playerIds }, thePlayers),
  'follow.seated': privateEvent({ leaderName, playerIds }, thePlayers),
  'follow.no-seat': privateEvent({ leaderName, playerIds }, thePlayers),
  'follow.offered': privateEvent(
    { server, leaderName, playerIds, lacks: plain<'seat' | 'room-for-all' | undefined>() },
    thePlayers,
  ),
  'follow.decided': privateEvent({ playerId, server, names: forAudience<NamesByVerdict>() }, thePlayer),
  'follow.restricted': privateEvent({ playerId, server }, thePlayer),
  'follow.no-room': privateEvent({ ...PLAYER, server, followers: players }, (_, payload) => [
    payload.playerId,
    ...idsOf(payload.followers),
  ]),
  'follow.failed': privateEvent(
    {
      playerId,
      server,
      isLeaderElsewhere: flag,
      reason: plain<MoveFailure['reason']>(),
      detail: plain<MoveFailure['detail']>(),
      detailArguments: plain<MoveFailure['detailArguments']>(),
    },
    thePlayer,
  ),
  'follow.reported': privateEvent({ server, playerNames: forAudience<string[]>(), isLeaderElsewhere: flag }, (party) =>
    whoMay(party, 'warp'),
  ),

  'play.placed': privateEvent(
    { ...PLAYER, game: plain<string>(), server, members: forAudience<(Person & { verdict: Verdict })[]>() },
    members,
  ),
  'play.turned-away': privateEvent({ ...PLAYER, server, playerIds }, thePlayers),
  'play.member-in-match': privateEvent({ ...PLAYER, leaderName, game: plain<string>(), playerIds }, thePlayers),
  'play.seats-lost': privateEvent({ server, playerIds }, thePlayers),
  'play.called-off': privateEvent({ playerIds }, thePlayers),
};

export type EventType = keyof typeof EVENTS;

export type Payloads = { [Type in EventType]: PayloadOf<(typeof EVENTS)[Type]['fields']> };

interface Circumstances {
  /** As it stood afterwards. */
  party: Party;
  /** The players who are left out of the audience. */
  except?: readonly string[];
  /** A member whose whereabouts the payload gives without naming them. Only viewers who may see them get the event. */
  locatesId?: string;
  /** The member who did it. Only the event's audience is told, and no client. */
  by?: Person;
}

export type PartyEvent = { [Type in EventType]: { type: Type; payload: Payloads[Type] } & Circumstances }[EventType];

export function audienceOf(
  { type, party, payload, except }: PartyEvent,
  holdsInvite: (playerId: string) => boolean = () => true,
): string[] {
  const audience = new Set((EVENTS[type].audience as Audience<typeof payload>)(party, payload, holdsInvite));
  for (const id of except ?? []) audience.delete(id);
  return [...audience];
}
