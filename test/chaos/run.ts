import { setTimeout as sleep } from 'node:timers/promises';
import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';
import { readSettings } from '../../infra/settings/settings.ts';
import { keysUnder } from '../../infra/store/keys.ts';
import { audit, until } from './audit.ts';
import { listen, persistentClient } from './clients.ts';
import { Cluster } from './cluster.ts';
import { Crowd } from './crowd.ts';
import { faultsOf } from './faults.ts';
import { LogCopy } from './log-copy.ts';
import { Matches } from './matches.ts';
import { Residents } from './residents.ts';
import { SENDER_PROXIES, Senders } from './senders.ts';

const SECRET = 'chaos-'.repeat(6);
const HEADERS = { authorization: `Bearer ${SECRET}` };
const LEASE_MS = 400;
const CLIENTS = 24;
/** Of the clients. */
const TYPING = 6;
const PROXY_IDS = ['p0', 'p1', 'p2'];
const HEARTBEAT_MS = 500;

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
  QUELEA_SSE_KEEPALIVE: '500ms',
  QUELEA_EVENT_LOG_LENGTH: '10000000',
  QUELEA_EVENT_LOG_AGE: '1d',
  QUELEA_EVENT_LOG_MEGABYTES: '10000',
};

function seeded(seed) {
  const generator = xoroshiro128plus(seed);
  generator.jump();
  return () => uniformFloat64(generator);
}

/** Runs at least so many commands, placements and faults, and reports what was done and what was wrong. */
export async function runChaos({ seed, commands, placements, faults, kinds, main, onFault = () => {} }) {
  const cluster = new Cluster();
  const over = new AbortController();
  try {
    await cluster.start(3, ENV, main);
    return await stir(cluster, over.signal, { seed, commands, placements, faults, kinds, onFault });
  } finally {
    over.abort();
    await cluster.stop();
  }
}

async function stir(cluster, signal, { seed, commands, placements, faults, kinds, onFault }) {
  const settings = readSettings(ENV, 'serve');
  const tally = { retries: 0, streamOpens: 0, faults: {} };
  const route = seeded(seed - 1);
  const anyUrl = () => cluster.replicas[Math.floor(route() * cluster.replicas.length)].url;
  // Some give up on a frozen replica, and some wait for it.
  const sender = (i) => persistentClient(anyUrl, HEADERS, i % 2 ? 700 : 3000, tally, () => cluster.gateway);
  const send = sender(0);

  const shown = new Map();
  const log = new LogCopy(cluster, keysUnder(settings.redisPrefix).log);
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
  const matches = new Matches(sender);
  await matches.gather(send, PROXY_IDS);
  const closing = new AbortController();
  const serving = Promise.all(
    matches.servers.map((server) => server.keepAlive(AbortSignal.any([signal, closing.signal]))),
  );

  let faultsDone = 0;
  const commandsDone = () => crowd.commands + senders.commands;
  const shares = { crowd: () => commandsDone() / commands, matches: () => matches.placements / placements };
  const progress = () => Math.min(shares.crowd(), shares.matches());
  /** Neither the crowd nor the matches get far ahead, so that both meet every fault. */
  const keepOn = async (ownShare, act) => {
    while (!signal.aborted && (progress() < 1 || faultsDone < faults))
      await (progress() < 1 && ownShare() > progress() + 0.05 ? sleep(20) : act());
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
      if (kind === 'clock-step') matches.excusedUntil = Date.now() + ms + settings.proxyTimeoutMs + 3000;
      const label = [kind, (await possible[kind](cluster.replicas[index], ms)) ?? []].flat().join(', ');
      tally.faults[label] = (tally.faults[label] ?? 0) + 1;
    }
  };
  await Promise.all([
    sabotage(seeded(seed)),
    ...Array.from({ length: CLIENTS }, (_, i) => {
      const [own, random] = [sender(i), seeded(seed + 1 + i)];
      return keepOn(shares.crowd, () => (i < TYPING ? senders : crowd).act(own, random));
    }),
    ...matches.teams.map((team, i) => {
      const [own, random] = [sender(i), seeded(seed + 1 + CLIENTS + i)];
      return keepOn(shares.matches, () => matches.play(own, team, random));
    }),
  ]);

  const mayMiss = 'full-store' in tally.faults;
  const violations = await audit({
    log,
    mayMiss,
    cluster,
    settings,
    crowd,
    senders,
    residents,
    matches,
    closeGames: () => closing.abort() ?? serving,
    streams,
    send,
    proxyIds: [...PROXY_IDS, ...SENDER_PROXIES],
  });
  return {
    ...tally,
    commands: commandsDone(),
    outcomes: { ...crowd.outcomes, ...senders.outcomes },
    matches,
    events: log.told.length,
    torn: cluster.torn.length,
    violations: [...violations, ...matches.violations, ...cluster.errors],
  };
}
