// Locking parties, putting a command to one, and carrying out the decision's effects.
import { afterSeatEffect, type SeatEffect } from '../../machines/game-server/changes.ts';
import { unreported } from '../../machines/game-server/schema.ts';
import type { Command } from '../../machines/party/commands.ts';
import * as machine from '../../machines/party/decide.ts';
import type { Effect } from '../../machines/party/effects.ts';
import type { PartyEvent } from '../../machines/party/events.ts';
import type { ContextNeeds, MoveContext } from '../../machines/party/move-context.ts';
import { isRefusal, type Refusal } from '../../machines/party/refusals.ts';
import { contextNeededFor } from '../../machines/party/reports.ts';
import { isLobby } from '../../machines/party/rules.ts';
import { findMember, type Party, unformed } from '../../machines/party/schema.ts';
import type { Person } from '../../machines/player/schema.ts';
import { Restart } from '../dispatch/restart.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { PARTY } from '../kinds/party.ts';
import { FIELD, PLAYER, type Player, unlink } from '../kinds/player.ts';
import { readSeats } from '../records/arena-index.ts';
import type { Caused } from '../records/growth.ts';
import { readFollowOfAll } from '../records/preferences.ts';
import { countPrompts, noteDecline } from '../records/prompts.ts';
import { ifReadable, type Reads, type Result } from '../records/reads.ts';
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

/** Restarts the plan if a passed deadline has ended a player's membership, or if their link leads to none. */
function assertLinksHold(tx: Transaction, players: readonly Player[]): void {
  const changeOf = ({ partyId = '' }: Player) => tx.changeOf(PARTY, partyId);
  // Such a player has left since we read them, in which case the commit fails; or their party's record was deleted.
  const strays = players.filter((player) => !findMember(changeOf(player).before, player.id));
  const writes = strays.flatMap((player) => [
    unlink(tx.store.keys, player.id, FIELD.party),
    ...(changeOf(player).before.version === 0 ? [['SREM', tx.store.keys.parties, changeOf(player).id] as const] : []),
  ]);
  const expired = players.filter(
    (player) => !strays.includes(player) && !findMember(changeOf(player).after, player.id),
  );
  if (strays.length + expired.length > 0)
    throw new Restart({ writes, catchUp: expired.map((player) => [PARTY, changeOf(player).id]) });
}

/** A deadline that clients can see is committed by itself first, so that the command starts from a stored version. */
export async function lockParties<const R extends Reads>(
  tx: Transaction,
  partyIds: readonly string[],
  extraReads?: R,
): Promise<Result<R>> {
  const ids = [...new Set(partyIds)].filter((id) => !tx.isOurs(PARTY, id));
  const extra = await tx.lock(
    PARTY,
    ids.map((id) => ({ id })),
    extraReads,
  );
  if (ids.some((id) => tx.get(PARTY, id).version !== tx.changeOf(PARTY, id).before.version)) throw new Restart();
  const players = tx.changesOf(PLAYER).map(({ before }) => before);
  assertLinksHold(
    tx,
    players.filter(({ partyId = '' }) => ids.includes(partyId)),
  );
  return extra;
}

export async function lockParty(tx: Transaction, partyId: string): Promise<Party> {
  await lockParties(tx, [partyId]);
  return tx.get(PARTY, partyId);
}

/** Deadlines are exact: a membership that has ended stands in nobody's way, though its timer has not run yet. */
async function assertStillInParty(tx: Transaction, playerId: string): Promise<void> {
  const player = tx.get(PLAYER, playerId);
  if (!player.partyId || tx.isOurs(PARTY, player.partyId)) return;
  if (await tx.read(ifReadable(tx.watch(tx.record(PARTY, player.partyId))))) assertLinksHold(tx, [player]);
}

export async function loadMoveContext(tx: Transaction, { members, server }: ContextNeeds): Promise<MoveContext> {
  const isGame = server !== undefined && !isLobby(tx.rules, server);
  const { preferences, seats, gameServer } = await tx.read({
    preferences: readFollowOfAll(members.map(({ id }) => id)),
    seats: members.map(({ id, session }) => session?.server !== undefined && readSeats(session.server, id)),
    gameServer: isGame && ifReadable(tx.record(GAME_SERVER, server)),
  });
  const inMatch = members.filter((_, i) => seats[i]?.some(({ state }) => state === 'playing')).map(({ id }) => id);
  return { preferences, inMatch, gameServer: isGame ? (gameServer ?? unreported(server)) : undefined };
}

const isSeatEffect = (effect: Effect): effect is SeatEffect =>
  effect.type === 'holdSeats' || effect.type === 'releaseSeats';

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
  const context = needs && (await loadMoveContext(tx, needs));
  const gameServer =
    context?.gameServer &&
    pending.filter(isSeatEffect).reduce((server, effect) => afterSeatEffect(server, effect, now), context.gameServer);
  const decision = machine.decide(
    start,
    context ? ({ ...command, context: { ...context, gameServer } } as Command) : command,
  );

  if (decision.refusal?.refused === 'already-in-party') {
    const guest = 'guest' in command ? command.guest : 'founder' in command ? command.founder : undefined;
    if (guest) await assertStillInParty(tx, guest.id);
  }
  if (decision.refusal) return decision.refusal;
  const events = decision.events.map((event) => ({ ...event, cause: command.type }));
  if (partyId) tx.set(PARTY, partyId, decision.party, events);
  return { party: decision.party, now, events, effects: decision.effects };
}

/** Gives the events that the effects have caused in other parties. */
export async function carryOut(tx: Transaction, effects: readonly Effect[], cause?: Command['type']) {
  const events: Caused<PartyEvent>[] = [];
  for (const effect of effects) {
    if (effect.type === 'countPrompts') tx.writeBookkeeping(countPrompts(tx.store.keys, effect));
    if (effect.type === 'noteDecline') tx.writeBookkeeping([noteDecline(tx.store.keys, effect)]);
    if (effect.type === 'notify')
      tx.set(PLAYER, effect.playerId, tx.get(PLAYER, effect.playerId), [{ ...effect.event, cause }]);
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
