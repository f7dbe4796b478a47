// How long the requests about queues and rejoining take, one at a time, with a short queue and a long one.
import assert from 'node:assert';
import { assertLength, FEW, fourAgainstFour, inLobby, joinQueue, MANY, queueOf } from './long-queue.ts';
import { withRig } from './rig.ts';
import { emptyRequest, inRounds, median, timed } from './workload.ts';

/** Each sends each request once a round, which keeps them under the limit on typed lines. */
const PLAYERS = 40;

async function medianMs(players, request) {
  const times = [];
  for (const player of players) times.push(await timed(() => request(player)));
  return median(times);
}

/** Players who have lost their connection in a running match, and are back in the lobby. */
async function dropouts({ send }) {
  const players = inLobby('Dropout', PLAYERS);
  for (const [i, player] of players.entries()) {
    const [{ id, ...login }, server] = [player, `match-${i}`];
    const own = `/v1/proxies/dropouts/players/${id}`;
    await send('PUT', own, { ...login, server });
    await send('PUT', `/v1/servers/${server}`, { arenas: [fourAgainstFour('arena', 'playing', [player])] });
    await send('DELETE', `${own}?connectionId=${login.connectionId}`);
    await send('PUT', own, { ...login, connectionId: 'second' });
  }
  return players;
}

/** Gives a function that plays one round, and gives the time of each request. A round leaves the queue as it was. */
async function roundsOn(server) {
  const [{ send }, newcomers, returning] = [server, inLobby('Newcomer', PLAYERS), await dropouts(server)];
  await send('PUT', '/v1/proxies/newcomers/players', newcomers);
  const rest = (method, path) => (player) => send(method, path.replace('{id}', player.id));
  // A refusal is a 200 too, so the words are checked.
  const typed = (line, expected) => async (player) =>
    assert.match((await send('POST', `/v1/players/${player.id}/commands`, { line })).messages.join(), expected);
  const requests = [
    ['POST play, with wait', newcomers, (player) => joinQueue(server, player)],
    ['GET ticket', newcomers, rest('GET', '/v1/players/{id}/ticket')],
    ['DELETE ticket', newcomers, rest('DELETE', '/v1/players/{id}/ticket')],
    ['GET games', newcomers, rest('GET', '/v1/games')],
    ['GET one game', newcomers, rest('GET', '/v1/games/bedwars')],
    ['POST rejoin', returning, rest('POST', '/v1/players/{id}/rejoin')],
    ['/party play bedwars', newcomers, typed('/party play bedwars', /are in the queue/)],
    ['/party queue', newcomers, typed('/party queue', /are in the queue/)],
    ['/party cancel', newcomers, typed('/party cancel', /no longer in the queue/)],
    ['/party play, which lists the games', newcomers, typed('/party play', /party play bedwars/)],
    ['/party rejoin', returning, typed('/party rejoin', /back to your match/)],
  ];
  const round = async () => {
    const times = {};
    for (const [name, players, request] of requests) times[name] = await medianMs(players, request);
    return times;
  };
  return Object.assign(round, { names: requests.map(([name]) => name) });
}

export const queueRequests = (report, { rounds }) =>
  withRig(async (rig) => {
    const [baseline, short, long] = [await rig.baseline(), await queueOf(rig, FEW), await queueOf(rig, MANY)];
    const contestants = {
      empty: () => medianMs(Array(20 * PLAYERS).keys(), () => emptyRequest(baseline.send)),
      few: await roundsOn(short.server),
      many: await roundsOn(long.server),
    };
    await inRounds(5, contestants);

    const medianOf = await inRounds(rounds, contestants);
    await Promise.all([assertLength(short.server, FEW), assertLength(long.server, MANY)]);
    const emptyMs = medianOf(({ empty }) => empty);
    report('The baseline: time', emptyMs, 'ms');
    for (const name of contestants.few.names) {
      const [fewMs, manyMs] = ['few', 'many'].map((queue) => medianOf((round) => round[queue][name]));
      report(`${name}: with 100 waiting`, fewMs, 'ms');
      report('  with 10,000 waiting', manyMs, 'ms');
      report('  that against the baseline', manyMs / emptyMs, '×');
    }
  });
