// What the store holds for each thing, and whether a replica grows.
import pMap from 'p-map';
import { keysUnder } from '../../infra/store/keys.ts';
import { usedBytes, withRig } from './rig.ts';
import { flatOut, form, openStreams, paced, partyLives, playersNamed, populate } from './workload.ts';

const keys = keysUnder('quelea:');

export const storeBytes = (report) =>
  withRig(async (rig) => {
    const { redis } = rig;
    const server = await rig.replica();
    const used = () => usedBytes(redis);
    /** What the store gets back when these keys go, with their share of its tables. */
    async function freedBy(pattern) {
      const [found, before] = [await redis.keys(pattern), await used()];
      for (let i = 0; i < found.length; i += 1000) await redis.del(found.slice(i, i + 1000));
      return { bytes: before - (await used()), count: found.length };
    }
    const each = async (pattern, count) => freedBy(pattern).then((freed) => freed.bytes / (count ?? freed.count));

    const empty = await used();
    const players = await populate(rig, server);
    report('Store: a player online', ((await used()) - empty) / players.length, 'B');

    await flatOut(server, partyLives(players), 8000);
    report('Store: an idempotent answer, in the mix of the workload', await each(keys.answer('*')), 'B');
    report('Store: a player who has left a party in the last day', await each(keys.pastVersion('*')), 'B');
    const parties = Array.from({ length: 2500 }, (_, i) => players.slice(4 * i, 4 * i + 4));
    await pMap(parties, (members) => form(server.send, members), { concurrency: 16 });
    report('Store: a party of four', await each(keys.party('*')), 'B');
    const [hosts, guests] = [playersNamed('Host', 2500), playersNamed('Guest', 2500)];
    await server.send('PUT', '/v1/proxies/proxy-new/players', [...hosts, ...guests]);
    await pMap(
      hosts,
      ({ id }, i) => server.send('POST', '/v1/parties/invites', { actorId: id, targetName: guests[i].name }),
      { concurrency: 16 },
    );
    report(
      'Store: a timer',
      await each(`${keys.timers('invite')}*`, await redis.zcard(`${keys.timers('invite')}:invite:delayed`)),
      'B',
    );
    report('Store: an entry of the event log', await each(keys.log, await redis.xlen(keys.log)), 'B');
  });

export const soak = (report, { minutes }) =>
  withRig(async (rig) => {
    const server = await rig.replica();
    const play = partyLives(await populate(rig, server));
    await openStreams(server);
    const samples = [];
    for (let tenth = 0; tenth < 10; tenth++) {
      await paced(server, play, 1000, minutes * 6000);
      samples.push(await server.memory());
    }
    const [early, last] = [samples[1], samples[9]];
    report(`Heap after ${minutes} minutes at 1,000 commands a second`, last.heapUsed / 2 ** 20, 'MiB');
    report('Resident memory then', last.rss / 2 ** 20, 'MiB');
    report('Heap then / after a fifth of the time', last.heapUsed / early.heapUsed, '×', 1.1);
    report('Resident memory then / after a fifth of the time', last.rss / early.rss, '×', 1.1);
  });
