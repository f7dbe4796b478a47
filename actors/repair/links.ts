// What must be true between records of different kinds. A party and a game server are the truth about their players'
// links, and a player's presence is the truth about their member's copy of it.
import { isDeepStrictEqual } from 'node:util';
import type { RecordName } from '../../infra/store/keys.ts';
import type { Op } from '../../infra/store/ops.ts';
import { NO_CONTEXT } from '../../machines/party/move-context.ts';
import { findMember, inviteFor, type Member, type Party } from '../../machines/party/schema.ts';
import { idsOf, type Presence, sessionOf } from '../../machines/player/schema.ts';
import type { Ticket } from '../../machines/queue/schema.ts';
import { isOpenFor } from '../../machines/queue/tickets.ts';
import type { Transaction } from '../dispatch/transaction.ts';
import { GAME_SERVER } from '../kinds/game-server.ts';
import { PARTY } from '../kinds/party.ts';
import { FIELD, PLAYER, type Player, readHoldOf, unlink } from '../kinds/player.ts';
import { TICKET } from '../kinds/ticket.ts';
import { decide } from '../plans/decide.ts';
import { lockParties } from '../plans/locks.ts';
import { noteSignOfLife } from '../presence/proxy-records.ts';
import { tellParty } from '../presence/reports.ts';
import { lockWithOwner, tellTicket } from '../queue/reviews.ts';
import { readFlag } from '../records/reads.ts';
import { byWriting, type Inspection, type Violation } from './inspection.ts';

const isMemberCurrent = ({ awayUntil, name, hidden, session }: Member, presence: Presence | undefined): boolean =>
  presence
    ? awayUntil === undefined &&
      name === presence.name &&
      Boolean(hidden) === Boolean(presence.hidden) &&
      isDeepStrictEqual(session && sessionOf(session), sessionOf(presence))
    : awayUntil !== undefined;

/** Brings a member into line with their presence, or removes them if they have gone on to another party. */
async function reviewMember(tx: Transaction, partyId: string, playerId: string): Promise<void> {
  const { presence, partyId: linkedId = partyId } = await lockParties(tx, [partyId], tx.record(PLAYER, playerId));
  const member = findMember(tx.get(PARTY, partyId), playerId);
  if (!member) return;
  if (linkedId !== partyId) {
    if (!findMember(await tx.read(PARTY.read({ id: linkedId })), playerId)) return;
    await decide(tx, partyId, { type: 'graceExpired', actorId: playerId });
    tx.write([['HSET', tx.store.keys.player(playerId), FIELD.party, linkedId]], { evenIfFull: true });
  } else if (!isMemberCurrent(member, presence)) {
    // We no longer know how the player was connected, so they get the reconnect grace of a connection with an id.
    const before = { server: presence?.server, connectionId: '' };
    await tellParty(tx, partyId, playerId, { before, after: presence, isByChoice: false, context: NO_CONTEXT }, []);
  }
}

async function* ofParty(inspection: Inspection, party: Party): AsyncGenerator<Violation> {
  const players = await inspection.read(party.members.map(({ id }) => PLAYER.read({ id })));
  for (const [i, { id, presence, partyId }] of players.entries()) {
    const remedy = { plan: (tx: Transaction) => reviewMember(tx, party.id, id) };
    if (partyId && partyId !== party.id && findMember(await inspection.read(PARTY.read({ id: partyId })), id)) {
      yield { message: `player ${id} is a member of parties ${partyId} and ${party.id}`, remedy };
      continue;
    }
    const link: Op = ['HSET', inspection.store.keys.player(id), FIELD.party, party.id];
    if (partyId !== party.id)
      yield byWriting(`player ${id} is a member of party ${party.id}, and has no link to it`, link);
    if (!isMemberCurrent(party.members[i] as Member, presence))
      yield { message: `member ${id} of party ${party.id} differs from their presence`, remedy };
  }
}

async function* ofPlayer(inspection: Inspection, player: Player): AsyncGenerator<Violation> {
  const { id, presence, partyId, invitedTo, hold, ticketId } = player;
  const [proxy, party, server, ticket, hosts] = await inspection.read([
    presence && readFlag((keys) => ['EXISTS', keys.proxy(presence.proxyId)]),
    partyId !== undefined && PARTY.read({ id: partyId }),
    hold && GAME_SERVER.read({ id: hold.server, parts: [hold.arenaId] }),
    ticketId !== undefined && TICKET.read({ id: ticketId }),
    invitedTo.map((hostId) => PARTY.read({ id: hostId })),
  ]);
  const dangling = (what: string, field: string) =>
    byWriting(`player ${id} ${what}`, unlink(inspection.store.keys, id, field));
  // Once it is known again, the proxy has a full timeout in which to be heard.
  if (presence && !proxy)
    yield {
      message: `player ${id} is on a proxy that is not known`,
      remedy: { plan: (tx) => noteSignOfLife(tx, presence.proxyId) },
    };
  if (party && !findMember(party, id)) yield dangling(`is linked to party ${partyId}, and is no member`, FIELD.party);
  // The reverse is harmless: a held seat without its link only lasts until its deadline.
  if (server && !server.holds.some(({ playerId }) => playerId === id))
    yield dangling('is linked to a seat that is not held', FIELD.hold);
  // In the reverse case, the ticket ends at its next check.
  if (ticket && (ticket.state === 'ended' || ticket.playerId !== id))
    yield dangling('is linked to a ticket that has ended', FIELD.ticket);
  // The reverse is no fault: a disconnect voids a player's invites without locking their parties.
  for (const host of hosts)
    if (!presence || !inviteFor(host, id))
      yield dangling(`holds an invite of party ${host.id} that has ended`, FIELD.invite(host.id));
}

/** A commit writes a ticket before its seats, and a called ticket has no deadline of its own. */
async function* ofTicket(inspection: Inspection, ticket: Ticket): AsyncGenerator<Violation> {
  if (ticket.state !== 'called') return;
  const party = await inspection.read(ticket.partyId !== undefined && PARTY.read({ id: ticket.partyId }));
  const holds = await inspection.read(idsOf([...ticket.lineup, ...(party?.members ?? [])]).map(readHoldOf));
  if (holds.some((hold) => isOpenFor(ticket, hold))) return;
  async function endCall(tx: Transaction) {
    const locked = await lockWithOwner(tx, ticket.id);
    if (locked?.calls === ticket.calls) await tellTicket(tx, ticket.id, { type: 'holdsEnded' });
  }
  yield { message: `ticket ${ticket.id} is called, and has no held seat`, remedy: { plan: endCall } };
}

export const LINKS: { [Name in RecordName]?: (inspection: Inspection, record: never) => AsyncGenerator<Violation> } = {
  party: ofParty,
  player: ofPlayer,
  ticket: ofTicket,
};
