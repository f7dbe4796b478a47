// The rules about teams, against brute force, on any arena that a game might report.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { fits } from '../../machines/game-server/shapes.ts';
import { roomIn, seatingOf } from '../../machines/game-server/teams.ts';
import { anyShape, idsFor, placeAll, serverWith } from './seating.ts';

/** Each listed player has a team, or none. With `mayOverfill`, a game may put more players on a team than it has seats. */
const anyArena = ({ mayOverfill }) =>
  fc.tuple(anyShape, fc.array(fc.option(fc.nat(3), { freq: 3 }), { maxLength: 12 })).map(([shape, wishes]) => {
    const teams = Array.from({ length: shape.seats / (shape.teamSize ?? shape.seats) }, () => []);
    const playerIds = idsFor('listed', Math.min(wishes.length, shape.seats));
    for (const [i, id] of playerIds.entries()) {
      const team = teams[wishes[i]];
      if (team && (mayOverfill || team.length < shape.teamSize)) team.push(id);
    }
    return { id: 'a', game: 'bedwars', state: 'open', ...shape, playerIds, teams: shape.teamSize && teams };
  });

const anySizes = fc.array(fc.integer({ min: 1, max: 8 }), { maxLength: 8 });

// If they disagreed, a plan would start over for ever, or a ticket would block seats that it cannot take.
test("an arena's room fits a party exactly when the party can be seated there", () =>
  fc.assert(
    fc.property(anyArena({ mayOverfill: true }), anySizes, (reported, sizes) => {
      const start = [serverWith(reported)];
      const [server] = placeAll(start, sizes).at(-1)?.servers ?? start;
      const [arena] = server.arenas;
      const all = Array.from({ length: arena.seats + 1 }, (_, i) => i + 1);
      expect(all.filter((size) => fits(roomIn(server, arena), { size }))).toEqual(
        all.filter((size) => seatingOf(server, arena, idsFor('new', size))),
      );
    }),
    { numRuns: 1000 },
  ));

/** The free seats of each team, once the players without a team have each taken a seat on the fullest that has one. */
function gapsOf({ seats, teamSize = seats, teams = [[]], playerIds }, held) {
  const gaps = teams.map((ids, team) => teamSize - ids.length - held.filter((each) => each === team).length);
  for (let left = playerIds.length - teams.flat().length; left > 0; left--)
    gaps[gaps.indexOf(Math.min(...gaps.filter((gap) => gap > 0)))]--;
  return gaps;
}

/** Tries every set of teams that is as small as the party's size allows, with all but one of them the party's alone. */
function couldBeSeated({ seats, teamSize = seats, maxPartySize }, gaps, size) {
  const isAllowed = size <= (maxPartySize ?? teamSize) || (size === seats && maxPartySize === undefined);
  const seat = (left, free) =>
    free.some((gap, i) => gap >= left || (gap === teamSize && seat(left - gap, free.toSpliced(i, 1))));
  return isAllowed && seat(size, gaps);
}

test('a party is seated whenever the rules allow it, on as few teams as possible, and no team is overfilled', () =>
  fc.assert(
    fc.property(anyArena({ mayOverfill: false }), anySizes, (arena, sizes) => {
      const [teamSize, held] = [arena.teamSize ?? arena.seats, []];
      for (const [i, { teams }] of placeAll([serverWith(arena)], sizes).entries()) {
        const gaps = gapsOf(arena, held);
        expect(teams !== undefined).toBe(couldBeSeated(arena, gaps, sizes[i]));
        if (!teams) continue;
        const own = teams.map((team) => team ?? 0);
        expect(new Set(own).size).toBe(Math.ceil(sizes[i] / teamSize));
        expect(own.filter((team) => own.filter((each) => each === team).length > gaps[team])).toEqual([]);
        held.push(...own);
      }
    }),
    { numRuns: 1000 },
  ));
