import { expect } from 'vitest';
import { outcome } from '../../support/client.ts';
import { stage } from '../players/stage.ts';

const idsOf = (players) =>
  typeof players === 'number'
    ? Array.from({ length: players }, () => crypto.randomUUID())
    : players.map(({ id }) => id);

/** `players` are those in it, or a number of strangers. */
export const open = (id, seats, players = [], game = 'bedwars') => ({
  id,
  game,
  seats,
  state: 'open',
  playerIds: idsOf(players),
});

export const playing = (...arena) => ({ ...open(...arena), state: 'playing' });

export const inTeamsOf = (teamSize, arena) => ({ ...arena, teamSize });

export async function withGames(env, options) {
  const net = await stage(env, options);
  const { api } = net;
  /** Waits until the queues have been served. */
  const served = () => Promise.all(net.replicas.map(({ passes }) => passes.idle()));
  return {
    ...net,
    served,
    heard: () => served().then(net.heard),
    async report(server, ...arenas) {
      expect(await outcome(api.report(server, arenas))).toBe(204);
      await served();
    },
    queues: (player, game = 'bedwars', more = {}) =>
      api.post(`/v1/players/${player.id}/play`, { game, wait: true, ...more }),
    /** For each player, their ticket's state and position, or else the refusal. */
    async places(...players) {
      await served();
      const tickets = await Promise.all(players.map(({ id }) => api.get(`/v1/players/${id}/ticket`)));
      return tickets.map(({ body }) => body.code ?? `${body.state} ${body.position}`);
    },
    /** The arena that they get, or else the refusal. */
    async arenaFor(player, game = 'bedwars') {
      const { body } = await api.play(player, game);
      return body.code ?? body.arena;
    },
    freeSeats: async () =>
      Object.fromEntries((await api.get('/v1/games')).body.map(({ game, freeSeats }) => [game, freeSeats])),
  };
}
