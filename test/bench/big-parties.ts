// What must not grow with the square of a party's size, or with its invites and bans.
import { setTimeout as sleep } from 'node:timers/promises';
import pMap from 'p-map';
import { keysUnder } from '../../infra/store/keys.ts';
import { cableTo } from '../support/cable.ts';
import { meanwhile } from './bursts.ts';
import { withRig } from './rig.ts';
import { pluginPlayers } from './typed-workload.ts';
import { flatOut, form, partyLives, populate, timed } from './workload.ts';

const keys = keysUnder('quelea:');
const ENV = { QUELEA_PARTY_MAX_SIZE: '1000', QUELEA_INVITE_TTL: '10m', QUELEA_PROXY_TIMEOUT: '1h' };

/** Replicas behind a cable that counts. What they send when idle, such as their pulse, is taken off. */
async function counted(rig, replicas = 1) {
  const cable = await cableTo(rig.store.uri);
  rig.onEnd(cable.close);
  const servers = await pMap(Array(replicas).fill(), () => rig.replica({ ...ENV, REDIS_URI: cable.uri }));
  async function during(work) {
    const before = { ...cable.bytes };
    const ms = await timed(work);
    return { ms, sent: cable.bytes.sent - before.sent, read: cable.bytes.read - before.read };
  }
  await sleep(1500);
  const idle = await during(() => sleep(3000));
  async function bytesOf(work) {
    const { ms, sent, read } = await during(work);
    return { sent: sent - (idle.sent * ms) / idle.ms, read: read - (idle.read * ms) / idle.ms };
  }
  let requests = 0;
  return { bytesOf, send: (...request) => servers[requests++ % replicas].send(...request) };
}

async function partyOf(send, proxyId, size) {
  const members = pluginPlayers(`${proxyId}-`, size).map((player) => ({ ...player, server: 'lobby-1' }));
  await send('PUT', `/v1/proxies/${proxyId}/players`, members);
  return { members, id: await form(send, members) };
}

/** The leader changes server, and each member arrives. Their reports go to two replicas in turn. */
export const following = (report) =>
  withRig(async (rig) => {
    const { send, bytesOf } = await counted(rig, 2);
    async function follow(size, trips) {
      const { members } = await partyOf(send, `of${size}`, size);
      await sleep(2500); // The report of its newcomers.
      const { sent, read } = await bytesOf(async () => {
        for (let trip = 0; trip < trips; trip++)
          for (const { id } of members)
            await send('PUT', `/v1/proxies/of${size}/players/${id}/server`, { server: `lobby-${trip + 2}` });
      });
      return { sent: sent / trips, read: read / trips };
    }
    const [ten, hundred] = [await follow(10, 50), await follow(100, 5)];
    report('Sent to the store when a party of 10 follows', ten.sent / 1000, 'kB');
    report('A party of 100, against that', hundred.sent / ten.sent, '×', 20);
    report('Read from the store, 100 against 10', hundred.read / ten.read, '×');
  });

export const crowdedChat = (report) =>
  withRig(async (rig) => {
    const { send, bytesOf } = await counted(rig);
    async function readPerLine(name, prepare) {
      const { id, members } = await partyOf(send, name, 2);
      const [leader] = members;
      const outsiders = pluginPlayers(`${name}-out-`, 1000);
      await send('PUT', `/v1/proxies/${name}-out/players`, outsiders);
      await prepare(id, leader, outsiders);
      const chat = () => send('POST', `/v1/parties/${id}/chat`, { actorId: leader.id, message: 'ready when you are' });
      await sleep(100); // The log's reader catches up.
      const { read } = await bytesOf(() => pMap(Array(500).fill(), chat, { concurrency: 1 }));
      return read / 500;
    }
    const plain = await readPerLine('plain', () => {});
    const invites = await readPerLine('invites', async (_, leader, outsiders) => {
      for (const { name } of outsiders.slice(0, 500))
        await send('POST', '/v1/parties/invites', { actorId: leader.id, targetName: name });
    });
    const bans = await readPerLine('bans', async (id, leader, outsiders) => {
      for (const outsider of outsiders) {
        await form(send, [leader, outsider]);
        await send('POST', `/v1/parties/${id}/kick`, { actorId: leader.id, targetId: outsider.id });
      }
    });
    report('Read from the store for a line of chat', plain, 'B');
    report('With 500 open invites, against that', invites / plain, '×', 1.1);
    report('With 1,000 bans, against that', bans / plain, '×', 1.1);
  });

/** A party of 1,000 whose streams are read, on a warm replica that has other parties to `play`. */
async function hugeParty(rig, env) {
  const server = await rig.replica({ ...ENV, ...env });
  const play = partyLives(await populate(rig, server));
  const party = await partyOf(server.send, 'huge', 1000);
  await server.listen('/v1/proxies/huge/directives');
  await server.listen('/v1/events');
  await flatOut(server, play, 3000);
  return { server, play, ...party };
}

const GRACE_MS = 5000;

/** Its proxy sends an empty roster, which has the effect of its death. They come back, drop out again, and stay away. */
export const dropOut = (report) =>
  withRig(async (rig) => {
    const { server, play, id, members } = await hugeParty(rig, { QUELEA_RECONNECT_GRACE: `${GRACE_MS}ms` });

    const roster = (players) => () => server.send('PUT', '/v1/proxies/huge/players', players);
    const untilGone = async () => {
      while (await rig.redis.exists(keys.party(id))) await sleep(20);
    };
    const before = await server.memory();
    const [away, back] = [await meanwhile(server, play, roster([])), await meanwhile(server, play, roster(members))];
    const { members: kept } = await server.send('GET', `/v1/parties/${id}`);
    await roster([])();
    const gone = await meanwhile(server, play, untilGone);

    report('A party of 1,000 drops out', away.ms, 'ms', 5000);
    report('It comes back', back.ms, 'ms', 5000);
    report('Members lost by that', 1000 - kept.filter(({ awayUntil }) => !awayUntil).length, '', 0);
    report('It stays away, and has ended after its grace and', gone.ms - GRACE_MS, 'ms', 5000);
    report('The slowest other command meanwhile', Math.max(away.slowestMs, back.slowestMs, gone.slowestMs), 'ms', 250);
    report("The replica's resident memory has grown by", ((await server.memory()).rss - before.rss) / 1e6, 'MB');
  });

/** Its proxy stays, and reports each disconnect by itself. Each is then an event that all who are left read. */
export const logOff = (report) =>
  withRig(async (rig) => {
    const { server, play, members } = await hugeParty(rig);

    const { ms, slowestMs } = await meanwhile(server, play, async () => {
      for (const { id, connectionId } of members)
        await server.send('DELETE', `/v1/proxies/huge/players/${id}?connectionId=${connectionId}`);
    });

    report('A party of 1,000 logs off one by one, each in', ms / members.length, 'ms');
    report('The slowest other command meanwhile', slowestMs, 'ms', 250);
  });
