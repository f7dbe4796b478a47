// Every way in which the rules say no. docs/problems.md is written from this table.
import type { Person } from '../player/schema.ts';

export interface Explanation {
  /** The HTTP status. */
  readonly status: number;
  readonly title: string;
  readonly detail: string;
  /** For the manual: when it happens, and what a client should do. */
  readonly advice: string;
}

export const REFUSALS = {
  'cannot-target-self': {
    status: 400,
    title: 'Cannot target self',
    detail: 'A player cannot do this to themselves.',
    advice: 'A player tried to invite, kick, promote or join themselves.',
  },
  'not-leader': {
    status: 403,
    title: 'Not the leader',
    detail: "Only the party's leader can do this.",
    advice: "The acting player's [role](commands.md#roles) in the party does not allow this.",
  },
  'not-member': {
    status: 403,
    title: 'Not a member',
    detail: 'The player is not a member of this party.',
    advice: 'The sender of the chat message, or the player to kick or promote, is not in this party.',
  },
  'party-banned': {
    status: 403,
    title: 'Banned from the party',
    detail: 'The player was kicked from this party, and needs an invite.',
    advice: 'The player was kicked from this party. An invite from its leader or a moderator lifts the ban.',
  },
  'party-not-found': {
    status: 404,
    title: 'Party not found',
    detail: 'There is no such party.',
    advice: "The party has ended, or never existed. Look up the player's party again.",
  },
  'not-in-party': {
    status: 404,
    title: 'Not in a party',
    detail: 'The player is in no party.',
    advice: 'The player is in no party.',
  },
  'player-not-online': {
    status: 404,
    title: 'Player not online',
    detail: 'No proxy has reported that player.',
    advice:
      'No proxy has reported the acting player, or the player whom the request names. If that player is online, their proxy should send its list of all players again.',
  },
  'invite-not-found': {
    status: 404,
    title: 'Invite not found',
    detail: 'The player has no open invite from that party.',
    advice: "The invite has expired, was answered or revoked, or ended with its party or with the player's disconnect.",
  },
  'join-request-not-found': {
    status: 404,
    title: 'Join request not found',
    detail: 'The player has no open request to this party.',
    advice: 'The join request has expired or was answered.',
  },
  'target-not-in-party': {
    status: 404,
    title: 'Target not in a party',
    detail: 'The named player is in no party.',
    advice: 'The named player has no party to join.',
  },
  'already-in-party': {
    status: 409,
    title: 'Already in a party',
    detail: 'The player is already in a party.',
    advice:
      'The player must leave their party first. If the request has `evenIfAlone`, a player who is alone in a party counts as having no party.',
  },
  'party-full': {
    status: 409,
    title: 'Party full',
    detail: 'The party has no room for another member.',
    advice:
      'The party has reached its size limit, which depends on whether it is public or private. The invite or join request stays open.',
  },
  'party-not-public': {
    status: 409,
    title: 'Party not public',
    detail: 'The party is private. Ask to join it with /party request.',
    advice: 'The party is private. Send a join request instead.',
  },
  'join-request-pending': {
    status: 409,
    title: 'Join request pending',
    detail: 'The player has already asked this party.',
    advice: 'The player has asked already, and the leader has not answered yet.',
  },
  'precondition-failed': {
    status: 412,
    title: 'Precondition failed',
    detail: 'The party is at no version that If-Match names.',
    advice:
      'The party has changed since the version in `If-Match`. Read the party again, and decide whether to repeat the request.',
  },
  'join-request-cooldown': {
    status: 429,
    title: 'Join request cooldown',
    detail: 'The player must wait before asking this party again.',
    advice: "The player's last request to this party was turned down or has expired. `Retry-After` is the time left.",
  },
  'too-many-requests': {
    status: 429,
    title: 'Too many requests',
    detail: 'The party has too many open invites or join requests.',
    advice:
      'The party has 500 open invites, or 500 open join requests. Wait for some to be answered or to expire. On `/admin`: too many wrong passwords were tried. Wait for `Retry-After`.',
  },
  'invites-refused': {
    status: 403,
    title: 'Invites refused',
    detail: 'The player does not take this invite.',
    advice:
      'The player has switched invites off, or ignores the inviter. Do not tell the inviter which of the two applies.',
  },
  muted: {
    status: 403,
    title: 'Muted',
    detail: 'The player is muted.',
    advice: 'The sender has been [muted](staff.md#mutes). `Retry-After` is the time left, if the mute has an end.',
  },
  'party-muted': {
    status: 403,
    title: 'Party muted',
    detail: 'Only the leader and moderators can chat in this party now.',
    advice: 'The party is muted, and the sender is a plain member.',
  },
  'chat-flood': {
    status: 429,
    title: 'Chat flood',
    detail: 'The player has sent too much party chat.',
    advice:
      'The sender has used up their [chat allowance](staff.md#chat-history). `Retry-After` says when this message would fit. The other members can still chat.',
  },
  'not-recent-member': {
    status: 403,
    title: 'Not a recent fellow member',
    detail: 'The player has not been in a party with anybody of that name in the last hour.',
    advice: 'A player can [report](staff.md#reports) only somebody who is in their party, or was within the last hour.',
  },
  'already-reported': {
    status: 409,
    title: 'Already reported',
    detail: 'The player has just reported that player, who has said nothing since.',
    advice:
      'The player has reported that player within the last hour, and the reported player has written no new chat line since.',
  },
  'too-many-reports': {
    status: 429,
    title: 'Too many reports',
    detail: 'The player, or the whole network, has too many open reports.',
    advice:
      'The player has 5 open reports, or the network has 500. There is room again when staff close one of those reports.',
  },
  'member-away': {
    status: 409,
    title: 'Member away',
    detail: 'The member is not connected.',
    advice: 'A member who is disconnected cannot be made the leader.',
  },
  'cannot-follow': {
    status: 409,
    title: 'Cannot follow',
    detail: 'The player cannot be taken to that server.',
    advice:
      "The leader's server is not known, is a login server or matches `QUELEA_NO_FOLLOW_PATTERN`. Or the player is disconnected or on a login server. See [following](commands.md#following).",
  },
  'already-there': {
    status: 409,
    title: 'Already there',
    detail: "The player is on their leader's server.",
    advice: "The player is already on their leader's server, so there is nowhere to move them.",
  },
  'unknown-game': {
    status: 404,
    title: 'Unknown game',
    detail: 'No game server offers that game.',
    advice:
      'No game server has an arena of that game now. A request that would wait in the queue is refused only if no server has had such an arena within a day. A private game also gets this code if all arenas of the game are [drop-in](games.md#reporting-arenas). `GET /v1/games` lists the games.',
  },
  'party-too-large': {
    status: 409,
    title: 'Party too large',
    detail: 'No arena of that game takes a party of this size.',
    advice:
      "The party is larger than the game's arenas, their [teams](games.md#teams) or their `maxPartySize`. Waiting does not help.",
  },
  'no-room': {
    status: 409,
    title: 'No room',
    detail: 'No open arena of that game has room for all of them.',
    advice:
      "The arenas that are big enough are playing or too full, their servers are [drained](games.md#draining-a-server) or [skipped](games.md#when-a-party-is-turned-away), or parties in the queue come first. Ask again with `wait` to join [the queue](queue.md). For `/party go`: the member is on the leader's server, and the leader's arena has no seat for them.",
  },
  'seat-unused': {
    status: 429,
    title: 'Seat unused',
    detail: 'The player has just let a held seat run out.',
    advice:
      'The player did not take the last [seat that was held](games.md#held-seats) for them, and gets no other seat for a minute. `Retry-After` is the time left.',
  },
  'not-queued': {
    status: 404,
    title: 'Not queued',
    detail: 'The player is waiting for no game.',
    advice: 'Neither the player nor their party has a [ticket](queue.md). The ticket may have just ended.',
  },
  'queue-full': {
    status: 429,
    title: 'Queue full',
    detail: 'The queue of that game is full.',
    advice:
      'The game has `QUELEA_QUEUE_LIMIT` tickets already. A ticket that the player has for another game stays in its queue.',
  },
  'no-match-to-rejoin': {
    status: 404,
    title: 'No match to rejoin',
    detail: 'The player has no running match to return to.',
    advice: 'The player has not been offered a [way back](games.md#rejoining), or their match has ended since.',
  },
  'invite-cooldown': {
    status: 429,
    title: 'Invite cooldown',
    detail: 'The player has just declined an invite from this inviter.',
    advice: 'Only for typed commands: the invited player declined an invite from the sender in the last 60 s.',
  },
  'prompt-cooldown': {
    status: 429,
    title: 'Prompt cooldown',
    detail: 'The player has had too many prompts from this one.',
    advice:
      'Only for typed commands: the sender has already prompted that player three times, by invites, join requests or joins, in the last minute.',
  },
} as const satisfies Record<string, Explanation>;

