// What commands carry. A guard or a change names the parts that it reads, and so fits only the commands that have them.
import type { FollowPreference } from '../player/preferences.ts';
import type { Person, Session } from '../player/schema.ts';

/** An online player who need not be a member, with what the party cannot know about them by itself. */
export interface Guest extends Person {
  readonly session: Session;
  readonly isLoggingIn: boolean;
  /** False if the guest has only a party of one, and would give it up. */
  readonly inAParty: boolean;
  /** The id of that party of one. */
  readonly givesUpId?: string;
  readonly follow: FollowPreference;
  /** A disconnect voids a player's invites without locking their parties, so the player's own record counts too. */
  readonly holdsInvite: boolean;
}

export type Actor = { readonly actorId: string };
export type Target = { readonly targetId: string };
export type WithGuest = { readonly guest: Guest };
/** The guest is absent when offline. */
export type MaybeGuest = { readonly guest: Guest | undefined };
/** A typed command is held to the player's permissions and limits. A server that calls REST checks those itself. */
export type Typed = { readonly isTyped?: boolean };
/** Only if typed: for each player whom the command would prompt, the times of the sender's latest prompts to them. */
export type Prompting = { readonly promptTimes?: Readonly<Record<string, readonly number[]>> };
/** The members who ignore the sender. */
export type Ignorable = { readonly ignoredBy?: readonly string[] };
/** Without a value, the switch is toggled. */
export type Switching = { readonly isOn?: boolean };
/** The versions that the sender expects the party to be at; any, if absent. */
export type Conditional = { readonly ifMatch?: readonly number[] };
