// Everything that a party can be told. Each topic says what its commands carry.

import type { Action } from './roles.ts';
import type { ChatCommand } from './topics/chat.ts';
import type { MatchReport } from './topics/follow-later.ts';
import type { FollowCommand, FollowReport } from './topics/following.ts';
import type { InviteCommand, InviteDeadline } from './topics/invites.ts';
import type { LeadershipCommand } from './topics/leadership.ts';
import type { LonelyDeadline } from './topics/loneliness.ts';
import type { MoveReport, SeatReport } from './topics/lost-seats.ts';
import type { MemberCommand, MemberDeadline, MovingOut } from './topics/members.ts';
import type { MoveDeadline } from './topics/moves.ts';
import type { PlayCommand } from './topics/play.ts';
import type { GraceDeadline, PresenceReport } from './topics/presence.ts';
import type { CancelCommand } from './topics/queueing.ts';
import type { RejoinCommand } from './topics/rejoin.ts';
import type { Ignoring, RequestCommand, RequestDeadline } from './topics/requests.ts';
import type { StaffCommand } from './topics/staff.ts';
import type { StayersDeadline } from './topics/stayers.ts';
import type { VisibilityCommand } from './topics/visibility.ts';

/** Fails to compile for a command that has no row in `RIGHTS`. */
type WithRights<Commands extends { type: Action }> = Commands;

/** What players ask for. */
export type PlayerCommand = WithRights<
  | LeadershipCommand
  | MemberCommand
  | InviteCommand
  | RequestCommand
  | VisibilityCommand
  | FollowCommand
  | PlayCommand
  | CancelCommand
  | RejoinCommand
  | ChatCommand
>;

/** What proxies report about members. */
export type ProxyReport = PresenceReport | FollowReport | MoveReport;

/** What the passing of a deadline brings. */
export type DeadlineCommand =
  MemberDeadline | InviteDeadline | RequestDeadline | GraceDeadline | LonelyDeadline | MoveDeadline | StayersDeadline;

export type Command =
  PlayerCommand | StaffCommand | MovingOut | Ignoring | ProxyReport | MatchReport | SeatReport | DeadlineCommand;

/** What one region of the statechart tells the others. */
export type Signal = { type: 'memberJoined' | 'memberLeft' | 'leaderChanged' };

export type Message = Command | Signal;

/** The message of one type, also where several types share a declaration. */
export type MessageOf<Type extends Message['type'], Among = Message> = Among extends { type: infer Types }
  ? Type extends Types
    ? Among & { type: Type }
    : never
  : never;
