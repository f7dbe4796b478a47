// Players on our plugin, who type every command there is. The replay of their events, and the invariants, judge the most of it.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { SUBCOMMANDS } from '../../api/players/topics.ts';
import { digestOf } from '../support/digest.ts';

export const SENDER_PROXIES = ['t0', 't1'];
const PLAYERS = 60;
const SEATS = 18;
const NEIGHBOURS = 6;
export const SENDER_GAME_SERVERS = ['game-0', 'game-1'];
const SERVERS = ['lobby-1', 'lobby-2', ...SENDER_GAME_SERVERS];
const UNIQUE = /line-[\da-f-]{36}/;

/** Those not named here come once. */
const WEIGHTS = { invite: 8, accept: 10, chat: 6, request: 3, approve: 3, join: 2, admin: 2 };
const LINES = SUBCOMMANDS.flatMap((subcommand) => Array(WEIGHTS[subcommand.name] ?? 1).fill(subcommand));

export class Senders {
  players = Array.from({ length: PLAYERS }, (_, i) => ({
    id: randomUUID(),
    name: `CommandSender${i}`,
    connectionId: randomUUID(),
    server: 'lobby-1',
    permissions: ['quelea.party.public', ...(i % NEIGHBOURS === 0 ? ['quelea.staff'] : [])],
  }));
  seats = SEATS * SENDER_GAME_SERVERS.length;
  /** A proxy that is to seem dead. */
  silent;
  outcomes = {};
  commands = 0;
  /** The lines of chat that were not refused. */
  #sent = new Set();
  /** Each line of chat that a directive has brought, with its reader. */
  #read = new Set();
  #violations = [];

  proxyOf = (player) => SENDER_PROXIES[this.players.indexOf(player) % SENDER_PROXIES.length];

  owns = (playerId) => this.players.some(({ id }) => id === playerId);

  roster(send, proxyId) {
    const players = this.players.filter((player) => this.proxyOf(player) === proxyId);
    return send('PUT', `/v1/proxies/${proxyId}/players`, players);
  }

  /** Arenas for the senders' `play`, in which they never turn up. */
  async offerArenas(send, signal) {
    const arenas = [{ id: 'yard', game: 'duels', seats: SEATS, state: 'open', playerIds: [] }];
    for (; !signal.aborted; await sleep(1000))
      for (const name of SENDER_GAME_SERVERS) await send('PUT', `/v1/servers/${name}`, { arenas });
  }

  hear({ event, data }) {
    const [line] = (event === 'message' && UNIQUE.exec(data)) || [];
    if (!line) return;
    const reading = `${line} to ${JSON.parse(data).playerId}`;
    if (this.#read.has(reading)) this.#violations.push(`a directive came twice: ${reading}`);
    this.#read.add(reading);
  }

  /** One player does one thing. */
  async act(send, random) {
    const pick = (list) => list[Math.floor(random() * list.length)];
    const block = Math.floor((random() * PLAYERS) / NEIGHBOURS) * NEIGHBOURS;
    const neighbours = this.players.slice(block, block + NEIGHBOURS);
    const [me, other, luck] = [pick(neighbours), pick(neighbours), random()];
    const proxyId = this.proxyOf(me);
    if (proxyId === this.silent) return;
    const own = `/v1/proxies/${proxyId}/players/${me.id}`;

    if (luck < 0.005) {
      const digest = digestOf(this.players.filter((player) => this.proxyOf(player) === proxyId));
      return this.#count('digest', await send('PUT', `/v1/proxies/${proxyId}/digest`, { digest }));
    }
    if (luck < 0.02) return this.#count('roster', await this.roster(send, proxyId));
    if (luck < 0.04) return this.#count('disconnect', await send('DELETE', `${own}?connectionId=${me.connectionId}`));
    if (luck < 0.06) {
      const failure = { server: pick(SERVERS), reason: 'refused' };
      return this.#count('failed move', await send('PUT', `${own}/failed-move`, failure));
    }
    if (luck < 0.1) {
      const batch = neighbours
        .filter((each) => this.proxyOf(each) === proxyId)
        .map((player) => {
          const kind = pick(['login', 'login', 'move', 'move', 'move', 'disconnect']);
          if (kind === 'move') player.server = pick(SERVERS);
          return { id: player.id, [kind]: player };
        });
      return this.#count('batch', await send('PUT', `/v1/proxies/${proxyId}/reports`, batch));
    }
    if (luck < 0.2) {
      me.server = pick(SERVERS);
      return this.#count('move', await send('PUT', `${own}/server`, { server: me.server }));
    }

    const subcommand = pick(LINES);
    const said = `line-${randomUUID()}`;
    const line = `/party ${subcommand.name} ${argumentFor(subcommand, other, said, pick)}`;
    const answer = await send('POST', `/v1/players/${me.id}/commands`, { line });
    if (subcommand.name === 'chat' && answer.body?.messages?.length === 0) this.#sent.add(said);
    this.#count('typed line', answer);
  }

  #count(name, { ok }) {
    this.commands++;
    this.outcomes[name] ??= { done: 0, failed: 0 };
    this.outcomes[name][ok ? 'done' : 'failed']++;
  }

  /** A torn commit may have kept its answer without its event, or the other way round. */
  violationsAgainst(events, tornCommits) {
    const unmatched = new Set(this.#sent);
    const lines = events.flatMap(({ type, payload }) => (type === 'party.chat' ? payload.message : []));
    const unbalanced = [
      ...lines.filter((line) => !unmatched.delete(line)).map((line) => `an event too many: said ${line}`),
      ...[...unmatched].map((line) => `acknowledged, but without its event: said ${line}`),
    ];
    return [
      ...(unbalanced.length > tornCommits ? unbalanced : []),
      ...this.#violations,
      ...(this.#read.size === 0 ? ['no typed line of chat reached anybody'] : []),
      ...Object.entries(this.outcomes).flatMap(([name, { failed }]) =>
        failed ? `${name} failed ${failed} times` : [],
      ),
    ];
  }
}

function argumentFor({ name, argument, completes }, other, said, pick) {
  const onOther = ['info', 'kick', 'disband', 'unmute', 'spy'].map((action) => `${action} ${other.name}`);
  if (name === 'admin') return pick([...onOther, `mute ${other.name} 1s`, 'hide on', 'hide off', 'spy off']);
  if (name === 'chat') return said;
  if (name === 'play') return pick(['duels', 'duels', 'duels now']);
  if (name === 'settings') return pick(['', 'allinvite']);
  if (name === 'invites') return pick(['on', 'on', 'on', 'off']);
  if (name === 'ignore' || name === 'accept') return pick(['', '', '', other.name]);
  if (Array.isArray(completes)) return pick(completes);
  return argument ? other.name : '';
}
