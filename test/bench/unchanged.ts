// What proxies and game servers send again and again although nothing has changed.
import assert from 'node:assert';
import { digestOf } from '../support/digest.ts';
import { costOf, withRig } from './rig.ts';
import { pluginPlayers } from './typed-workload.ts';
import { form, inRounds } from './workload.ts';

export const unchanged = (report, { rounds }) =>
  withRig(async (rig) => {
    const server = await rig.replica({ QUELEA_PROXY_TIMEOUT: '1h' });
    const players = pluginPlayers('Player', 500);
    const arenas = Array.from({ length: 10 }, (_, i) => ({
      id: `arena-${i}`,
      game: 'bedwars',
      seats: 8,
      state: i < 6 ? 'playing' : 'open',
      playerIds: players.slice(8 * i, 8 * i + (i < 6 ? 8 : 9 - i)).map(({ id }) => id),
    }));
    const sendRoster = () => server.send('PUT', '/v1/proxies/proxy/players', players);
    const digest = digestOf(players);
    const sendDigest = async () => assert((await server.send('PUT', '/v1/proxies/proxy/digest', { digest })).isSame);
    await sendRoster();
    await form(server.send, players.slice(0, 4));
    let sequence = 0;
    const contestants = {
      read: () => costOf(rig, server, 1500, () => server.send('GET', `/v1/players/${players[0].id}/party`)),
      roster: () => costOf(rig, server, 100, sendRoster),
      digest: () => costOf(rig, server, 1500, sendDigest),
      arenas: () =>
        costOf(rig, server, 500, () => server.send('PUT', '/v1/servers/game', { arenas, sequence: ++sequence })),
    };
    await inRounds(4, contestants);

    const medianOf = await inRounds(rounds, contestants);
    const inReads = (name) => medianOf((round) => round[name].cpuUs / round.read.cpuUs);
    report(
      'A read of one party: CPU',
      medianOf(({ read }) => read.cpuUs),
      'µs',
    );
    report('An unchanged roster of 500, by its digest, in such reads', inReads('digest'), '', 10);
    report('  as a list', inReads('roster'));
    report('An unchanged report of 10 arenas, in such reads', inReads('arenas'), '', 3);
  });
