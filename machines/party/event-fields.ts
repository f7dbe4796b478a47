// The kinds of field that an event's payload is declared from. Each kind says whom it names, and hiding goes by that.
import type { Person } from '../player/schema.ts';

export interface Field<Value, Names extends string> {
  readonly names: Names;
  /** Never set: it only carries the type. */
  readonly value?: [Value];
}

const field = <Value, Names extends string>(names: Names): Field<Value, Names> => ({ names });

/** A player's id. Viewers who may not see that player do not get the event. */
export const playerId = field<string, 'player'>('player');
/** A list of players. Viewers get it without the players whom they may not see. */
export const players = field<Person[], 'players'>('players');
/** A name or other detail of the player whose id is in the payload's field `idField`. */
export const detailOf = <IdField extends string, Value = string>(idField: IdField) =>
  field<NoInfer<Value>, `detail of ${IdField}`>(`detail of ${idField}`);
/** Names players without being filtered, and so is allowed only in events that go to their audience alone. */
export const forAudience = <Value = string>() => field<NoInfer<Value>, 'audience'>('audience');
export const plain = <Value>() => field<Value, 'nobody'>('nobody');

type NamingField = `${string}${'Id' | 'Name' | 'Ids' | 'Names'}`;
type IdFieldIn<Fields> = { [Name in keyof Fields]: Fields[Name] extends typeof playerId ? Name : never }[keyof Fields];

/** Fails to compile if a detail lacks its player's id, or if a field that looks as if it names a player is plain. */
export type Declared<Fields, Also extends string = never> = {
  [Name in keyof Fields]: Field<
    unknown,
    'player' | 'players' | `detail of ${IdFieldIn<Fields> & string}` | Also | PlainUnlessNaming<Name, Fields[Name]>
  >;
};

type PlainUnlessNaming<Name, Kind> = Name extends NamingField
  ? never
  : Kind extends Field<Person | readonly Person[], string>
    ? never
    : 'nobody';

type ValueOf<Kind> = Kind extends Field<infer Value, string> ? Value : never;
type OptionalIn<Fields> = {
  [Name in keyof Fields]: undefined extends ValueOf<Fields[Name]> ? Name : never;
}[keyof Fields];

export type PayloadOf<Fields> = { [Name in Exclude<keyof Fields, OptionalIn<Fields>>]: ValueOf<Fields[Name]> } & {
  [Name in OptionalIn<Fields>]?: ValueOf<Fields[Name]>;
};
