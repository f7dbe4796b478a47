// Putting a command to a party, and carrying out the decision's effects.

import { afterSeatEffect, isSeatEffect } from '../../machines/game-server/seat-effects.ts';
import { merged } from '../../machines/immutable.ts';
import type { Command } from '../../machines/party/commands.ts';
import * as machine from '../../machines/party/decide.ts';
import type { Effect } from '../../machines/party/effects.ts';
import type { PartyEvent } from '../../machines/party/events.ts';
import { isRefusal, type Refusal } from '../../machines/party/refusals.ts';
import { contextNeededFor } from '../../machines/party/reports.ts';
import { type Party, unformed } from '../../machines/party/schema.ts';
import type { Person } from '../../machines/player/schema.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { PARTY } from '../kinds/party.ts';
import { PLAYER } from '../kinds/player.ts';
import type { Caused } from '../records/growth.ts';
import { keepPendingMoves } from '../records/pending-moves.ts';
import { countPrompts, noteDecline } from '../records/prompts.ts';
import { keepWish } from '../records/wishes.ts';
import { assertStillInParty, lockParties } from './locks.ts';
import { loadMoveContext } from './move-context.ts';
import { applySeatEffects } from './seats.ts';

export interface Decided {
  readonly party: Party;
  readonly now: number;
  readonly events: readonly Caused<PartyEvent>[];
  readonly effects: readonly Effect[];
  /** The other player whom the sender has named. */
  readonly subject?: Person;
}

export type Outcome = Decided | Refusal;

/**
 * Puts a command to a locked party, or to no party, and leaves its effects to the caller. `pending` are the effects of
 * earlier commands that are not carried out yet.
 */
export async function decideOnly(
  tx: Transaction,
  partyId: string | undefined,
  command: Command,
  pending: readonly Effect[] = [],
): Promise<Outcome> {
  const { after: party, now } = partyId ? tx.changeOf(PARTY, partyId) : { after: unformed(''), now: tx.now };
  const start = machine.undecided(party, tx.rules, now);
  const needs = contextNeededFor(start, command);
  const context = needs && (await loadMoveContext(tx, party, needs));
  const gameServer =
    context?.gameServer &&
    pending.filter(isSeatEffect).reduce((server, effect) => afterSeatEffect(server, effect, now), context.gameServer);
  const informed = context ? ({ ...command, context: merged(context, { gameServer }) } as Command) : command;
  const decision = machine.decide(start, informed);

  if (decision.refusal?.refused === 'already-in-party') {
    const guest = 'guest' in command ? command.guest : 'founder' in command ? command.founder : undefined;
    if (guest) await assertStillInParty(tx, guest.id);
  }
  if (decision.refusal) return decision.refusal;
  const events = decision.events.map((event) => merged(event, { cause: command.type }));
  if (partyId) tx.set(PARTY, partyId, decision.party, events);
  return { party: decision.party, now, events, effects: decision.effects };
}

/** Gives the events that the effects have caused in other parties. */
export async function carryOut(tx: Transaction, effects: readonly Effect[], cause?: Command['type']) {
  const events: Caused<PartyEvent>[] = [];
  for (const effect of effects) {
    if (effect.type === 'countPrompts') tx.writeBookkeeping(countPrompts(tx.store.keys, effect));
    if (effect.type === 'noteDecline') {
      const wish = keepWish(tx.store.keys, effect.inviterId, { command: 'invite', targetId: effect.targetId });
      tx.writeBookkeeping([noteDecline(tx.store.keys, effect), wish]);
    }
    if (effect.type === 'keepMoves')
      tx.writeBookkeeping(keepPendingMoves(tx.store.keys, effect.playerId, effect.moves));
    if (effect.type === 'notify')
      tx.set(PLAYER, effect.playerId, tx.get(PLAYER, effect.playerId), [merged(effect.event, { cause })]);
    if (effect.type === 'endPartyOfOne') {
      const ended = await decideOnly(tx, effect.partyId, { type: 'moveOut', actorId: effect.playerId });
      if (!isRefusal(ended)) events.push(...ended.events);
    }
  }
  await applySeatEffects(tx, effects.filter(isSeatEffect));
  return events;
}

/** Puts a command to a party, which it locks unless the caller has, and carries out the effects. */
export async function decide(tx: Transaction, partyId: string | undefined, command: Command): Promise<Outcome> {
  if (partyId && !tx.isOurs(PARTY, partyId)) await lockParties(tx, [partyId]);
  const outcome = await decideOnly(tx, partyId, command);
  if (isRefusal(outcome) || outcome.effects.length === 0) return outcome;
  return { ...outcome, events: [...outcome.events, ...(await carryOut(tx, outcome.effects, command.type))] };
}
