// A network's day, and the ways to drive it.
import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';

export const PROXIES = Array.from({ length: 20 }, (_, i) => `proxy-${i}`);
const CONCURRENCY = 32;

export const playersNamed = (prefix, count) =>
  Array.from({ length: count }, (_, i) => ({ id: randomUUID(), name: `${prefix}${i}` }));

export const times = (count, make) => Promise.all(Array.from({ length: count }, (_, i) => make(i)));

export const quantile = (values, q) =>
  values.toSorted((a, b) => a - b)[Math.min(Math.floor(values.length * q), values.length - 1)];

export const median = (values) => quantile(values, 0.5);

export async function timed(work) {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

/** Brings players online on twenty proxies, which send heartbeats from then on. */
export async function populate(rig, server, count = 10_000, heartbeatMs = 15_000) {
  const players = playersNamed('Player', count);
  const beat = () =>
    PROXIES.map((proxy) =>
      server.send('PUT', `/v1/proxies/${proxy}/heartbeat`).catch((error) => server.faults.push(error.message)),
    );
  const beating = setInterval(beat, heartbeatMs);
  rig.onEnd(() => clearInterval(beating));
  for (const [i, proxy] of PROXIES.entries()) {
    await server.send(
      'PUT',
      `/v1/proxies/${proxy}/players`,
      players.filter((_, n) => n % PROXIES.length === i),
    );
  }
  return players;
}

export const openStreams = (server, proxies = PROXIES, onChunk) =>
  Promise.all(proxies.map((proxy) => server.listen(`/v1/events?proxyId=${proxy}`, onChunk)));

export async function form(send, [leader, ...others]) {
  let partyId;
  for (const { id, name } of others) {
    ({ partyId } = await send('POST', '/v1/parties/invites', { actorId: leader.id, targetName: name }));
    await send('POST', `/v1/players/${id}/invites/${partyId}/accept`);
  }
  return partyId;
}

/** Gives a function that plays one party's life, each time with the players who have been idle for longest. */
export function partyLives(players) {
  let [next, lives] = [0, 0];
  return async (send) => {
    const members = Array.from({ length: 2 + (lives++ % 3) }, () => players[next++ % players.length]);
    const [leader, second] = members;
    const partyId = await form(send, members);
    await send('GET', `/v1/players/${second.id}/party`);
    await send('POST', `/v1/parties/${partyId}/chat`, { actorId: second.id, message: 'ready when you are' });
    await send('POST', `/v1/parties/${partyId}/warp`, {
      actorId: leader.id,
      server: `game-${partyId}`,
      fromServer: 'lobby-1',
    });
    for (const { id } of members.toReversed()) await send('POST', `/v1/players/${id}/party/leave`);
  };
}

export const emptyRequest = (send) =>
  send('POST', '/', { actorId: '00000000-0000-0000-0000-00000000000a', message: 'ready when you are' });

/** As fast as the server goes, with a fixed number of requests in flight. */
export async function flatOut(server, play, ms, concurrency = CONCURRENCY) {
  const [requests, cpuUs, over] = [server.requests, await server.cpuUs(), performance.now() + ms];
  const tookMs = await timed(() =>
    times(concurrency, async () => {
      while (performance.now() < over) await play(server.send);
    }),
  );
  const count = server.requests - requests;
  return { count, cpuUs: ((await server.cpuUs()) - cpuUs) / count, perSecond: (count * 1000) / tookMs };
}

/** The compiler takes tens of thousands of requests to finish with a server. */
export async function warmUp(server, play) {
  while (server.requests < 40_000) await flatOut(server, play, 2000);
}

/** At a fixed rate, however slow the answers are. What is left of the plays at the end goes unseen by `send`. */
export async function paced(server, play, perSecond, ms, send = server.send) {
  const started = performance.now();
  const waiting = [];
  let [sent, isOver, failure] = [0, false, undefined];
  const sendInTurn = async (...request) => {
    if (!isOver) await new Promise((resolve) => waiting.push(resolve));
    return (isOver ? server.send : send)(...request);
  };
  const running = times(100, async () => {
    while (!isOver) await play(sendInTurn);
  }).catch((error) => {
    failure = error;
  });
  while (performance.now() - started < ms && !failure) {
    for (; sent < ((performance.now() - started) * perSecond) / 1000 && waiting.length > 0; sent++) waiting.shift()();
    await sleep(1);
  }
  isOver = true;
  for (const resume of waiting) resume();
  await running;
  if (failure) throw failure;
}

/** Takes turns, so that the machine's moods fall on all alike. */
export async function inRounds(rounds, contestants) {
  const results = [];
  for (let round = 0; round < rounds; round++) {
    const result = {};
    for (const [name, run] of Object.entries(contestants)) result[name] = await run();
    results.push(result);
  }
  return (figure) => median(results.map(figure));
}
