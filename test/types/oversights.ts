// Oversights that must fail the build. The compiler fails this file for each one that it lets through.
import { PARTY } from '../../actors/kinds/party.ts';
import { type Declared, detailOf, forAudience, plain, playerId } from '../../machines/party/event-fields.ts';
import type { Person } from '../../machines/player/schema.ts';

type Kind = typeof PARTY;
type OptionalParts = { [Part in keyof Kind]-?: Omit<Kind, Part> extends Kind ? Part : never }[keyof Kind];
export const noPartIsOptional: [OptionalParts] extends [never] ? true : false = true;

const { waiting: _, ...indexes } = PARTY.indexes;
// @ts-expect-error An index that has a key, and that the descriptor leaves out.
export const lacksAnIndex: Kind = { ...PARTY, indexes };

const publicEvent = <Fields extends Declared<Fields>>(fields: Fields) => fields;

publicEvent({ hostId: playerId, hostName: detailOf('hostId'), seats: plain<number>() });
// @ts-expect-error A field that does not say whom it names.
publicEvent({ host: 'Ada' });
// @ts-expect-error A player's id, declared as naming nobody.
publicEvent({ hostId: plain<string>() });
// @ts-expect-error Players, declared as naming nobody.
publicEvent({ hosts: plain<Person[]>() });
// @ts-expect-error A name without the id by which it can be hidden.
publicEvent({ hostName: detailOf('hostId') });
// @ts-expect-error An unfiltered name in an event that everybody gets.
publicEvent({ hostName: forAudience() });
