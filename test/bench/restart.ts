// 125 proxies of 2,000 players each, who all report at once to one replica that has just started.
import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import { keysUnder } from '../../infra/store/keys.ts';
import { withRig } from './rig.ts';
import { pluginPlayer, pluginPlayers } from './typed-workload.ts';
import { form, timed, times } from './workload.ts';

const keys = keysUnder('quelea:');
const [PROXIES, EACH, PARTIES] = [125, 2000, 5000];
const [REQUEST_TIMEOUT_MS, LONGEST_MS] = [30_000, 180_000];
const ENV = { QUELEA_PROXY_TIMEOUT: '10m' };

/** As our plugin does it: a roster whenever the stream opens, and again, after a pause that varies, until it is taken. */
function reportingProxy(server, path, players, tally) {
  const proxy = { isDue: true, isSending: false };
  const open = async () => {
    await server.listen(`${path}/directives`, undefined, () => sleep(100).then(() => tally.isOver || open()));
    proxy.isDue = true;
    if (proxy.isSending) return;
    proxy.isSending = true;
    for (let jitterMs = 1000; proxy.isDue && !tally.isOver; jitterMs = Math.min(2 * jitterMs, 4000)) {
      proxy.isDue = false;
      await server.send('PUT', `${path}/players`, players, AbortSignal.timeout(REQUEST_TIMEOUT_MS)).catch((error) => {
        tally[/has more (requests|rosters) than/.test(error.message) ? 'refused' : 'failed']++;
        proxy.isDue = true;
        return sleep(1000 + Math.random() * jitterMs);
      });
    }
    proxy.isSending = false;
  };
  void open();
  return proxy;
}

async function allReport(rig, rosters) {
  const server = await rig.replica(ENV);
  const tally = { refused: 0, failed: 0, isOver: false };
  const proxies = rosters.map((players, i) => reportingProxy(server, `/v1/proxies/proxy-${i}`, players, tally));
  const ms = await timed(async () => {
    for (const over = Date.now() + LONGEST_MS; proxies.some((each) => each.isDue || each.isSending); await sleep(50))
      if (Date.now() > over) throw new Error('The proxies have not settled');
  });
  tally.isOver = true;
  return { server, ms, ...tally };
}

export const restart = (report) =>
  withRig(async (rig) => {
    const rosters = await times(PROXIES, (i) => pluginPlayers(`P${i}-`, EACH));
    const tell = async (name, { ms, refused, failed }) => {
      report(`250,000 players report ${name}: all settled after`, ms / 1000, 's', 60);
      report('Rosters that were refused at once, and sent again', refused);
      report('Rosters that timed out or failed', failed, '', 0);
      const wrong = await pMap(rosters, async (players, i) => {
        const stored = new Set(await rig.redis.smembers(keys.playersOn(`proxy-${i}`)));
        return players.filter(({ id }) => !stored.delete(id)).length + stored.size;
      });
      report(
        'Players missing, or left over',
        wrong.reduce((sum, count) => sum + count),
        '',
        0,
      );
    };
    const first = await allReport(rig, rosters);
    await tell('to an empty store', first);

    // Each has its three members on three proxies.
    const parties = await times(PARTIES, (i) =>
      [0, 1, 2].map((n) => rosters[(i + n) % PROXIES][3 * Math.floor(i / PROXIES) + n]),
    );
    const ids = await pMap(parties, (members) => form(first.server.send, members), { concurrency: 16 });
    await first.server.stop();
    // While the service was away, every member changed server, and one in twenty of all made way for a newcomer.
    for (const member of parties.flat()) member.server = 'game-1';
    for (const [i, players] of rosters.entries())
      for (let n = 0; n < EACH / 20; n++) players[EACH - 1 - n] = pluginPlayer(`New${i}-${n}`, n);

    const second = await allReport(rig, rosters);
    await tell('after a restart', second);
    const located = await pMap(
      parties,
      async (members, i) => {
        const { players } = await second.server.send('POST', '/v1/players/lookup', {
          ids: members.map(({ id }) => id),
        });
        return players.filter(({ partyId, server }) => partyId === ids[i] && server === 'game-1');
      },
      { concurrency: 16 },
    );
    report('Members who were lost, or whose move is unknown', 3 * PARTIES - located.flat().length, '', 0);
  });
