// Given, when, then for a party that has a ticket, and is alone in its queue. The steps of given.ts all work here. After
// each, the ticket hears of its holds, is reviewed and gets its turn, as the actors would see to.
import { expect } from 'vitest';
import { readSettings } from '../../infra/settings/settings.ts';
import { undecided } from '../../machines/party/decide.ts';
import { nextTicket } from '../../machines/queue/chart.ts';
import { catchUpTicket, deadlinesOf } from '../../machines/queue/deadlines.ts';
import { playerInChargeOf, playFor, reviewed, withAgreement } from '../../machines/queue/lineup.ts';
import { newsOf, statusOf, whoNeedsStatus } from '../../machines/queue/news.ts';
import { isQueued, noTicket, wantOf } from '../../machines/queue/schema.ts';
import { newsOfCalls, newTicket } from '../../machines/queue/tickets.ts';
import { emptyWorld, take } from './given.ts';
import { newsIn } from './reading.ts';
import { playIn } from './world.ts';

/** `terms` may have `goesNow` and `isPrivate`. */
export const queues = (player, terms = {}) => ({ player, request: { leaderId: player.id, ...terms } });
export const comesAlong = ({ id }) => ({ changeTicket: (ticket) => withAgreement(ticket, id, true) });
export const cancels = { changeTicket: (ticket, now) => nextTicket(ticket, { type: 'cancelled' }, now) };

function saved(world, after) {
  const before = world.ticket;
  const payload = statusOf(after, { position: 1, hasServers: true }, before.state === 'called' ? 'returned' : 'joined');
  const status = { type: 'queue.status', payload, playerIds: whoNeedsStatus(before, after) };
  return { ...world, ticket: after, news: [...world.news, status, ...newsOf(before, after)] };
}

const told = (world, event) => saved(world, nextTicket(world.ticket, event, world.decision.now));

function situationOf(world, ticket) {
  const { party, decision } = world;
  const actor = playerInChargeOf({ party, members: party.members }, ticket);
  const play = actor && playIn(world, party, actor, { game: ticket.game, tries: 1, refusedBy: [] });
  const shapes = play?.candidates.shapes ?? [];
  return { decision: undecided(party, decision.rules, decision.now), members: party.members, play, shapes };
}

const effectIn = ({ decision }, type) => decision.effects.find((effect) => effect.type === type);

/** Puts the ticket's `play` to the party. A ticket that is still gathering is offered no arena. */
function playWith(before, ticket) {
  const play = playFor(ticket, situationOf(before, ticket).play);
  const candidates = { ...play.candidates, ...(ticket.state !== 'waiting' && { servers: [] }) };
  const wait = { size: wantOf(ticket).size, isQueueFull: false };
  const world = take(before, { commands: () => [{ type: 'play', ...play, candidates, wait }] });
  if (world.decision.refusal) return { ...before, refusal: world.decision.refusal.refused };
  const { now } = world.decision;
  return saved(world, effectIn(world, 'holdSeats') ? nextTicket(ticket, { type: 'called' }, now) : ticket);
}

function requested(world, { leaderId, goesNow, isPrivate }) {
  const { rules, now } = world.decision;
  const request = { id: 'ticket', game: 'bedwars', partyId: world.party.id, lastRank: 0 };
  const base = isQueued(world.ticket) ? world.ticket : newTicket(request, rules, now * 1000);
  const ticket = { ...base, leaderId, goesNow, isPrivate };
  return playWith(world, reviewed(ticket, { ...situationOf(world, ticket), isRequest: true }));
}

const allHolds = ({ servers }) => [...servers.values()].flatMap(({ holds }) => holds);

function afterSeats(before, start) {
  const returned = effectIn(start, 'returnToQueue');
  let world = effectIn(start, 'holdSeats')?.placement?.ticket ? told(start, { type: 'called' }) : start;
  if (returned) world = told(world, { type: 'turnedAway', servers: returned.servers });
  for (const { call, events } of newsOfCalls(allHolds(before), allHolds(world)))
    if (call === world.ticket.calls) world = events.reduce(told, world);
  return world;
}

function takeWithTicket(before, step) {
  const { now = before.decision.now, request, changeTicket = (ticket) => ticket } = step;
  const caughtUp = saved({ ...before, news: [], refusal: undefined }, catchUpTicket(before.ticket, now));
  const stepped = afterSeats(before, take(caughtUp, step));
  if (stepped.decision.refusal) return { ...stepped, refusal: stepped.decision.refusal.refused };
  if (request) return requested(stepped, request);
  const ticket = changeTicket(stepped.ticket, now);
  const world = saved(stepped, isQueued(ticket) ? reviewed(ticket, situationOf(stepped, ticket)) : ticket);
  return world.ticket.state === 'waiting' ? { ...playWith(world, world.ticket), refusal: undefined } : world;
}

function afterPast(start, past) {
  return past.flat().reduce((before, step) => {
    const world = takeWithTicket(before, step);
    expect(world.refusal, 'a step of the past was refused').toBeUndefined();
    return world;
  }, start);
}

function storyOf(world) {
  const { ticket, refusal } = world;
  const compare = (actual, expected) => {
    expect([refusal, actual]).toEqual([undefined, expected]);
    return story;
  };
  const story = {
    ticket,
    when: (step) => storyOf(takeWithTicket(world, step)),
    after: (...past) => storyOf(afterPast(world, past)),
    /** The ticket's state, and each member's standing by id. */
    thenIs: (state, standings) =>
      compare(
        [ticket.state, Object.fromEntries(ticket.lineup.map(({ id, standing }) => [id, standing]))],
        [state, standings],
      ),
    /** The server of each seat that is held for the ticket's latest call, by player id. */
    thenCalls(servers) {
      const own = [...world.servers.values()].flatMap(({ name, holds }) =>
        holds.filter(({ placement }) => placement?.ticket?.call === ticket.calls).map((hold) => [hold.playerId, name]),
      );
      return compare([ticket.state, Object.fromEntries(own)], ['called', servers]);
    },
    thenEnds: (ending) => compare([ticket.state, ticket.ending], ['ended', ending]),
    thenRefuses: (refused) => expect(refusal).toBe(refused),
    /** All that the members read about the ticket, by name. */
    reading: (lines) => compare(newsIn(world), lines),
    withTimersAt: (...times) =>
      compare(
        deadlinesOf(ticket).sort((a, b) => a - b),
        times,
      ),
  };
  return story;
}

/** Under the default settings, but for a lease that lets game servers be silent throughout a story. */
export function given(...past) {
  const rules = readSettings({ QUELEA_PROXY_TIMEOUT: '1d' }, 'dev');
  return storyOf(afterPast({ ...emptyWorld(rules), ticket: noTicket('ticket') }, past));
}
