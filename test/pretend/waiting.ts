// What a leader knows of their party's place in a queue: what they have asked for, and what they have read.
import { mayFollow } from './checks/calls.ts';

export const ENDS = ['placed', 'queueEnded'];

/** The lines that say that the leader is in a queue, and that no line from before the time `at` has taken back. */
export const openWaitsOf = ({ lines }, at = Number.POSITIVE_INFINITY) =>
  lines.filter(
    (line) =>
      ['queued', 'backInQueue'].includes(line.meaning) &&
      (!line.isGivenUp || at < Number.POSITIVE_INFINITY) &&
      !lines.some((end) => ENDS.includes(end.meaning) && end.from <= at && mayFollow(end, line)),
  );

/** Runs a request of the leader's, and remembers when it ran. `send` gives whether it was carried out. */
export async function ask(world, leader, request, send) {
  const entry = { ...request, from: world.now, to: Number.POSITIVE_INFINITY };
  const isNewTicket = request.waits && !openWaitsOf(leader).some(({ game }) => game === request.game);
  leader.requests = [...leader.requests.slice(-60), entry];
  entry.isDone = await send();
  entry.to = world.now;
  if (isNewTicket && entry.isDone) world.tickets++;
}

async function cancel(world, leader) {
  world.mishap('a party gives up its place');
  const waits = openWaitsOf(leader);
  await ask(world, leader, { isCancel: true }, async () => {
    if (world.dice.chance(0.5))
      return (await leader.type('/party cancel'))?.some(({ meaning }) => meaning === 'queueEnded');
    leader.note('cancels by a plugin');
    return (await world.service.send('DELETE', `/v1/players/${leader.id}/ticket`)).ok;
  });
  for (const line of waits) line.isGivenUp = true;
  world.emit('cancelled', leader, waits);
}

/** Settles when the party has got its match, or has lost patience and cancelled. */
export async function waitInQueue(world, { leader }) {
  const patienceMs = world.dice.chance(0.15) ? world.dice.between(0, 10_000) : world.dice.between(60_000, 180_000);
  const isOver = () => openWaitsOf(leader).length === 0 || !leader.connection.isOpen;
  await world.until(() => isOver() || world.isClosing, patienceMs * world.pace);
  if (!isOver()) await cancel(world, leader);
}

/** A party that is called may cancel all the same. */
export async function cancelSoon(world, { leader }) {
  await world.pause(0, 3000);
  await cancel(world, leader);
}