export type RefusalCode = keyof typeof REFUSALS;

/** Where one code has several meanings, each meaning with its code. Every other reason is a code itself. */
const CODES = {
  'needs-moderator': 'not-leader',
  'needs-stand-in': 'not-leader',
  'needs-permission': 'not-leader',
  'target-is-no-lower': 'not-leader',
  'invite-is-not-own': 'not-leader',
  'already-together': 'already-in-party',
  'guest-is-in-a-party': 'already-in-party',
  'must-leave-first': 'already-in-party',
  'guest-is-banned': 'party-banned',
  'no-room-for-guest': 'party-full',
  'party-was-prompted': 'prompt-cooldown',
  'no-seat-with-leader': 'no-room',
  'others-are-first': 'no-room',
  'actor-is-on-the-way': 'cannot-follow',
  'needs-private-game': 'not-leader',
  'no-private-arena': 'unknown-game',
  'reports-are-full': 'too-many-reports',
  'actor-leads': 'cannot-target-self',
  'actor-is-hidden': 'player-not-online',
} as const satisfies Record<string, RefusalCode>;

export type RefusalReason = RefusalCode | keyof typeof CODES;

export interface Refusal {
  /** The problem code of the protocol. */
  readonly refused: RefusalCode;
  /** What players' messages go by. */
  readonly reason: RefusalReason;
  /** The other player that the refusal is about, if any. */
  readonly subject?: Person;
  readonly retryAfterMs?: number;
}

export const refusal = (reason: RefusalReason, subject?: Person): Refusal => ({
  refused: (CODES as Partial<Record<RefusalReason, RefusalCode>>)[reason] ?? (reason as RefusalCode),
  reason,
  ...(subject && { subject: { id: subject.id, name: subject.name } }),
});

export const isRefusal = (value: unknown): value is Refusal =>
  typeof value === 'object' && value !== null && 'refused' in value;
