// What a topic, such as invites or chat, says for players: what they can type, and what they read when it happens.
import type { Transaction } from '../../actors/dispatch/transaction.ts';
import type { FloodKind } from '../../actors/plans/flood.ts';
import type { Outcome } from '../../actors/plans/party-plans.ts';
import type { Queries } from '../../actors/queries/queries.ts';
import type { Origin } from '../../actors/records/log-entries.ts';
import type { Schemas } from '../../actors/records/views.ts';
import type { EventType, Payloads } from '../../machines/party/events.ts';
import type { Action } from '../../machines/party/roles.ts';
import type { PlayerEventType, PlayerPayloads } from '../../machines/player/events.ts';
import type { Person, Presence } from '../../machines/player/schema.ts';
import type { Markup } from './markup/markup.ts';
import type { MessageKey, Translator } from './translator.ts';

export interface CommandSender {
  readonly tx: Transaction;
  readonly queries: Queries;
  readonly say: Translator;
  readonly actorId: string;
  readonly presence: Presence;
  /** The client that passed the line on. */
  readonly clientId: string;
  /**
   * The refusal, or else the narrations of the events that the sender has not been told yet. `name` is that of the player
   * whom they named.
   */
  tell(outcome: Outcome, name?: string): Markup[];
}

/** Gives the lines that the sender reads. `argument` is as typed, with all its spaces. */
export type Handler = (sender: CommandSender, argument: string) => Promise<Markup[]>;

/** Whose names fit an argument. */
export type NameSource =
  'online' | 'members' | 'invited' | 'members-and-invited' | 'inviters' | 'requesters' | 'ignored' | 'games';

type NameIn<Key> = Key extends `command.help.${infer Name}.hover` ? Name : never;

export interface Subcommand {
  /** It has a row in the help, with a tooltip. */
  readonly name: NameIn<MessageKey>;
  /** Other words for it, each with what it puts before the argument. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** As the manual shows it: in angle brackets if it is needed, in square ones if not. */
  readonly argument?: string;
  readonly completes?: NameSource | readonly string[];
  /** What it asks of a party, which says who may type it. */
  readonly actions: readonly Action[];
  /** Who may, if it asks nothing. */
  readonly isFor?: 'members' | 'anyone' | 'staff';
  /** Which of the sender's limits it counts against. */
  readonly floods: FloodKind;
  readonly run: Handler;
}

export interface Listener {
  readonly id: string;
  readonly say: Translator;
  readonly permissions: readonly string[] | undefined;
  /** Present if this is the answer to their own command: the name that they typed, as its owner spells it. */
  readonly typed?: { readonly name: string };
}

/** An event as the log has it, where a time may have become text. */
export type Told<Type extends EventType> = Omit<Schemas['Event'], 'payload'> &
  Origin & {
    payload: {
      [Field in keyof Payloads[Type]]: Payloads[Type][Field] extends Date ? Date | string : Payloads[Type][Field];
    };
  };

/** The lines that one of the event's audience reads. */
export type Narrations<Types extends EventType = EventType> = {
  [Type in Types]: (event: Told<Type>, to: Listener) => readonly (Markup | false)[];
};

export type PlayerNarrations = {
  [Type in PlayerEventType]: (event: { payload: PlayerPayloads[Type] }, to: Listener) => readonly (Markup | false)[];
};

/** For the commands that are about the sender's own party, whichever that is. */
export const inOwnParty =
  (run: (sender: CommandSender, argument: string, partyId: string) => ReturnType<Handler>): Handler =>
  async (sender, argument) => {
    const { partyId } = sender.tx.player(sender.actorId);
    return partyId ? run(sender, argument, partyId) : [sender.say.line('command.no-party')];
  };

/** `on`, `off`, or nothing for the opposite of what is. */
export const switchIn = (word: string | undefined): boolean | undefined =>
  word?.trim() ? word.trim().toLowerCase() === 'on' : undefined;

export const msLeft = ({ payload, occurredAt }: Told<'party.expiring'>): number =>
  new Date(payload.expiresAt).getTime() - Date.parse(occurredAt);

export const nameOf = ({ members }: { members: readonly Person[] }, playerId: string): string =>
  members.find(({ id }) => id === playerId)?.name ?? '';
