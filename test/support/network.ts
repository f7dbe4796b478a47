import { randomUUID } from 'node:crypto';
import { Writable } from 'node:stream';
import { expect, inject, onTestFinished } from 'vitest';
import { createLogger } from '../../infra/logger.ts';
import { connect } from '../../infra/redis.ts';
import { readSettings } from '../../infra/settings/settings.ts';
import { keysUnder } from '../../infra/store/keys.ts';
import { startReplica } from '../../replica.ts';
import { cableTo } from './cable.ts';
import { clientFor, outcome } from './client.ts';

export const playerNamed = (name, more = {}) => ({ id: randomUUID(), name, ...more });

export const [ada, bo, cy, di] = ['Ada', 'Bo', 'Cy', 'Di'].map((name) => playerNamed(name));

/**
 * Replicas in this process, on real ports and a real store, under a prefix of their own.
 * `env` is as an operator would set it. Responses are checked against the OpenAPI document.
 */
export async function network(env = {}, { size = 2, mode = 'dev', headers, ...options } = {}) {
  const common = {
    PORT: '0',
    QUELEA_HOST: '127.0.0.1',
    REDIS_URI: inject('redisUri'),
    QUELEA_REDIS_PREFIX: `${randomUUID()}:`,
    ...env,
  };
  const redis = connect(common.REDIS_URI).on('error', () => {});
  onTestFinished(() => redis.disconnect());
  const logs = [];
  const log = new Writable({
    write(line, _, done) {
      logs.push(JSON.parse(line));
      done();
    },
  });
  const all = [];
  let aheadMs = 0;

  async function addReplica(ownEnv = {}, ownOptions = {}) {
    const settings = readSettings({ ...common, ...ownEnv }, mode);
    const clock = (storeUs) => storeUs + aheadMs * 1000;
    const logger = createLogger({ logJson: true, logLevel: 'debug' }, log);
    const replica = await startReplica(settings, logger, { clock, validateResponses: true, ...options, ...ownOptions });
    let closing;
    const close = () => {
      closing ??= replica.close();
      return closing;
    };
    onTestFinished(close);
    all.push(replica);
    const url = `http://127.0.0.1:${replica.port}`;
    return { ...replica, url, settings, close, api: clientFor([url], headers) };
  }

  const replicas = await Promise.all(Array.from({ length: size }, () => addReplica()));
  const api = clientFor(
    replicas.map(({ url }) => url),
    headers,
  );
  return {
    api,
    replicas,
    addReplica,
    redis,
    logs,
    env: common,
    keys: keysUnder(common.QUELEA_REDIS_PREFIX),
    /** Moves the replicas' clock. Timers keep to real time, so they will all be late. */
    advance(ms) {
      aheadMs += ms;
    },
    /** What `quelea check` would find. */
    violations: async () => (await replicas[0].checker.check()).messages,
    /** Waits for the repairs that are due, such as those after each replica's start. */
    repaired: () =>
      expect.poll(() => Promise.all(all.map(({ repairs }) => repairs?.isIdle() ?? true))).not.toContain(false),
    async online(...players) {
      for (const player of players) expect(await outcome(api.login(player))).toBe(204);
    },
    /** Logs the players in and makes a party of them. */
    async party(leader, ...others) {
      await this.online(leader, ...others);
      let { body: party } = await api.create(leader);
      for (const other of others) {
        await api.invite(leader, other);
        party = (await api.accept(other, party)).body;
      }
      expect(party.members).toHaveLength(1 + others.length);
      return party;
    },
    /** The names in a player's party, or none. */
    membersWith: async (player) => (await api.partyOf(player)).body.members?.map(({ name }) => name) ?? [],
  };
}

/** A cable to a store, which lasts as long as the test. */
export async function cable(uri = inject('redisUri'), delayMs = 0) {
  const laid = await cableTo(uri, delayMs);
  onTestFinished(laid.close);
  return laid;
}
