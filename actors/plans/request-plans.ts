import { randomUUID } from 'node:crypto';
import type { MessageOf } from '../../machines/party/commands.ts';
import { decide } from '../../machines/party/decide.ts';
import type { Actor, Conditional } from '../../machines/party/decision.ts';
import { isRefusal } from '../../machines/party/refusals.ts';
import { whoMay } from '../../machines/party/roles.ts';
import { requestFrom } from '../../machines/party/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { whoIgnores } from '../records/preferences.ts';
import { decideAdmission, type GuestTerms, lockWithGuest, OFFLINE, type Outcome } from './guests.ts';
import { firstSeenBy } from './names.ts';
import { loadPrompts, UNLIMITED } from './prompts.ts';

/** Joins, or asks to join, the party of any of its members. */
export async function joinOrRequest(
  tx: Transaction,
  type: 'join' | 'request',
  playerId: string,
  targetName: string,
  terms?: GuestTerms,
): Promise<Outcome> {
  const target = await firstSeenBy(tx, playerId, (await tx.load({ name: targetName })).owners);
  return target ? joinOrRequestPlayer(tx, type, playerId, target.id, terms) : OFFLINE;
}

export async function joinOrRequestPlayer(
  tx: Transaction,
  type: 'join' | 'request',
  playerId: string,
  targetId: string,
  terms: GuestTerms = {},
): Promise<Outcome> {
  await tx.load({ players: [targetId] });
  const { presence, partyId = randomUUID() } = tx.player(targetId);
  if (!presence) return OFFLINE;
  const found = await lockWithGuest(tx, partyId, playerId);
  if (!found) return OFFLINE;

  const { party } = tx.decisionOn(partyId);
  // Walking in counts too, or coming and going would flood a public party.
  const prompts = terms.isTyped ? await loadPrompts(tx, playerId, whoMay(party, 'approve')) : UNLIMITED;
  const ignoredBy = type === 'request' && !party.public ? await whoIgnores(tx, party.members, playerId) : [];
  let command = {
    type,
    guest: found,
    targetId,
    ignoredBy,
    evenIfAlone: terms.evenIfAlone,
    promptWaitMs: prompts.promptWaitMs,
  };
  const outcome = await decideAdmission(tx, partyId, found, terms, (guest) => {
    command = { ...command, guest };
    return command;
  });

  if (!isRefusal(outcome)) {
    prompts.count();
    return outcome;
  }
  // A sender is advised to ask instead, so tell them if that would fail too.
  const advisesRequest = terms.isTyped && outcome.refused === 'party-not-public';
  return (advisesRequest && decide(tx.decisionOn(partyId), { ...command, type: 'request' }).refusal) || outcome;
}

export async function answerRequest(
  tx: Transaction,
  partyId: string,
  answer: Pick<MessageOf<'approve' | 'reject'>, 'type'> & Actor & Conditional,
  requesterName: string,
): Promise<Outcome> {
  const { owners, party } = await tx.lock(partyId, { name: requesterName });
  const requester =
    owners.find(({ id }) => requestFrom(party, id)?.isOfHidden) ?? (await firstSeenBy(tx, answer.actorId, owners));
  const found = requester && (await lockWithGuest(tx, partyId, requester.id));
  if (!found) return tx.decide(partyId, { ...answer, guest: undefined });
  // It is the requester who has said whether they would give up their party of one.
  const evenIfAlone = answer.type === 'approve' && requestFrom(party, found.id)?.evenIfAlone;
  return decideAdmission(tx, partyId, found, { evenIfAlone }, (guest) => ({ ...answer, guest }));
}
