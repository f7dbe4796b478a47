import assert from 'node:assert';
import type { Person, Session } from './schema.ts';

/** An online player who need not be a member, with what the party cannot know about them by itself. */
export interface Guest extends Person {
  readonly session: Session;
  readonly inAParty: boolean;
  /** A disconnect voids a player's invites without asking their parties, so the player has a say too. */
  readonly holdsInvite: boolean;
}

export interface MoveFailure {
  readonly reason: 'unknown-server' | 'refused' | 'unreachable';
  /** What the server said. */
  readonly detail?: string;
  /** What fills its gaps, if that is a translation key. */
  readonly detailArguments?: readonly string[];
}

export interface Details {
  actorId: string;
  targetId: string;
  founder: Guest;
  guest: Guest;
  name: string;
  message: string;
  server: string;
  session: Session;
  failure: MoveFailure;
}

type With<Type, Needed extends keyof Details = never, Optional = unknown> = Type extends string
  ? { type: Type } & Pick<Details, Needed> & Optional
  : never;

/** The versions that the sender expects the party to be at; any, if absent. */
export interface Conditional {
  ifMatch?: readonly number[];
}

/** What players ask for. A `guest` who may be absent is absent when offline. */
type Asked =
  | With<'create', 'founder'>
  | With<'invite', 'actorId' | 'founder' | 'guest'>
  | With<'accept' | 'deny', never, { guest?: Guest }>
  | With<'join' | 'request', 'guest' | 'targetId'>
  | With<'approve' | 'reject', 'actorId', Conditional & { guest?: Guest }>
  | With<'kick' | 'promote', 'actorId' | 'targetId', Conditional>
  | With<'makePublic' | 'makePrivate' | 'disband', 'actorId', Conditional>
  | With<'warp', 'actorId' | 'server', Conditional & { from?: string }>
  | With<'chat', 'actorId' | 'message'>
  | With<'leave', 'actorId'>;

/** What proxies report about members. */
type Reported =
  | With<'disconnect', 'actorId', { hadConnectionId?: boolean }>
  | With<'present', 'actorId' | 'session'>
  | With<'rename', 'actorId' | 'name'>
  | With<'move', 'actorId' | 'server', { from?: string; isByChoice: boolean }>
  | With<'moveFailed', 'actorId' | 'server' | 'failure'>;

/** What the passing of a deadline brings. */
export type Due =
  | With<'inviteExpired' | 'requestExpired' | 'cooldownEnded', 'targetId'>
  | With<'graceExpired', 'actorId'>
  | With<'aloneWarning' | 'aloneTimeout' | 'stragglersDue'>;

export type Command = Asked | Reported | Due;

/** What one region of the statechart tells the others. */
type Signal = With<'memberJoined' | 'memberLeft' | 'leaderChanged'>;

export type Message = Command | Signal;

/** A detail that the message must carry, given where the statechart uses the guard or change that asks. */
export function detail<Name extends keyof Details>(message: Message, name: Name): Details[Name] {
  const value = (message as Partial<Details>)[name];
  assert(value !== undefined, `${message.type} carries no ${name}`);
  return value;
}
