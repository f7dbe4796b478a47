// A network of pretend proxies, game servers and players, which is late, fickle and unlucky as real ones are.
import { watchClosedServers } from './checks/closed-servers.ts';
import { watchFairness } from './checks/fairness.ts';
import { Judge } from './checks/judge.ts';
import { watchOverbooking } from './checks/overbooking.ts';
import { watchPromises } from './checks/promises.ts';
import { watchSplits } from './checks/splits.ts';
import { watchTeams } from './checks/teams.ts';
import { watchTickets } from './checks/tickets.ts';
import { GameServer } from './game-server.ts';
import { Lobby } from './lobby.ts';
import { PretendProxy } from './proxy.ts';
import { Team } from './team.ts';
import { causeTroubles } from './troubles.ts';
import { openWaitsOf } from './waiting.ts';
import { World } from './world.ts';

/** The arenas of each server, as game, seats and the size of a team. There are about as many seats as players, so parties compete. */
const SERVERS = [
  ['duel', 'duel:2'],
  ['duel', 'duel:2:1'],
  ['bed', 'bedwars:4'],
  ['bed', 'bedwars:4:2'],
  ['bed', 'bedwars:6:3'],
  ['sky', 'skywars:4'],
  ['mix', 'duel:2 bedwars:4 bedwars:4 skywars:8:4'],
  ['mix', 'duel:2 skywars:4 skywars:6:2 bedwars:6'],
];
const TEAM_SIZES = [1, 2, 2, 3, 4, 2];
const TEAMS = 18;

const arenasIn = (list) =>
  list.split(' ').map((text) => {
    const [game, seats, teamSize] = text.split(':');
    return { game, seats: Number(seats), teamSize: teamSize && Number(teamSize) };
  });

const CHECKS = [
  watchOverbooking,
  watchSplits,
  watchPromises,
  watchClosedServers,
  watchTickets,
  watchFairness,
  watchTeams,
];

export class PretendNetwork extends World {
  games = ['duel', 'bedwars', 'bedwars', 'skywars'];
  lobbies = [new Lobby('lobby-1'), new Lobby('lobby-2')];
  proxies = ['a', 'b', 'c'].map((letter) => new PretendProxy(this, `proxy-${letter}`));
  teamsGathered = 0;
  linesRead = 0;
  /** How often a leader, or a player without a party, has read that a match was found. */
  placements = 0;
  /** How many tickets were asked for and given, and how often a leader has read that theirs had to wait. */
  tickets = 0;
  waits = 0;
  matchesInTeams = 0;
  #running = [];

  /** `scale` multiplies the servers and the teams. The other options are those of the world. */
  constructor({ scale = 1, ...options }) {
    super(options);
    this.gameServers = Array.from({ length: scale * SERVERS.length }, (_, i) => {
      const [kind, arenas] = SERVERS[i % SERVERS.length];
      return new GameServer(this, { name: `${kind}-${i + 1}`, arenas: arenasIn(arenas), isOld: i % 2 === 0 });
    });
    this.servers = new Map([...this.lobbies, ...this.gameServers].map((server) => [server.name, server]));
    this.teams = Array.from({ length: scale * TEAMS }, (_, i) => new Team(this, TEAM_SIZES[i % TEAM_SIZES.length]));

    this.judge = new Judge(this);
    for (const watch of CHECKS) watch(this, this.judge);
    this.on('holdIsLate', (server) => this.#letSomebodyWalkTo(server));
    this.on('read', (player, { meaning }) => {
      if (meaning === 'placed' && player === player.team.leader) this.placements++;
      if (meaning === 'offered') this.spawn(() => player.team.considerOffer(player));
      if (meaning === 'askedToCome') this.spawn(() => player.team.considerComing(player));
      if (player !== player.team.leader) return;
      if (meaning === 'queued' && openWaitsOf(player).length <= 1) this.waits++;
      if (meaning === 'backInQueue') this.mishap('a party is back in the queue');
      if (meaning === 'waitingForMatch') this.spawn(() => player.team.considerGoingNow());
    });
  }

  findPlayer = (id) => this.proxies.map(({ players }) => players.get(id)).find(Boolean);

  /** Settles when the servers are up and the parties are formed. */
  async open() {
    await Promise.all(this.proxies.map((proxy) => proxy.start()));
    await Promise.all(this.teams.map((team) => team.gather()));
    await Promise.all(this.gameServers.map((server) => server.start()));
  }

  play() {
    this.#running = [
      ...this.teams.map((team) => team.keepPlaying()),
      ...this.gameServers.map((server) => causeTroubles(this, server)),
    ].map((task) => task.catch((error) => this.emit('failed', error)));
  }

  /** Lets the last matches end, and waits for every verdict. Servers and proxies go on reporting. */
  async finish() {
    this.isClosing = true;
    await Promise.all(this.#running);
    const isAtRest = ({ stay, connection }) => !stay && connection.isSettled;
    await this.until(() => this.judge.isIdle && this.teams.every(({ players }) => players.every(isAtRest)));
  }

  /** The queue leaves so few free seats that a player would hardly ever walk in at this very moment by chance. */
  #letSomebodyWalkTo(server) {
    const isIdle = ({ players, leader, isWaiting }) => players.length === 1 && !isWaiting && leader.server?.isLobby;
    const team = this.dice.pick(this.teams.filter(isIdle));
    if (team && !this.isClosing && this.dice.chance(0.3))
      this.spawn(() => team.leader.connection.walkTo(server, `goes to ${server.name} by themselves`));
  }

  /** Ends the reports and the heartbeats. */
  stop() {
    for (const part of [...this.proxies, ...this.gameServers.map(({ reporter }) => reporter)]) part.isStopped = true;
  }
}
