import { randomUUID } from 'node:crypto';
import { viewerFor } from '../../machines/hiding/viewer.ts';
import { inviteFrom, invitersOf } from '../../machines/party/held-invites.ts';
import type { Actor, Conditional } from '../../machines/party/parts.ts';
import { refusal } from '../../machines/party/refusals.ts';
import { whoMay } from '../../machines/party/roles.ts';
import { requestFrom } from '../../machines/party/schema.ts';
import { idsOf } from '../../machines/player/schema.ts';
import { Restart } from '../dispatch/restart.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PARTY } from '../kinds/party.ts';
import { PLAYER } from '../kinds/player.ts';
import { findOnline, firstSeenBy, fullName } from '../queries/names.ts';
import { invitesOf } from '../queries/parties.ts';
import { readOwners } from '../records/name-index.ts';
import { readWhoIgnores } from '../records/preferences.ts';
import { readPromptTimes } from '../records/prompts.ts';
import { decide, type Outcome } from './decide.ts';
import { type GuestTerms, lockWithGuest, OFFLINE, TYPED } from './guests.ts';
import { acceptHeld } from './invite-plans.ts';

type Asking = 'join' | 'request';
type Answer = { type: 'approve' | 'reject' } & Actor & Conditional;

/** Joins, or asks to join, the party of any of its members. */
export async function joinOrRequest(tx: Transaction, type: Asking, playerId: string, name: string, terms?: GuestTerms) {
  const target = await firstSeenBy(tx, playerId, await tx.read(readOwners(name)));
  return target ? askParty(tx, type, playerId, target.id, terms) : OFFLINE;
}

/** The same when typed. A player who holds that party's invite accepts it. */
export async function askOrAccept(tx: Transaction, type: Asking, playerId: string, text: string): Promise<Outcome> {
  const invites = await invitesOf(tx, viewerFor(tx.get(PLAYER, playerId)), playerId);
  const typed = await fullName(tx, playerId, text, invitersOf(invites));
  const held = inviteFrom(invites, typed);
  if (held) return acceptHeld(tx, playerId, held);
  const target = await findOnline(tx, playerId, typed);
  if (!target || target.id === playerId) return target ? refusal('cannot-target-self') : OFFLINE;
  return { ...(await askParty(tx, type, playerId, target.id, TYPED)), subject: target };
}

async function askParty(tx: Transaction, type: Asking, playerId: string, targetId: string, terms: GuestTerms = {}) {
  const [{ presence, partyId = randomUUID() }] = await tx.read([
    tx.record(PLAYER, targetId),
    terms.evenIfAlone && tx.record(PLAYER, playerId),
  ]);
  const guest = presence && (await lockWithGuest(tx, partyId, playerId, terms));
  if (!guest) return OFFLINE;
  const party = tx.get(PARTY, partyId);
  const facts = await tx.read({
    promptTimes: terms.isTyped && tx.watch(readPromptTimes(playerId, whoMay(party, 'approve'))),
    ignoredBy: type === 'request' && !party.public && readWhoIgnores(idsOf(party.members), playerId),
  });
  return decide(tx, partyId, { type, guest, targetId, ...terms, ...facts });
}

export async function answerRequest(tx: Transaction, partyId: string, answer: Answer, name: string): Promise<Outcome> {
  const [owners, party] = await tx.read([readOwners(name), tx.record(PARTY, partyId)]);
  const requester =
    owners.find(({ id }) => requestFrom(party, id)?.isOfHidden) ?? (await firstSeenBy(tx, answer.actorId, owners));
  if (!requester) return decide(tx, partyId, { ...answer, guest: undefined });

  // The request says whether the requester would give up a party of one, which must then be locked too.
  const givesUp = () => answer.type === 'approve' && requestFrom(tx.get(PARTY, partyId), requester.id)?.evenIfAlone;
  const evenIfAlone = givesUp();
  const guest = await lockWithGuest(tx, partyId, requester.id, { evenIfAlone });
  if (givesUp() !== evenIfAlone) throw new Restart();
  return decide(tx, partyId, { ...answer, guest });
}
