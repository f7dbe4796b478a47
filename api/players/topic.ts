// What a topic, such as invites or chat, says for players: what they can type, and what they read when it happens.
import type { Outcome } from '../../actors/plans/decide.ts';
import type { FloodKind } from '../../actors/plans/flood.ts';
import type { Preparations, SenderPlans } from '../../actors/plans/for-senders.ts';
import type { Caused } from '../../actors/records/growth.ts';
import type { Schemas } from '../../actors/records/views.ts';
import type { Viewer } from '../../machines/hiding/viewer.ts';
import type { EventType, Payloads } from '../../machines/party/events.ts';
import type { Action } from '../../machines/party/roles.ts';
import type { Rules } from '../../machines/party/rules.ts';
import type { Party } from '../../machines/party/schema.ts';
import type { PlayerEventType, PlayerPayloads } from '../../machines/player/events.ts';
import type { Person, Presence } from '../../machines/player/schema.ts';
import type { News } from '../../machines/queue/news.ts';
import type { Markup, Value } from './markup/markup.ts';
import type { KeyWith, MessageKey, Translator, ValuesOf } from './translator.ts';

export interface CommandSender {
  readonly plans: SenderPlans;
  readonly rules: Rules;
  readonly now: number;
  readonly viewer: Viewer;
  readonly say: Translator;
  readonly actorId: string;
  readonly presence: Presence;
  readonly lastGame: string | undefined;
  /** The client that passed the line on. */
  readonly clientId: string;
  /** Words a refusal, or the events that the sender is told. `name` is used if the outcome has no subject. */
  tell(outcome: Outcome, name?: Value): Markup[];
  /** Words the news of a ticket that is for the sender. */
  tellNews(news: readonly News[]): Markup[];
  /** What to answer in place of inviting these players, if the line was probably meant as another command. */
  slipIn(invitees: readonly Invitee[]): Markup[] | undefined;
}

/** A name in a typed invite, and the online player who has it. */
export interface Invitee {
  readonly name: string;
  readonly target?: Person;
}

/** Gives the lines that the sender reads. `argument` is as typed, with all its spaces. */
export type Handler = (sender: CommandSender, argument: string) => Promise<Markup[]>;

/** Whose names fit an argument. */
export type NameSource =
  | 'online'
  | 'members'
  | 'invited'
  | 'members-and-invited'
  | 'inviters'
  | 'requesters'
  | 'ignored'
  | 'fellows'
  | 'games';

type NameIn<Key> = Key extends `command.help.${infer Name}.hover` ? Name : never;

export interface Subcommand {
  /** Every subcommand has a row in the help, with a tooltip. */
  readonly name: NameIn<MessageKey>;
  /** Other words for the subcommand, each with the text that it puts before the argument. */
  readonly aliases?: Readonly<Record<string, string>>;
  /** Words that players know from other plugins, and that mean this subcommand or nearly. They only show its usage. */
  readonly suggestedFor?: readonly string[];
  /** As the manual shows it: in angle brackets if it is needed, in square ones if not. */
  readonly argument?: string;
  readonly completes?: NameSource | readonly string[];
  /** The party commands that it sends, whose rights say who may type it. */
  readonly actions: readonly Action[];
  /** Who may type a subcommand that sends no party command. */
  readonly isFor?: 'members' | 'anyone' | 'staff' | 'anyone in a queue';
  /** The flood limit that it counts against. */
  readonly floods: FloodKind;
  /** The sender reads what comes of it on their proxy's stream, as the other members do, and not in the answer. */
  readonly isToldByStream?: true;
  /** Declares what `run` will probably need. This only saves round trips to the store. */
  readonly prepare?: (prepare: Preparations, argument: string) => void;
  readonly run: Handler;
}

export interface Listener {
  readonly id: string;
  readonly say: Translator;
  readonly permissions: readonly string[] | undefined;
  /** Present in the answer to the listener's own command: the name that they typed, as its owner spells it. */
  readonly typed?: { readonly name: string };
}

/** An event as the log has it, where a time may have become text. */
export type Told<Type extends EventType> = Caused<Omit<Schemas['Event'], 'payload'>> & {
  by?: Person;
  payload: {
    [Field in keyof Payloads[Type]]: Payloads[Type][Field] extends Date ? Date | string : Payloads[Type][Field];
  };
};

/** The lines that one player of the event's audience reads. */
export type Narrations<Types extends EventType = EventType> = {
  [Type in Types]: (event: Told<Type>, to: Listener) => readonly (Markup | false)[];
};

export type PlayerNarrations = {
  [Type in PlayerEventType]: (event: { payload: PlayerPayloads[Type] }, to: Listener) => readonly (Markup | false)[];
};

/** The line under `key`. If another player is known to have done it, the line under `key.by`, which names them. */
export function lineBy<Key extends KeyWith<'.by'>>(
  { by }: { by?: Person },
  { id, say }: Listener,
  key: Key,
  values: ValuesOf<Key> & Omit<ValuesOf<`${Key}.by` & MessageKey>, 'actor'>,
): Markup {
  const fuller = (by && by.id !== id ? `${key}.by` : key) as MessageKey;
  return say.fullerLine(fuller, key, { ...values, actor: by?.name ?? '' } as ValuesOf<MessageKey>);
}

/** For the commands that are about the sender's own party, whichever that is. */
export const inOwnParty =
  (run: (sender: CommandSender, argument: string, partyId: string) => ReturnType<Handler>): Handler =>
  async (sender, argument) => {
    const { partyId } = sender.viewer;
    return partyId ? run(sender, argument, partyId) : [sender.say.line('command.no-party')];
  };

/** The same for the commands that show the party, or look for a name in it. */
export const withOwnParty =
  (run: (sender: CommandSender, argument: string, party: Party) => ReturnType<Handler>): Handler =>
  async (sender, argument) => {
    const party = await sender.plans.partyOf(sender.viewer, sender.actorId);
    return party ? run(sender, argument, party) : [sender.say.line('command.no-party')];
  };

/** `on`, `off`, or nothing to toggle. */
export const switchIn = (word: string | undefined): boolean | undefined =>
  word?.trim() ? word.trim().toLowerCase() === 'on' : undefined;

export const msLeft = ({ payload, occurredAt }: Told<'party.expiring'>): number =>
  new Date(payload.expiresAt).getTime() - Date.parse(occurredAt);

export const nameOf = ({ members }: { members: readonly Person[] }, playerId: string): string =>
  members.find(({ id }) => id === playerId)?.name ?? '';
