// What the actors load for a party's rules, and what they do with a decision, on game servers that are kept in memory.
import { catchUpServer } from '../../machines/game-server/deadlines.ts';
import { isCurrent, unusedSince } from '../../machines/game-server/holds.ts';
import { foldServer, isSameServer, unreported } from '../../machines/game-server/schema.ts';
import { afterSeatEffect, isSeatEffect } from '../../machines/game-server/seat-effects.ts';
import { contextNeededToPlay } from '../../machines/party/play-rule.ts';
import { exists, findMember } from '../../machines/party/schema.ts';
import { nextTryOf } from '../../machines/party/topics/lost-seats.ts';

export const serverIn = ({ servers }, name) => servers.get(foldServer(name)) ?? unreported(name);

export const holdsIn = ({ servers }) =>
  [...servers].flatMap(([server, { holds }]) => holds.filter(isCurrent).map((hold) => ({ server, ...hold })));

const holdOf = (world, id) => holdsIn(world).find(({ playerId }) => playerId === id);

const withServers = (world, change) => ({
  ...world,
  servers: new Map([...world.servers].map(([name, server]) => [name, change(server)])),
});

export function afterTime(before, now, rules) {
  const world = withServers(before, (server) => catchUpServer(server, now, rules.proxyTimeoutMs));
  const notices = [...world.servers].flatMap(([name, server]) =>
    unusedSince(serverIn(before, name), server).map((playerId) => ({
      playerId,
      event: { type: 'player.seat-unused', payload: { server: server.name } },
    })),
  );
  return { world, notices };
}

export function afterEffects(before, effects, now) {
  const pastOf = (id) => ({ hold: holdOf(before, id), previousServer: before.players?.[id]?.previousServer });
  const apply = (world, effect) => withServers(world, (server) => afterSeatEffect(server, effect, now, pastOf));
  return effects.filter(isSeatEffect).reduce(apply, before);
}

/** Only what the machine has asked for, so that a rule which reads more fails. */
export function contextIn(world, { members, server }) {
  const isIn = (state) => (member) =>
    serverIn(world, member.session?.server ?? '').arenas.some(
      (each) => each.state === state && each.playerIds.includes(member.id),
    );
  return {
    preferences: Object.fromEntries(members.map(({ id }) => [id, world.preferences[id] ?? 'on'])),
    holds: Object.fromEntries(members.map(({ id }) => [id, holdOf(world, id)])),
    inMatch: members.filter(isIn('playing')).map(({ id }) => id),
    inWaitingRoom: members.filter(isIn('open')).map(({ id }) => id),
    gameServer: server && serverIn(world, server),
  };
}

/** The plan gives the machine a few arenas from the game's index. Here it gets them all. */
export function playIn(world, party, actor, placement) {
  const servers = [...world.servers.values()];
  const arenas = servers.flatMap((server) => (server.lease?.isSilent ? [] : server.arenas));
  const shapes = arenas.filter(({ game }) => game === placement.game);
  const context = contextIn(world, contextNeededToPlay(party, actor));
  return {
    actorId: actor.id,
    ...placement,
    actor,
    context,
    candidates: { shapes, servers, ahead: [] },
  };
}

export function setbackIn(world, party, actorId, server, isTurnedAway) {
  const hold = holdOf(world, actorId);
  const next = isSameServer(hold?.server, server) ? nextTryOf(party, hold, isTurnedAway) : undefined;
  const actor = next && { ...world.players[next.actorId], ...findMember(party, next.actorId) };
  const context = contextIn(world, { members: exists(party) ? party.members : [{ id: actorId }] });
  return { actorId, server, context, retry: actor && playIn(world, party, actor, next) };
}
