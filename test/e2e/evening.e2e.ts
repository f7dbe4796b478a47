// An evening on real Minestom servers. The tests judge by what players read: the game tells them who stands in
// their arena when a round starts. Each test has players of its own.
import { afterAll, afterEach, beforeAll, beforeEach, describe, expect, onTestFinished, test } from 'vitest';
import type { Rules } from './evening/game-server.ts';
import { Network } from './evening/network.ts';
import { allArriveOn, allPlayOneRound, allRead, gather, namesOf, plays, positionOf } from './evening/parties.ts';
import type { Player } from './evening/player.ts';
import { PROXIES } from './evening/proxies.ts';

const SERVERS = {
  lobby: { menu: ['castle'] },
  // Short rounds, which start even with one player, so that a party that is not awaited ends up split.
  'hill-1': {
    arenas: [
      { id: 'north', game: 'hill', seats: 4 },
      { id: 'knoll', game: 'hill', seats: 2 },
    ],
  },
  'hill-2': {
    arenas: [
      { id: 'south', game: 'hill', seats: 4 },
      { id: 'mesa', game: 'clash', seats: 8, teamSize: 4 },
    ],
  },
  carousel: {
    arenas: [
      { id: 'ring', game: 'tag', seats: 3 },
      { id: 'dock', game: 'race', seats: 2 },
    ],
    countdownSeconds: 0,
    afterRound: 'again',
  },
  // A round here lasts until its players leave it, and a pair waits in the keep for ever.
  castle: {
    arenas: [
      { id: 'tower', game: 'duel', seats: 2 },
      { id: 'keep', game: 'siege', seats: 4 },
      { id: 'yard', game: 'joust', seats: 4, teamSize: 2 },
      { id: 'pier', game: 'race', seats: 2 },
    ],
    minPlayers: 3,
    countdownSeconds: 0,
    roundSeconds: 3600,
  },
} satisfies Record<string, Rules>;

const ARENAS = Object.values<Rules>(SERVERS).flatMap(({ arenas = [] }) => arenas);
const seatsOf = (arenas: typeof ARENAS) => arenas.reduce((sum, { seats }) => sum + seats, 0);

