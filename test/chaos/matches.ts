// Parties that race for too few seats, and a ledger of where the service has told them to go.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { isDeepStrictEqual } from 'node:util';
import { GameServer } from './game-server.ts';
import { formParty } from './residents.ts';

const TEAMS = 28;
const GAMES = ['bedwars', 'bedwars', 'skywars'];
const ARENAS = [
  ['bedwars', 4],
  ['bedwars', 6],
  ['bedwars', 8],
  ['skywars', 4],
  // For the senders, who never turn up.
  ['duels', 12],
];

export class Matches {
  teams = [];
  servers;
  placements = 0;
  refusals = {};
  /** Players who were called, and neither came nor said so. Only a timer gives their seats back. */
  noShows = 0;
  violations = [];
  /** A step of the store's clock ends held seats early, as it does all deadlines. */
  excusedUntil = 0;

  constructor(sender) {
    this.servers = [0, 1, 2].map((i) => new GameServer(`game-${i}`, sender(i), ARENAS));
  }

  async gather(send, proxyIds) {
    for (let i = 0; i < TEAMS; i++) {
      const players = Array.from({ length: 1 + (i % 4) }, (_, n) => ({
        id: randomUUID(),
        name: `Team${i}-${n}`,
        proxyId: proxyIds[n % proxyIds.length],
        server: 'lobby-1',
      }));
      await formParty(send, players);
      this.teams.push({ players });
    }
  }

  /** One team asks for a match, and plays it. */
  async play(send, { players }, random) {
    const game = GAMES[Math.floor(random() * GAMES.length)];
    const { ok, body } = await send('POST', `/v1/players/${players[0].id}/play`, { game });
    if (!ok) {
      this.refusals[body.code] = (this.refusals[body.code] ?? 0) + 1;
      // After an outage, leases have run out.
      if (!['no-room', 'unknown-game', 'party-too-large'].includes(body.code))
        this.#complain(`play was refused: ${body.code}`);
      return sleep(100 * random());
    }

    this.placements++;
    const ids = players.map(({ id }) => id);
    const server = this.servers.find(({ name }) => name === body.server);
    const arena = server.arenas.find(({ id }) => id === body.arena);
    for (const id of ids) arena.awaited.add(id);
    const taken = new Set([...arena.seated, ...arena.awaited]).size;
    // An arena that has just begun is still open to the service, which counts its seats all the same.
    if (taken > arena.seats)
      this.#complain(`${arena.id} of ${server.name} is overbooked: ${taken} in ${arena.seats} seats`);
    const { players: found } = (await send('POST', '/v1/players/lookup', { ids })).body;
    const places = found.map(({ arena, arenaServer }) => `${arenaServer} ${arena}`);
    if (!isDeepStrictEqual([body.playerIds, places], [ids, ids.map(() => `${body.server} ${body.arena}`)]))
      this.#complain(`the party of ${players[0].name} is split: ${places.join(', ')}`);

    await Promise.all(players.map((player) => this.#travel(send, player, server, arena, random())));
  }

  /** For when every deadline has passed. */
  async heldForGood(send) {
    const { body: games } = await send('GET', '/v1/games');
    const offered = this.servers.flatMap(({ arenas }) => arenas).reduce((sum, { seats }) => sum + seats, 0);
    const held = offered - games.reduce((sum, { freeSeats }) => sum + freeSeats, 0);
    return held === 0 ? [] : [`${held} seats are held for good`];
  }

  async #travel(send, player, server, arena, luck) {
    const own = `/v1/proxies/${player.proxyId}/players/${player.id}`;
    if (luck < 0.05) {
      arena.awaited.delete(player.id);
      if (luck < 0.02) return this.noShows++;
      return send('PUT', `${own}/failed-move`, { server: server.name, reason: 'unreachable' });
    }
    if (player.server !== server.name) await send('PUT', `${own}/server`, { server: server.name });
    player.server = server.name;
    await server.seat(arena, player.id);
  }

  #complain(violation) {
    if (Date.now() > this.excusedUntil) this.violations.push(violation);
  }
}
