import type { Transaction } from '../../actors/dispatch/transaction.ts';
import { fold } from '../../actors/records/name-index.ts';
import type { Person } from '../../machines/player/schema.ts';

/** A typed name has lost any doubled or trailing spaces that its owner's has. */
export const isCalled = ({ name }: Pick<Person, 'name'>, typed: string): boolean =>
  fold(name).trim().replaceAll(/ +/g, ' ') === fold(typed);

/** A name as its owner spells it, if the command has come across them. */
export const spelled = (tx: Transaction, typed: string): string =>
  tx.loadedPlayers.findLast(({ presence }) => presence && isCalled(presence, typed))?.presence?.name ?? typed;
