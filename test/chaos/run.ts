import { setTimeout as sleep } from 'node:timers/promises';
import { readSettings } from '../../infra/settings/settings.ts';
import { seeded } from '../pretend/dice.ts';
import { audit, until } from './audit.ts';
import { listen, persistentClient } from './clients.ts';
import { Cluster } from './cluster.ts';
import { Crowd } from './crowd.ts';
import { faultsOf } from './faults.ts';
import { Games } from './games.ts';
import { LiveService } from './live-service.ts';
import { LogCopy } from './log-copy.ts';
import { Residents } from './residents.ts';
import { SENDER_GAME_SERVERS, SENDER_PROXIES, Senders } from './senders.ts';

const SECRET = 'chaos-'.repeat(6);
const HEADERS = { authorization: `Bearer ${SECRET}` };
const LEASE_MS = 400;
const CLIENTS = 24;
/** Of the clients. */
const TYPING = 6;
const PROXY_IDS = ['p0', 'p1', 'p2'];
const HEARTBEAT_MS = 500;
/** How long the pretend network may go on, when all else is done, until it has had every kind of mishap. */
const OVERTIME_MS = 180_000;

/** Short deadlines, so that timers ring in the thick of it; a long log, so that all of it can be checked. */
const ENV = {
  QUELEA_API_KEYS: `chaos:${SECRET}`,
  QUELEA_CLIENT_SCOPES: 'chaos:proxy+staff',
  QUELEA_REDIS_LOCK_TTL: `${LEASE_MS}ms`,
  QUELEA_IDEMPOTENCY_LOCK: '2s',
  QUELEA_PARTY_MAX_SIZE: '4',
  QUELEA_PARTY_PUBLIC_MAX_SIZE: '6',
  QUELEA_INVITE_TTL: '1s',
  QUELEA_JOIN_REQUEST_TTL: '1s',
  QUELEA_JOIN_REQUEST_COOLDOWN: '200ms',
  QUELEA_PARTY_ALONE_TIMEOUT: '2s',
  QUELEA_PARTY_ALONE_WARNING: '500ms',
  QUELEA_RECONNECT_GRACE: '20ms',
  QUELEA_PROXY_TIMEOUT: '5s',
  QUELEA_QUEUE_TIMEOUT: '20s',
  QUELEA_SSE_KEEPALIVE: '500ms',
  QUELEA_EVENT_LOG_LENGTH: '10000000',
  QUELEA_EVENT_LOG_AGE: '1d',
  QUELEA_EVENT_LOG_MEGABYTES: '10000',
};

/** Runs at least so many commands, placements and faults, and reports what was done and what was wrong. */
export async function runChaos({ main, clusterMode, ...options }) {
  const cluster = new Cluster(clusterMode);
  const over = new AbortController();
  try {
    await cluster.start(3, ENV, main);
    return await stir(cluster, over.signal, options);
  } finally {
    over.abort();
    await cluster.stop();
  }
}

