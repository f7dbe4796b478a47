// Reading parties. A query takes no lock, applies passed deadlines, and shows only what its viewer may see.
import { canSee, countsAsHidden, type Viewer, withoutHidden } from '../../machines/hiding/viewer.ts';
import type { HeldInvite } from '../../machines/party/held-invites.ts';
import { exists, findMember, inviteFor, type Party } from '../../machines/party/schema.ts';
import { Restart } from '../dispatch/restart.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PARTY } from '../kinds/party.ts';
import { PLAYER } from '../kinds/player.ts';
import { allEntries, readFields } from '../records/indexes.ts';
import { readPastVersion } from '../records/past-versions.ts';
import { ifReadable } from '../records/reads.ts';

/**
 * Nobody is shown a version that has not been committed. The dispatcher commits such deadlines after the plan has
 * released its locks: a plan that did so itself could wait for its own lock.
 */
function seenBy(tx: Transaction, viewer: Viewer, parties: readonly (Party | undefined)[]): Party[] {
  const found = parties.filter((party) => party !== undefined);
  const stale = found.filter(
    ({ id, version }) => !tx.isOurs(PARTY, id) && version !== tx.changeOf(PARTY, id).before.version,
  );
  if (stale.length > 0) throw new Restart({ catchUp: stale.map(({ id }) => [PARTY, id]) });
  return found.map((party) => withoutHidden(party, viewer)).filter(exists);
}

export const partyById = async (tx: Transaction, viewer: Viewer, partyId: string): Promise<Party | undefined> =>
  seenBy(tx, viewer, [await tx.read(tx.record(PARTY, partyId))])[0];

/** The parties that exist and can be read, all in one round trip. */
export const partiesByIds = async (tx: Transaction, viewer: Viewer, partyIds: readonly string[]): Promise<Party[]> =>
  seenBy(tx, viewer, await tx.read(partyIds.map((id) => ifReadable(tx.record(PARTY, id)))));

export function preparePartyOf(tx: Transaction, playerId: string): void {
  const hint = tx.hints.partyOf(playerId);
  if (hint) tx.readAhead(PARTY.read({ id: hint.partyId }));
}

export async function partyOf(tx: Transaction, viewer: Viewer, playerId: string): Promise<Party | undefined> {
  const { partyId } = await tx.read(tx.record(PLAYER, playerId));
  const party = partyId ? await partyById(tx, viewer, partyId) : undefined;
  return party && findMember(party, playerId) && party;
}

/** `pastVersion` is the highest version at which the player was recently in any earlier party. */
export async function partyWithPastVersion(tx: Transaction, viewer: Viewer, playerId: string) {
  preparePartyOf(tx, playerId);
  const [past] = await tx.read([readPastVersion(playerId), tx.record(PLAYER, playerId)]);
  // The writes that the store has lost may include a party of theirs, at any version below the floor.
  return { party: await partyOf(tx, viewer, playerId), pastVersion: Math.max(past, tx.store.versionFloor - 1) };
}

/** The ids of the parties that have a member on that server, or on the way there. */
export const partyIdsOn = async (tx: Transaction, server: string): Promise<string[]> =>
  (await tx.read(readFields((keys) => allEntries(keys.partiesOn(server))))).flat();

/** The soonest to expire comes first. A hidden inviter is visible to the invited player, and to nobody else. */
export async function invitesOf(tx: Transaction, viewer: Viewer, playerId: string): Promise<HeldInvite[]> {
  const { invitedTo, presence } = await tx.read(tx.record(PLAYER, playerId));
  if (!canSee(viewer, { id: playerId, hidden: presence?.hidden })) return [];
  const parties = await tx.read(invitedTo.map((id) => ifReadable(tx.record(PARTY, id))));
  const held = parties.flatMap((party) => {
    const invite = party && inviteFor(party, playerId);
    return invite ? { party, invite } : [];
  });
  // An inviter may have left the party since, or may be away and shown as hidden by the party alone.
  const seesAll = viewer.seesHidden || viewer.playerId === playerId;
  const inviters = seesAll ? [] : await tx.read(held.map(({ invite }) => tx.record(PLAYER, invite.inviter.id)));
  const hiddenIds = inviters.filter(countsAsHidden).map(({ id }) => id);
  const isHidden = ({ party, invite: { inviter } }: HeldInvite) =>
    hiddenIds.includes(inviter.id) || findMember(party, inviter.id)?.hidden;
  return held.filter((each) => seesAll || !isHidden(each)).sort((a, b) => a.invite.expiresAt - b.invite.expiresAt);
}
