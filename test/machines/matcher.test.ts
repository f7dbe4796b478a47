import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { admits, fits } from '../../machines/game-server/shapes.ts';
import { roomIn } from '../../machines/game-server/teams.ts';
import { aheadOf, nextInLine } from '../../machines/queue/matcher.ts';
import { inTeamsOf, open } from './given.ts';
import { anyShape, idsFor, place, serverNamed, serverWith } from './seating.ts';

/** Oldest first. A number stands for a ticket of that size. */
const ticketsOf = (wishes) =>
  wishes.map((wish, rank) => ({ rank, avoided: [], ...(typeof wish === 'number' ? { size: wish } : wish) }));

const roomsIn = (servers) =>
  servers.flatMap((server) => server.arenas.map((arena) => ({ ...roomIn(server, arena), server: server.name })));

const placeTicket = (servers, { rank, size, isPrivate, avoided }, ahead) =>
  place(servers, idsFor(`ticket${rank}`, size), { isPrivate, refusedBy: avoided, ahead });

/** As a pass does it: by the oldest ticket of each class, and the arena with most room of each shape. */
function nextOfPass(servers, waiting) {
  const classOf = ({ size, isPrivate, avoided }) => [size, isPrivate, avoided].join();
  const shapeOf = ({ seats, teamSize, maxPartySize, dropIn }) => [seats, teamSize, maxPartySize, dropIn].join();
  const lastOfEach = (items, keyOf) => [...new Map(items.map((item) => [keyOf(item), item])).values()];
  const heads = lastOfEach(waiting.toReversed(), classOf);
  const rooms = roomsIn(servers).sort((a, b) => a.gap - b.gap);
  return nextInLine(heads, lastOfEach(rooms, shapeOf))
    .map((ticket) => ({ ticket, ...placeTicket(servers, ticket, aheadOf(ticket.rank, heads)) }))
    .find(({ arenaId }) => arenaId);
}

/** By the book: every ticket, oldest first, against every arena. A drop-in arena is for the oldest that it could take. */
function nextOfScan(servers, waiting) {
  const mayHave = (room, ticket) => !ticket.avoided.includes(room.server) && admits(room, ticket);
  const gets = (ticket) => (room) =>
    mayHave(room, ticket) && fits(room, ticket) && (!room.dropIn || waiting.find((t) => mayHave(room, t)) === ticket);
  const ticket = waiting.find((each) => roomsIn(servers).some(gets(each)));
  return ticket && { ticket, ...placeTicket(servers, ticket, aheadOf(ticket.rank, waiting)) };
}

/** The calls in their order, each as the ticket's place in the queue, counted from 0, and its arena. */
function callsOn(start, wishes, nextOf = nextOfPass) {
  let [servers, waiting] = [start, ticketsOf(wishes)];
  const calls = [];
  for (let next = nextOf(servers, waiting); next; next = nextOf(servers, waiting)) {
    calls.push(`${next.ticket.rank} ${next.arenaId}`);
    [servers, waiting] = [next.servers, waiting.filter((ticket) => ticket !== next.ticket)];
  }
  return calls;
}

const dropIn = (...arena) => ({ ...open(...arena), dropIn: true });

test('a fresh arena goes to the oldest tickets that it can hold, and small ones fill its gaps', () =>
  expect(callsOn([serverWith(inTeamsOf(4, open('a', 8)))], [3, 2, 4, 3, 2, 1, 1])).toEqual([
    '0 a',
    '1 a',
    '4 a',
    '5 a',
  ]));

test('a private game gets the empty arena that it has waited for, and later tickets get the rest', () =>
  expect(callsOn([serverWith(open('begun', 4, 3), open('empty', 4))], [{ size: 2, isPrivate: true }, 2, 1])).toEqual([
    '0 empty',
    '2 begun',
  ]));

test('a ticket that avoids the only server with room does not hold up those behind it', () =>
  expect(callsOn([serverWith(open('a', 2))], [{ size: 2, avoided: ['bw-1'] }, 2])).toEqual(['1 a']));

describe('a player who does not wait', () => {
  const arenaFor = (arena, ...waiting) => place([serverWith(arena)], ['ada'], { ahead: ticketsOf(waiting) }).arenaId;

  test('gets no seat that a ticket could use', () => expect(arenaFor(open('a', 8, 6), 2)).toBeUndefined());

  test('gets a seat that no ticket could use', () => expect(arenaFor(open('a', 8, 7), 2)).toBe('a'));

  test('gets no seat that is saved up for a ticket', () => expect(arenaFor(dropIn('a', 8, 7), 2)).toBeUndefined());

  test('keeps the seat that they have', () => expect(arenaFor({ ...open('a', 8), playerIds: ['ada'] }, 2)).toBe('a'));
});

describe('a drop-in arena', () => {
  test('saves its seats up for the oldest ticket', () =>
    expect(callsOn([serverWith(dropIn('a', 8, 5))], [4, 1])).toEqual([]));

  test('goes on in order once that has its seats', () =>
    expect(callsOn([serverWith(dropIn('a', 8, 2))], [4, 1, 2, 1])).toEqual(['0 a', '1 a']));

  test.each([
    ['that it could never hold', { size: 9 }],
    ['for a private game', { size: 2, isPrivate: true }],
    ['that avoids its server', { size: 4, avoided: ['bw-1'] }],
  ])('saves nothing for a ticket %s', (_, oldest) =>
    expect(callsOn([serverWith(dropIn('a', 8, 5))], [oldest, 1])).toEqual(['1 a']),
  );

  test("does not keep later tickets from the game's other arenas", () =>
    expect(callsOn([serverWith(dropIn('a', 8, 6), open('b', 8, 6))], [4, 1])).toEqual(['1 b']));
});

test('a pass, which looks at the oldest ticket of each class, makes the same calls as a scan of all tickets', () => {
  const names = ['bw-0', 'bw-1', 'bw-2'];
  const anyShapes = fc.array(fc.tuple(anyShape, fc.nat(3)), { minLength: 1, maxLength: 3 });
  const anyArenas = fc.array(fc.record({ shape: fc.nat(2), on: fc.nat(2), players: fc.nat(6) }), { maxLength: 6 });
  const anyTicket = fc.record({
    size: fc.integer({ min: 1, max: 5 }),
    isPrivate: fc.nat(7).map((n) => n === 7 || undefined),
    avoided: fc.oneof(fc.constant([]), fc.subarray(names)),
  });
  fc.assert(
    fc.property(anyShapes, anyArenas, fc.array(anyTicket, { maxLength: 16, size: 'max' }), (shapes, arenas, wishes) => {
      const reported = arenas.map(({ shape, players }, i) => {
        const [own, kind] = shapes[shape % shapes.length];
        return {
          ...open(`arena${i}-`, own.seats, Math.min(players, own.seats)),
          ...own,
          dropIn: kind === 0 || undefined,
        };
      });
      const servers = names.map((name, n) => serverNamed(name, ...reported.filter((_, i) => arenas[i].on === n)));
      expect(callsOn(servers, wishes)).toEqual(callsOn(servers, wishes, nextOfScan));
    }),
    { numRuns: 300 },
  );
});