async function stir(cluster, signal, { seed, commands, placements, scale, faults, kinds, onFault, onViolation }) {
  const settings = readSettings(ENV, 'serve');
  const tally = { retries: 0, streamOpens: 0, faults: {} };
  const route = seeded(seed - 1);
  const anyUrl = () => cluster.replicas[Math.floor(route() * cluster.replicas.length)].url;
  // Some give up on a frozen replica, and some wait for it.
  const sender = (i) => persistentClient(anyUrl, HEADERS, i % 2 ? 700 : 3000, tally, () => cluster.gateway);
  const send = sender(0);

  const shown = new Map();
  const log = new LogCopy(cluster, cluster.keys.log);
  void log.follow(signal);
  const streams = [[], [], []];
  for (const [i, heard] of streams.entries()) {
    const onMessage = ({ event: type, data, id }) => {
      heard.push({ id, isReset: type === 'stream.reset' });
      if (i > 0 || type === 'stream.reset') return;
      const { partyId, leaderId, members } = JSON.parse(data);
      shown.delete(partyId);
      if (members.length > 0) shown.set(partyId, { id: partyId, leaderId, members });
    };
    void listen(anyUrl, '/v1/events', HEADERS, signal, onMessage, () => tally.streamOpens++);
  }
  await until(() => tally.streamOpens >= streams.length);

  const senders = new Senders();
  const beat = async (own, proxyId) => {
    for (; !signal.aborted; await sleep(HEARTBEAT_MS))
      if (proxyId !== senders.silent) await own('PUT', `/v1/proxies/${proxyId}/heartbeat`).catch(() => {});
  };
  for (const proxyId of [...PROXY_IDS, ...SENDER_PROXIES]) void beat(sender(1), proxyId);
  for (const proxyId of SENDER_PROXIES) {
    await senders.roster(send, proxyId);
    const hear = (message) => senders.hear(message);
    void listen(anyUrl, `/v1/proxies/${proxyId}/directives`, HEADERS, signal, hear, () => tally.streamOpens++);
  }
  const residents = new Residents();
  await residents.moveIn(send, PROXY_IDS);
  const crowd = new Crowd((playerId) =>
    [...shown.values()].findLast(({ members }) => members.some(({ id }) => id === playerId)),
  );
  for (const player of crowd.players) await crowd.login(send, player);
  const closing = new AbortController();
  const serving = senders.offerArenas(sender(1), AbortSignal.any([signal, closing.signal]));
  const service = new LiveService(
    (timeoutMs) => persistentClient(anyUrl, HEADERS, timeoutMs, tally, () => cluster.gateway),
    (path, hear) => new Promise((onOpen) => listen(anyUrl, path, HEADERS, signal, hear, onOpen)),
  );
  const games = new Games({ seed: seed - 2, service, signal, scale, leaseMs: settings.proxyTimeoutMs });
  const { network } = games;
  network.on('violation', onViolation);
  await games.start();

  let faultsDone = 0;
  const commandsDone = () => crowd.commands + senders.commands;
  const progress = () => Math.min(commandsDone() / commands, network.placements / placements);
  /** The crowd does not get far ahead of the placements, so that both meet every fault. */
  const keepOn = async (act) => {
    while (!signal.aborted && (progress() < 1 || faultsDone < faults))
      await (progress() < 1 && commandsDone() / commands > progress() + 0.05 ? sleep(20) : act());
  };
  const sabotage = async (random) => {
    const possible = faultsOf(cluster, { ...settings, headers: HEADERS, random, send, senders });
    for (let round = []; faultsDone < faults && !signal.aborted; faultsDone++) {
      const [due, soonest] = [(faultsDone + 0.5) / faults, commandsDone() + 50];
      await until(() => signal.aborted || (progress() >= due && commandsDone() >= soonest), 120_000);
      if (round.length === 0) round = kinds ? [...kinds] : Object.keys(possible);
      const [kind] = round.splice(Math.floor(random() * round.length), 1);
      const [index, ms] = [Math.floor(random() * cluster.replicas.length), Math.round(LEASE_MS * (1.2 + 2 * random()))];
      onFault({ kind, replica: index, ms, afterCommands: commandsDone() });
      const effect = await games.during(kind, () => possible[kind](cluster.replicas[index], ms));
      const label = [kind, effect ?? []].flat().join(', ');
      tally.faults[label] = (tally.faults[label] ?? 0) + 1;
    }
  };
  await Promise.all([
    sabotage(seeded(seed)),
    ...Array.from({ length: CLIENTS }, (_, i) => {
      const [own, random] = [sender(i), seeded(seed + 1 + i)];
      return keepOn(() => (i < TYPING ? senders : crowd).act(own, random));
    }),
  ]);

  await until(() => games.totals.missing.length === 0, OVERTIME_MS);
  await network.finish();

  const mayMiss = 'full-store' in tally.faults;
  const violations = await audit({
    log,
    mayMiss,
    cluster,
    settings,
    crowd,
    senders,
    residents,
    games,
    async closeGames() {
      network.stop();
      closing.abort();
      await serving;
      return [...SENDER_GAME_SERVERS, ...network.gameServers.map(({ name }) => name)];
    },
    streams,
    send,
    proxyIds: [...PROXY_IDS, ...SENDER_PROXIES, ...network.proxies.map(({ id }) => id)],
  });
  return {
    ...tally,
    commands: commandsDone(),
    outcomes: { ...crowd.outcomes, ...senders.outcomes },
    games: games.totals,
    events: log.told.length,
    torn: cluster.torn.length,
    violations: [...violations, ...games.violations, ...cluster.errors],
  };
}
