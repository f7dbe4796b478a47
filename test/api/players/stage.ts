// Players on proxies that run our plugin, as far as the service can tell.
import { expect } from 'vitest';
import { network, playerNamed } from '../../support/network.ts';
import { read } from '../../support/read.ts';

export { read };

export const inviteFrom = (name) =>
  `${name} invites you to a party. [Accept] [Deny] [Ignore] Or type /party accept ${name} or /party deny ${name}`;

export const requestFrom = (name) =>
  `${name} would like to join your party. [Accept] [Deny] [Ignore] Or type /party approve ${name} or /party reject ${name}`;

export const STAFF = { permissions: ['quelea.staff'] };

export async function stage(env, options) {
  const net = await network(env, options);
  const { api } = net;
  const streams = {
    p1: await api.listen('/v1/proxies/p1/directives'),
    p2: await api.listen('/v1/proxies/p2/directives'),
  };
  const players = new Map();
  const taken = { p1: 0, p2: 0 };

  async function enter(name, { proxyId = players.size % 2 ? 'p2' : 'p1', ...details } = {}) {
    const login = playerNamed(name, { connectionId: crypto.randomUUID(), server: 'lobby-1', ...details });
    const own = `/v1/proxies/${proxyId}/players/${login.id}`;
    const report = async (path, body) => expect((await api.send('PUT', own + path, body)).status).toBe(204);
    const command = async (line, more, headers) => {
      const { status, body } = await api.post(`/v1/players/${login.id}/commands`, { line, ...more }, headers);
      expect(status).toBe(200);
      return body.messages;
    };
    const player = {
      ...login,
      command,
      types: async (...args) => (await command(...args)).map(read),
      completes: async (line) =>
        (await api.get(`/v1/players/${login.id}/suggestions?line=${encodeURIComponent(line)}`)).body.suggestions,
      logsIn: (changes) => report('', { ...login, ...changes }),
      stands: async (standing) =>
        expect((await api.send('PUT', `/v1/players/${login.id}/standing`, standing)).status).toBe(204),
      disconnects: () => api.disconnect(login, proxyId),
      movesTo: (server, more) => report('/server', { server, ...more }),
      failsToReach: (server, reason, detail) => report('/failed-move', { server, reason, detail }),
    };
    players.set(login.id, { name, proxyId });
    await player.logsIn();
    return player;
  }

  /** All directives since the last call, by player. A party of one on each proxy marks the end of them. */
  async function directives() {
    const heard = {};
    for (const [proxyId, stream] of Object.entries(streams)) {
      const marker = playerNamed(`marker${Math.random()}`.slice(0, 20));
      await api.login(marker, proxyId);
      await api.create(marker);
      await api.disconnect(marker, proxyId);
      await expect.poll(() => stream.events.at(-1)?.playerId, { interval: 2 }).toBe(marker.id);
      for (const { playerId, ...directive } of stream.events.slice(taken[proxyId], -1)) {
        const { name, proxyId: own } = players.get(playerId);
        expect(proxyId, `${name}'s directive went to the wrong proxy`).toBe(own);
        heard[name] = [...(heard[name] ?? []), directive];
      }
      taken[proxyId] = stream.events.length;
    }
    return heard;
  }

  return {
    ...net,
    streams,
    enter,
    directives,
    /** The same in words. An arrow stands for a connect. */
    heard: async () =>
      Object.fromEntries(
        Object.entries(await directives()).map(([name, list]) => [
          name,
          list.map(({ text, server }) => (text ? read(text) : `→ ${server}`)),
        ]),
      ),
    /** Each is a name, or a name and what its login says. The first leads. */
    async partyOf(...entrants) {
      const members = [];
      for (const entrant of entrants) members.push(await enter(...[entrant].flat()));
      await members[0].types('/party create');
      for (const member of members.slice(1)) {
        await members[0].types(`/party invite ${member.name}`);
        await member.types('/party accept');
      }
      await directives();
      return members;
    },
  };
}
