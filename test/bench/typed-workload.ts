// The main workload: a network on our plugin, which sends typed lines, moves and rosters, and reads directives.
import { randomUUID } from 'node:crypto';
import pMap from 'p-map';
import PQueue from 'p-queue';
import { digestOf } from '../support/digest.ts';
import { PROXIES } from './workload.ts';

const ROUNDS = 3;
/** As in the figures for sizing. A proxy sends a roster each minute, and so after half as many requests as it has players. */
export const REQUESTS_A_MINUTE_PER_PLAYER = 0.5;

/** As our plugin describes a player. */
export const pluginPlayer = (name, n = 0) => ({
  id: randomUUID(),
  name,
  connectionId: randomUUID(),
  server: `lobby-${n % 50}`,
  locale: n % 4 ? 'en-US' : 'en-GB',
  permissions: n % 5 ? [] : ['quelea.party.public', 'quelea.party.size.12'],
  ...(n % 5 === 0 && { prefix: '&6[VIP] ' }),
});

export const pluginPlayers = (prefix, count) =>
  Array.from({ length: count }, (_, n) => pluginPlayer(`${prefix}${n}`, n));

const LARGEST_BATCH = 50;

/** Sends one request at a time, as the plugin does. With `batches`, it sends digests, and reports that pile up go together. */
class PluginProxy {
  online = new Set();
  #outbox = new PQueue({ concurrency: 1 });
  #waiting = [];
  #actions = 0;

  constructor(
    id,
    private network,
  ) {
    this.path = `/v1/proxies/${id}`;
  }

  roster(send) {
    return this.#outbox.add(() => send('PUT', `${this.path}/players`, [...this.online]));
  }

  async #count(send) {
    this.network.actions++;
    if (++this.#actions < this.online.size * REQUESTS_A_MINUTE_PER_PLAYER) return;
    this.#actions = 0;
    if (!this.network.batches) return this.roster(send);
    await this.#outbox.add(async () => {
      const { isSame } = await send('PUT', `${this.path}/digest`, { digest: digestOf(this.online) });
      if (!isSame) throw new Error(`${this.path} has other players than the service`);
    });
  }

  /** Each player's next report waits for their last, so no batch names a player twice. */
  async #sendWaiting(send) {
    const reports = this.#waiting.splice(0, this.network.batches ? LARGEST_BATCH : 1);
    for (const { onLeaving } of reports) onLeaving();
    const batch = reports.map(({ entry }) => entry);
    if (reports.length === 1) await send(...reports[0].alone);
    if (reports.length > 1) await send('PUT', `${this.path}/reports`, batch);
    for (const { delivered } of reports) delivered();
  }

  async #report(send, report) {
    await new Promise((delivered, failed) => {
      this.#waiting.push({ ...report, delivered });
      this.#outbox.add(() => this.#sendWaiting(send)).catch(failed);
    });
    await this.#count(send);
  }

  async logIn(send, player) {
    const { id, server, ...login } = player;
    const onLeaving = () => this.online.add(Object.assign(player, { server: undefined }));
    const alone = ['PUT', `${this.path}/players/${id}`, login];
    await this.#report(send, { entry: { id, login }, alone, onLeaving });
    await this.move(send, player, server);
  }

  logOut(send, player) {
    const { id, connectionId } = player;
    const alone = ['DELETE', `${this.path}/players/${id}?connectionId=${connectionId}`];
    const onLeaving = () => this.online.delete(player);
    return this.#report(send, { entry: { id, disconnect: { connectionId } }, alone, onLeaving });
  }

  move(send, player, server) {
    const { id, connectionId } = player;
    const alone = ['PUT', `${this.path}/players/${id}/server`, { server, connectionId }];
    const onLeaving = () => Object.assign(player, { server });
    return this.#report(send, { entry: { id, move: { server, connectionId } }, alone, onLeaving });
  }

  /** A refusal is a 200 too, so the words are checked. */
  async type(send, { id, locale, permissions }, line, expected) {
    const { messages } = await send('POST', `/v1/players/${id}/commands`, { line, locale, permissions });
    if (!expected.test(messages.join())) throw new Error(`${line}: ${messages.join()}`);
    await this.#count(send);
  }
}

/** Brings players online on twenty proxies, with their heartbeats and their streams of directives. */
export async function pluginNetwork(rig, server, { count = 10_000, batches = false } = {}) {
  /** `actions` counts what players do: each is a typed line, a login, a move or a disconnect. */
  const network = { lives: 0, sessions: 0, actions: 0, batches };
  const proxies = PROXIES.map((id) => new PluginProxy(id, network));
  const idle = pluginPlayers('Player', count).map((player, n) => ({ player, proxy: proxies[n % proxies.length] }));
  for (const { player, proxy } of idle) proxy.online.add(player);
  const beat = ({ path }) =>
    server.send('PUT', `${path}/heartbeat`).catch((error) => server.faults.push(error.message));
  const beating = setInterval(() => proxies.map(beat), 15_000);
  rig.onEnd(() => clearInterval(beating));
  for (const proxy of proxies) {
    await proxy.roster(server.send);
    await server.listen(`${proxy.path}/directives`);
  }

  /** Reports pile up only if players do not wait for each other. Otherwise the number of requests in flight is fixed. */
  const eachOf = (players, act) => pMap(players, act, { concurrency: batches ? Number.POSITIVE_INFINITY : 1 });

  /** The two to four who have been idle for longest become a party. */
  async function gather(send) {
    const size = 2 + (network.lives++ % 3);
    const [members, loners] = [idle.splice(0, size), idle.splice(0, size)];
    const [leader, ...others] = members;
    const names = others.map(({ player }) => player.name).join(' ');
    await leader.proxy.type(send, leader.player, `/party ${names}`, /nvited/);
    for (const { player, proxy } of others)
      await proxy.type(send, player, `/party accept ${leader.player.name}`, /joined/);
    return { members, loners };
  }

  /** They play three rounds, and so do as many who have no party. Then all log off, and others take their places. */
  async function play(send) {
    const { members, loners } = await gather(send);
    const everybody = [...members, ...loners];
    await members[1].proxy.type(send, members[1].player, '/party list', /Player/);
    for (let round = 0; round < ROUNDS; round++) {
      for (const { player, proxy } of [members[0], members[1 + (round % (members.length - 1))]])
        await proxy.type(send, player, '/party chat ready when you are', /^$/);
      const [game, lobby] = [`game-${(network.lives + round) % 500}`, `lobby-${network.lives % 50}`];
      for (const to of [game, lobby]) {
        await members[0].proxy.move(send, members[0].player, to);
        await eachOf(everybody.slice(1), ({ player, proxy }) => proxy.move(send, player, to));
      }
    }
    for (const { player, proxy } of members.toReversed()) await proxy.type(send, player, '/party leave', /left/);
    await eachOf(everybody, async ({ player, proxy }) => {
      await proxy.logOut(send, player);
      const n = count + network.sessions++;
      const next = pluginPlayer(`Player${n}`, n);
      await proxy.logIn(send, next);
      idle.push({ player: next, proxy });
    });
  }
  return Object.assign(network, { gather, play });
}
