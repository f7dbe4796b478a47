// The Relay library between two nodes, and what announcing parties on Relay costs a replica.
import pTimeout from 'p-timeout';
import { bytes, Relay, redisTransport, topic } from '../../clients/relay/index.ts';
import { connect } from '../../infra/redis.ts';
import { withRig } from './rig.ts';
import { flatOut, inRounds, partyLives, populate, times, warmUp } from './workload.ts';

const [MESSAGES, IN_FLIGHT] = [6400, 32];
const TOPIC = topic('bench:message', bytes());

/** Gives a function that sends messages, waits until all have arrived, and gives this process's CPU for each. */
function passing(send, onArrival) {
  return async () => {
    const before = process.cpuUsage();
    let left = MESSAGES;
    const arrived = new Promise((resolve) => onArrival(() => --left === 0 && resolve()));
    await times(IN_FLIGHT, async () => {
      for (let i = 0; i < MESSAGES / IN_FLIGHT; i++) await send();
    });
    await pTimeout(arrived, { milliseconds: 10_000, message: 'Relay has lost a message' });
    const { user, system } = process.cpuUsage(before);
    return (user + system) / MESSAGES;
  };
}

async function library(report, rig, rounds) {
  const [sender, receiver] = ['a', 'b'].map(
    (nodeId) => new Relay({ nodeId, namespace: 'bench', transport: redisTransport({ uri: rig.storeUri }) }),
  );
  const subscriber = connect(rig.storeUri);
  rig.onEnd(() => Promise.all([sender.close(), receiver.close(), subscriber.disconnect()]));
  let arrive;
  const onArrival = (listener) => {
    arrive = listener;
  };
  receiver.subscribe(TOPIC, () => arrive());
  subscriber.on('messageBuffer', () => arrive());
  await Promise.all([sender.ready(), receiver.ready(), subscriber.subscribe('plain')]);
  for (const size of [100, 16_000]) {
    const payload = Buffer.alloc(size, 'x');
    const contestants = {
      relay: passing(() => sender.publish(TOPIC, 'node:b', payload), onArrival),
      plain: passing(() => rig.redis.publish('plain', payload), onArrival),
    };
    await inRounds(2, contestants);
    const medianOf = await inRounds(rounds, contestants);
    report(
      `Relay: CPU to send and receive ${size.toLocaleString('en')} bytes`,
      medianOf((round) => round.relay),
      'µs',
    );
    report(
      '  against plain Pub/Sub',
      medianOf((round) => round.relay / round.plain),
      '×',
    );
  }
}

async function replicaWith(rig, env) {
  const server = await rig.replica(env);
  const play = partyLives(await populate(rig, server));
  await warmUp(server, play);
  return () => flatOut(server, play, 2500);
}

export const relay = (report, { rounds }) =>
  withRig(async (rig) => {
    await library(report, rig, rounds);
    const medianOf = await inRounds(rounds, {
      off: await replicaWith(rig, { QUELEA_REDIS_PREFIX: 'off:' }),
      on: await replicaWith(rig, { QUELEA_RELAY_NAMESPACE: 'bench' }),
    });
    report(
      'CPU per REST command, announcing on Relay / not',
      medianOf(({ on, off }) => on.cpuUs / off.cpuUs),
      '×',
    );
  });