describe.for(PROXIES)('an evening through $name', (kind) => {
  const network = new Network(kind);
  const party = async (...names: string[]) => gather(await Promise.all(names.map((name) => network.logIn(name))));
  const threePairs = () => Promise.all([party('Ada', 'Bo'), party('Cy', 'Di'), party('Ed', 'Flo')]);

  /** Only for waiting until a report has reached the service. No test is judged by it. */
  const gameOf = async (game: string) => (await network.client.games()).find((each) => each.game === game);
  const freeSeats = async (game: string) => (await gameOf(game))?.freeSeats ?? 0;

  async function allArenasAreEmpty() {
    const arenas = Object.entries<Rules>(SERVERS).flatMap(([name, { arenas = [] }]) =>
      network.servers.has(name) ? arenas : [],
    );
    for (const game of new Set(arenas.map((arena) => arena.game))) {
      const seats = seatsOf(arenas.filter((arena) => arena.game === game));
      await expect.poll(() => freeSeats(game), { message: `The free seats of ${game}` }).toBeGreaterThanOrEqual(seats);
    }
  }

  /** Drains a server until the test ends. */
  async function drain(name: string) {
    await network.client.server(name).drain();
    onTestFinished(() => network.client.server(name).undrain());
  }

  /** A player on the castle enters its keep, and two strangers come, with whom the round starts. */
  async function startsSiege(player: Player) {
    const strangers = await party('Yan', 'Zoe');
    player.types('/join keep');
    await plays(strangers, 'siege');
    await allPlayOneRound([player, ...strangers], 'keep');
    await expect.poll(() => freeSeats('siege')).toBe(0);
  }

  beforeAll(() => network.start(SERVERS), 240_000);

  beforeEach(async ({ onTestFailed }) => {
    const earlier = network.transcript.length;
    onTestFailed(() => console.log(network.logs, network.transcript.slice(earlier).join('\n')));
    await allArenasAreEmpty();
  });

  afterEach(async () => {
    await network.logEverybodyOut();
    expect(network.logs, 'An exception of our Java code, or a failed request of the stand-in').not.toMatch(
      /at quelea\.|ProblemError|TransportError/,
    );
  });

  afterAll(() => network.stop());

  test('fourteen players race for ten seats, and type once for each of three rounds: no arena is overbooked, and no party is split', async () => {
    const groups = await Promise.all([
      party('Ada', 'Bo', 'Cy', 'Di'),
      party('Ed', 'Flo', 'Gus'),
      party('Hal', 'Ida'),
      party('Jo', 'Kit'),
      party('Lu'),
      party('Max'),
      party('Nia'),
    ]);
    let waits = 0;

    await Promise.all(
      groups.map(async (group) => {
        for (let turn = 0; turn < 3; turn++) {
          if (!(await plays(group, 'hill'))) waits++;
          await allPlayOneRound(group);
          await allArriveOn(group, 'lobby');
        }
      }),
    );

    expect(waits).toBeGreaterThan(0);
    for (const [{ rounds }, ...members] of groups) {
      for (const member of members) expect(member.rounds).toEqual(rounds);
      for (const { arena, names } of rounds) {
        expect(names.length).toBeLessThanOrEqual(seatsOf(ARENAS.filter(({ id }) => id === arena)));
      }
    }
  }, 240_000);

  test('twelve players queue for two teams of four, each party types once, and each stands on one team', async () => {
    const [ada, di, gus, ida, [kit], [lu]] = await Promise.all([
      party('Ada', 'Bo', 'Cy'),
      party('Di', 'Ed', 'Flo'),
      party('Gus', 'Hal'),
      party('Ida', 'Jo'),
      party('Kit'),
      party('Lu'),
    ]);
    const inOrder = [ada, di, gus, ida, [kit], [lu]];
    await drain('hill-2');
    for (const group of inOrder) expect(await plays(group, 'clash')).toBe(false);
    expect(await Promise.all(inOrder.map((group) => positionOf(group.at(-1))))).toEqual([1, 2, 3, 4, 5, 6]);
    await network.client.server('hill-2').undrain();

    // The two seats beside the trios are on different teams, so the solo players pass the pairs.
    await allPlayOneRound([...ada, ...di, kit, lu], 'mesa');
    expect(kit.rounds[0].teams).toEqual([
      [...namesOf(ada), expect.stringMatching(/^(Kit|Lu)/)],
      [...namesOf(di), expect.stringMatching(/^(Kit|Lu)/)],
    ]);
    await allPlayOneRound([...gus, ...ida], 'mesa');
    expect(gus[0].rounds).toMatchObject([{ teams: [namesOf(gus), namesOf(ida)] }]);
  }, 180_000);

  test('a leader loses her connection in a match, logs in through the other proxy, and rejoins it', async () => {
    const [[ada, bo], [cy]] = await Promise.all([party('Ada', 'Bo'), party('Cy')]);
    await plays([ada, bo], 'joust');
    await plays([cy], 'joust');
    await allPlayOneRound([ada, bo, cy], 'yard');
    await expect.poll(() => freeSeats('joust')).toBe(0);
    await network.cutOff(ada);
    await expect.poll(async () => (await gameOf('joust')).players).toBe(2);
    await network.logInAgain(ada);
    await ada.reads('[Rejoin]');
    ada.types('/party rejoin');

    await allRead([ada, bo, cy], `${ada.name} is back in the round in yard.`);
    expect([bo.server, bo.rounds.length]).toEqual(['castle', 1]);
  });

  test('a pair plays a private game against each other, and a stranger gets the arena only after them', async () => {
    const [[host, bo], [cy]] = await Promise.all([party('Host', 'Bo'), party('Cy')]);
    await cy.walksTo('castle');
    bo.startLagging();
    expect(await plays([host, bo], 'joust private')).toBe(true);
    await host.reads('You are in the waiting room of yard.');
    expect(await plays([cy], 'joust')).toBe(false);
    cy.types('/join yard');
    await cy.reads('The game in yard is private.');
    bo.stopLagging();

    await allPlayOneRound([host, bo], 'yard');
    expect(host.rounds[0].teams).toEqual([[bo.name], [host.name]]);
    for (const player of [host, bo]) player.types('/goto lobby');
    await cy.reads('You are in the waiting room of yard.');
  });

  test('three pairs play at the same moment for four seats, and all who are promised a match stand in it', async () => {
    const pairs = await threePairs();
    const answers = await Promise.all(pairs.map((pair) => plays(pair, 'siege')));

    const promised = pairs.filter((_, index) => answers[index]).flat();
    expect(promised).toHaveLength(4);
    await allPlayOneRound(promised, 'keep');
  });

  test('a round ends, the game sends everybody to the lobby, and nobody reads a party line', async () => {
    const [group, [ed, flo]] = await Promise.all([party('Ada', 'Bo', 'Cy', 'Di'), party('Ed', 'Flo')]);
    await plays([ed, flo], 'duel');
    await allPlayOneRound([ed, flo], 'tower');
    const sinceRoundEnd = ({ lines }) => lines.slice(lines.findIndex((line) => line.includes(' is over.')));

    for (let turn = 0; turn < 4; turn++) {
      await plays(group, 'hill');
      await allPlayOneRound(group);
      await allArriveOn(group, 'lobby');
      // The service waits a moment before it says who stayed in a match. Ed really leaves Flo in one, and does so
      // after Ada has left hers. So once Ed has been told, any line for Ada's party would have come too.
      ed.clearChat();
      ed.types('/goto lobby');
      await ed.reads(`Following after their match: ${flo.name}.`);

      for (const player of group) {
        expect(sinceRoundEnd(player)).toEqual([expect.stringContaining(' is over.'), 'Welcome to lobby.']);
      }
      await ed.walksTo('castle');
    }
  });

  test.for(['hill', 'siege'])(
    'a leader plays %s as soon as she is back in the lobby, and a member who lags behind comes along',
    async (game) => {
      const group = await party('Ada', 'Bo', 'Cy', 'Di');
      const [ada, bo] = group;
      // The only other arena for four is closed, so that the next hill is on the server that Bo is leaving.
      await drain('hill-2');
      await plays(group, 'hill');
      await bo.reads('You are in the waiting room of north.');
      bo.startLagging();
      await allPlayOneRound(group, 'north');
      await ada.arrivesOn('lobby');
      await plays(group, game);
      bo.stopLagging();

      await allPlayOneRound(group);
    },
  );

  test('a leader who is still on her way plays something else, and the members who have arrived come along', async () => {
    const group = await party('Ada', 'Bo', 'Cy');
    const [ada, ...members] = group;
    // Her client sends nothing, so a plugin plays for her.
    const [{ id }] = (await network.client.lookUp({ names: [ada.name] })).players;
    ada.startLagging();
    await network.client.play(id, 'siege');
    await allRead(members, 'You are in the waiting room of keep.');
    // A command is answered only after its player's move has been reported.
    for (const member of members) member.types('/party list');
    await allRead(members, `${ada.name} on lobby`);
    await network.client.play(id, 'hill');
    ada.stopLagging();

    await allPlayOneRound(group);
  });

  test('a game plays again in the tick in which it reports its arena empty, and the whole party is in each round', async () => {
    const group = await party('Ada', 'Bo', 'Cy');
    await plays(group, 'tag');

    const eightRounds = Array(8).fill({ arena: 'ring', names: namesOf(group), teams: [namesOf(group)] });
    for (const { rounds } of group)
      await expect.poll(() => rounds.slice(0, 8), { timeout: 60_000 }).toEqual(eightRounds);
  });

  test('a leader walks into an arena, and strangers do not get the seats of the members who lag behind', async () => {
    const [group, strangers] = await Promise.all([party('Ada', 'Bo', 'Cy'), party('Di', 'Ed')]);
    const [ada, ...members] = group;
    for (const member of members) member.startLagging();
    await ada.walksTo('castle');
    ada.types('/join keep');
    await expect.poll(() => freeSeats('siege')).toBeLessThan(4);

    expect(await plays(strangers, 'siege')).toBe(false);
    for (const member of members) member.stopLagging();
    await allPlayOneRound(group, 'keep');
  });

  test('a leader leaves a waiting room for the lobby, and the party comes along', async () => {
    const [ada, bo] = await party('Ada', 'Bo');
    await plays([ada, bo], 'siege');
    await allRead([ada, bo], 'You are in the waiting room of keep.');
    for (const player of [ada, bo]) player.clearChat();
    ada.types('/goto lobby');

    await allArriveOn([ada, bo], 'lobby');
    await bo.reads('Following your party to lobby');
    expect(ada.partyLines).toEqual([]);
  });

  /** Bo is in a match in the castle's keep, and is to follow Ada, who waits in its tower. */
  async function pairInTwoArenas() {
    const [ada, bo] = await party('Ada', 'Bo');
    await bo.walksTo('castle');
    await startsSiege(bo);
    await ada.walksTo('castle');
    await plays([ada], 'duel now');
    await bo.reads('You follow after your match');
    await ada.reads('You are in the waiting room of tower.');
    bo.clearChat();
    return [ada, bo];
  }

  test("a member follows after their match into the leader's arena on the same server", async () => {
    const [ada, bo] = await pairInTwoArenas();
    bo.types('/leave');

    await bo.reads('You have left keep.');
    await allPlayOneRound([ada, bo], 'tower');
    await bo.reads(`A seat is held for you in the arena of ${ada.name}.`);
  });

  test('a member who was to follow after their match is told if a stranger has taken the last seat', async () => {
    const [[ada, bo], [cy]] = await Promise.all([pairInTwoArenas(), party('Cy')]);
    await plays([cy], 'duel');
    await allPlayOneRound([ada, cy], 'tower');
    bo.types('/leave');

    await bo.reads(`There is no seat for you in the match of ${ada.name}.`);
  });

  test('a drained server keeps its matches, and gets no parties until the drain is lifted', async () => {
    const [[ada, bo], [cy]] = await Promise.all([party('Ada', 'Bo'), party('Cy')]);
    await bo.walksTo('castle');
    await startsSiege(bo);
    await drain('castle');

    ada.types('/party warp');
    await ada.reads(`Following after their match: ${bo.name}.`);
    // Bo is called by the report that he has left, so the castle has reported its empty tower since the drain began.
    bo.types('/leave');
    await bo.arrivesOn('lobby');
    expect(await plays([cy], 'duel')).toBe(false);

    await network.client.server('castle').undrain();
    await cy.reads('You are in the waiting room of tower.');
  });

  /** The pairs play one after the other, and each types once. The broken server has an arena that fits them exactly. */
  async function allLandElsewhere(pairs: Player[][], broken: string) {
    const firstTries = [];
    for (const pair of pairs) {
      expect(await plays(pair, 'hill')).toBe(true);
      firstTries.push(pair[0].partyLines[0]);
      await allPlayOneRound(pair);
      for (const { partyLines } of pair) expect(partyLines.join()).not.toMatch(/Left behind|Call again/);
      await allArriveOn(pair, 'lobby');
    }
    expect(firstTries.join()).toContain(`Found a match of hill on ${broken}.`);
  }

  test('a server reports that no proxy knows, and parties land elsewhere without typing again', async () => {
    await network.startServer('annex', { arenas: [{ id: 'bank', game: 'hill', seats: 2 }] });
    onTestFinished(() => network.stopServer('annex', 'SIGTERM'));
    await expect.poll(() => freeSeats('hill')).toBe(12);

    await allLandElsewhere(await threePairs(), 'annex');
  });

  // No test that needs the carousel can follow this one.
  test('a server is killed while a party is on its way to it, and the party keeps its place ahead of a later one', async () => {
    const [first, later] = await Promise.all([party('Ada', 'Bo'), party('Cy', 'Di')]);
    await drain('castle');
    const [ada, bo] = first;
    bo.startLagging();
    await plays(first, 'race');
    await ada.reads('You are in the waiting room of dock.');
    expect(await plays(later, 'race')).toBe(false);
    await network.stopServer('carousel', 'SIGKILL');
    bo.stopLagging();
    await allRead(first, 'You are back in the queue for race, and have kept your place: 1.');
    await network.client.server('castle').undrain();

    await allPlayOneRound(first, 'pier');
    expect(later[0].rounds).toEqual([]);
    for (const player of first) player.types('/goto lobby');
    await allPlayOneRound(later, 'pier');
  });

  // No test that needs hill-1 can follow this one.
  test('a server is killed, and parties land elsewhere without typing again', async () => {
    const pairs = await threePairs();
    await network.stopServer('hill-1', 'SIGKILL');

    await allLandElsewhere(pairs, 'hill-1');
  });
});
