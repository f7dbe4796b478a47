// What an operator's search finds.
import { isUuid } from '../../infra/uuid.ts';
import type { Arena } from '../../machines/game-server/schema.ts';
import { SEES_ALL } from '../../machines/hiding/viewer.ts';
import type { HeldInvite } from '../../machines/party/held-invites.ts';
import { findMember, type Party } from '../../machines/party/schema.ts';
import type { Preferences } from '../../machines/player/preferences.ts';
import type { Ticket } from '../../machines/queue/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { readSeats } from '../records/arena-index.ts';
import { entriesFor, readFields } from '../records/indexes.ts';
import { readPreferences } from '../records/preferences.ts';
import { readWish, type Wish } from '../records/wishes.ts';
import { invitesOf, partiesByIds, partyById, partyOf } from './parties.ts';
import { fileOn, identify, type PlayerFile } from './player-files.ts';
import { ticketOf } from './tickets.ts';

const MOST_PARTIES = 20;

/** All that can stand in a player's way. */
export interface FoundPlayer extends PlayerFile {
  readonly name: string;
  readonly preferences: Preferences;
  readonly invites: HeldInvite[];
  /** The parties that the player has asked to join, must wait to ask again, or is banned from. */
  readonly outsideOf: Party[];
  readonly arenas: { arenaId: string; state: Arena['state'] }[];
  /** The command that the player was last refused, as they would type it again. */
  readonly wishedLine: string | undefined;
}

export interface Found {
  readonly player?: FoundPlayer;
  readonly party?: Party;
  readonly ticket?: Ticket;
  /** The id may be that of a party that has ended, which the store forgets. */
  readonly isUnknownId?: boolean;
}

/** Gives nothing if the two players have come together since. */
async function lineFor(tx: Transaction, wish: Wish, party: Party | undefined): Promise<string | undefined> {
  if (wish.command === 'play') return `/party play ${wish.game}`;
  const { name } = party && findMember(party, wish.targetId) ? {} : await fileOn(tx, wish.targetId);
  return name && `/party ${wish.command} ${name}`;
}

/** `text` is a party's id, a player's id, or the name of a player who is online or has recently been. */
export async function search(tx: Transaction, text: string): Promise<Found> {
  const named = isUuid(text) ? await partyById(tx, SEES_ALL, text.toLowerCase()) : undefined;
  if (named) return { party: named, ticket: await ticketOf(tx, SEES_ALL, named.leaderId) };

  const id = await identify(tx, text);
  if (!id) return {};
  const [file, party] = [await fileOn(tx, id), await partyOf(tx, SEES_ALL, id)];
  const name = file.name ?? (party && findMember(party, id)?.name);
  if (name === undefined) return { isUnknownId: isUuid(text) };

  const { entries, wish, ...facts } = await tx.read({
    wish: readWish(id),
    preferences: readPreferences(id),
    arenas: readSeats(file.presence?.server ?? '', id),
    entries: readFields(({ outsiders }) => [...entriesFor(outsiders, id), 'LIMIT', '0', `${MOST_PARTIES}`]),
  });
  const partyIds = entries.map(([, partyId = '']) => partyId);
  const outsideOf = await partiesByIds(tx, SEES_ALL, partyIds);
  const [invites, wishedLine] = [await invitesOf(tx, SEES_ALL, id), wish && (await lineFor(tx, wish, party))];
  const player = { ...file, ...facts, name, outsideOf, invites, wishedLine };
  return { party, player, ticket: await ticketOf(tx, SEES_ALL, id) };
}
