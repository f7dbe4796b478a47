import type { Logger } from '../../infra/logger.ts';
import type { Store } from '../../infra/store/store.ts';
import { catchUp } from '../../machines/party/decide.ts';
import type { Rules } from '../../machines/party/rules.ts';
import { exists, findMember, type Invite, inviteFor, type Party } from '../../machines/party/schema.ts';
import type { Preferences } from '../../machines/player/preferences.ts';
import type { Person, Presence } from '../../machines/player/schema.ts';
import type { Dispatcher } from '../dispatch/dispatcher.ts';
import { ifReadable } from '../records/formats.ts';
import { findByPrefix, ownerIn } from '../records/name-index.ts';
import { loadPreferences } from '../records/preferences.ts';
import { Reader } from '../records/reader.ts';
import { type Game, gameNamesIn, gamesIn } from './games.ts';

export interface HeldInvite {
  readonly party: Party;
  readonly invite: Invite;
  /** One of its two sides is hidden. */
  readonly isOfHidden: boolean;
}

/** Reads take no lock, and never show what a passed deadline has ended. */
export class Queries {
  constructor(
    private readonly store: Store,
    private readonly dispatcher: Dispatcher,
    private readonly rules: Rules,
    private readonly logger: Logger,
  ) {}

  async party(partyId: string): Promise<Party | undefined> {
    const reader = new Reader(this.store);
    await reader.load({ parties: [partyId] });
    const party = await this.#upToDate(reader, partyId);
    return exists(party) ? party : undefined;
  }

  /** Those that exist and can be read, all in one round trip. */
  async parties(partyIds: readonly string[]): Promise<Party[]> {
    const reader = new Reader(this.store);
    await reader.load({ parties: partyIds });
    const readable = partyIds.filter((id) =>
      ifReadable(
        () => reader.storedParty(id),
        (err) => this.logger.error({ err }, 'A party was left out of a list'),
      ),
    );
    return (await Promise.all(readable.map((id) => this.#upToDate(reader, id)))).filter(exists);
  }

  /** `pastVersion` is the highest version at which the player was lately in any party before this one. */
  async partyOf(playerId: string): Promise<{ party: Party; pastVersion: number } | undefined> {
    const reader = new Reader(this.store);
    const { also } = await reader.load({
      players: [playerId],
      also: [['ZSCORE', this.store.keys.pastVersion(playerId), 'v']],
    });
    const { partyId } = reader.player(playerId);
    if (!partyId) return undefined;
    await reader.load({ parties: [partyId] });
    const party = await this.#upToDate(reader, partyId);
    // What the store has lost may include a party of theirs, at any version below the floor.
    const pastVersion = Math.max(Number(also[0]) || 0, this.store.versionFloor - 1);
    return findMember(party, playerId) && { party, pastVersion };
  }

  /** A player, and their party if they have a seat in one. */
  async situationOf(
    playerId: string,
    reader = new Reader(this.store),
  ): Promise<{ presence?: Presence; party?: Party }> {
    await reader.load({ players: [playerId] });
    const { presence, partyId } = reader.player(playerId);
    const party = partyId ? await this.party(partyId) : undefined;
    return { presence, party: party && findMember(party, playerId) && party };
  }

  preferencesOf(playerId: string): Promise<Preferences> {
    return loadPreferences(new Reader(this.store), playerId);
  }

  /** The soonest to expire comes first. */
  async invitesOf(playerId: string, reader = new Reader(this.store)): Promise<HeldInvite[]> {
    await reader.load({ players: [playerId] });
    const { invitedTo, presence } = reader.player(playerId);
    if (invitedTo.length > 0) await reader.load({ parties: invitedTo });
    const held = invitedTo.flatMap((partyId) => {
      const party = ifReadable(
        () => reader.storedParty(partyId),
        (err) => this.logger.error({ err }, 'An invite was left out of a list'),
      );
      const invite = party && inviteFor(catchUp(party, this.rules, reader.now).party, playerId);
      if (!party || !invite) return [];
      return { party, invite, isOfHidden: Boolean(presence?.hidden || findMember(party, invite.inviter.id)?.hidden) };
    });
    return held.sort((a, b) => a.invite.expiresAt - b.invite.expiresAt);
  }

  games(): Promise<Game[]> {
    return gamesIn(this.store);
  }

  /** Cheaper than `games`. */
  gameNames(): Promise<string[]> {
    return gameNamesIn(this.store);
  }

  /** Only staff are offered staff and hidden players. */
  async onlineWithPrefix(prefix: string, limit: number, isForStaff: boolean): Promise<Person[]> {
    const { names, spacedNames, unlistedNames } = this.store.keys;
    const sets = isForStaff ? [names, spacedNames, unlistedNames] : [names, spacedNames];
    const { values } = await this.store.read(sets.map((key) => findByPrefix(key, prefix, limit)));
    return (values.flat() as string[]).map(ownerIn);
  }

  /** Nobody is shown a version that has not been committed. */
  async #upToDate(reader: Reader, partyId: string): Promise<Party> {
    const { party } = reader.currentParty(partyId, this.rules);
    return party.version === reader.storedParty(partyId).version
      ? party
      : (await this.dispatcher.catchUp(partyId)).party;
  }
}
