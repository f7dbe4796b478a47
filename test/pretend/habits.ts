// The ways in which a team spends one round.
import { cancelSoon, waitInQueue } from './waiting.ts';

const anyGame = (world) => world.dice.pick(world.games);

/** Gives whether the player stands in an arena before long. */
const getsSeated = (world, player) => world.until(() => player.stay, 15_000 * world.pace);

async function playAndGetSeated(world, team, player = team.leader) {
  const game = anyGame(world);
  await team.play(game);
  return (await getsSeated(world, player)) && game;
}

async function walkToGame(world, { leader }) {
  const server = world.dice.pick(world.gameServers);
  await leader.connection.walkTo(server, `goes to ${server.name} by themselves`);
}

/** The leader leaves, alone or with the party, for a lobby or for the server's hub. */
async function leaveWaitingRoom(world, { leader, players }) {
  const leaving = (world.dice.chance(0.5) ? players : [leader]).filter(({ stay }) => stay);
  if (leader.server?.arenas.length > 1 && world.dice.chance(0.5)) {
    for (const player of leaving) player.stay.arena.unseat(player, 'choice');
  } else await Promise.all(leaving.map((player) => player.goToLobby('leaves the waiting room')));
  await world.pause(0, 1000);
}

export const HABITS = {
  play: (world, team) => team.play(anyGame(world)),

  async changeMind(world, team) {
    const game = await playAndGetSeated(world, team);
    if (!game) return;
    await world.pause(0, 3000);
    for (const { connection } of team.players) connection.isNextMoveSlow = world.dice.chance(0.5);
    await team.play(world.dice.pick(world.games.filter((other) => other !== game)));
    await world.pause(0, 1000);
    world.mishap('a leader plays another game and the first again');
    await team.play(game);
  },

  async leaveAndPlayAgain(world, team) {
    const game = await playAndGetSeated(world, team);
    await world.pause(0, 2000);
    const { leader } = team;
    if (!game || !leader.stay || leader.isInMatch) return;
    world.mishap('a leader leaves a waiting room and plays again');
    const leaveAndPlay = () => leaveWaitingRoom(world, team).then(() => team.play(game));
    await (world.dice.chance(0.5) ? leader.server.reporter.lateUntilAfter(leaveAndPlay) : leaveAndPlay());
  },

  async playOverAndOver(world, team) {
    const [game, longestGapMs] = [anyGame(world), world.dice.pick([300, 3000, 25_000])];
    for (let times = 0; times < 4; times++) {
      await team.play(game);
      await world.pause(0, longestGapMs);
    }
    world.mishap('a leader types play over and over');
  },

  async playAndCancel(world, team) {
    await team.play(anyGame(world));
    await cancelSoon(world, team);
  },

  async walkIn(world, team) {
    await walkToGame(world, team);
    if (!world.dice.chance(0.2)) return;
    await world.pause(0, 5000);
    await team.leader.type('/party warp');
  },

  async turnRound(world, team) {
    const player = world.dice.pick(team.players);
    if (!(await playAndGetSeated(world, team, player))) return;
    world.mishap('a player turns round');
    await player.goToLobby('turns round');
  },

  async stepOutAndBeCalledBack(world, team) {
    const member = team.players.findLast((player) => player !== team.leader && !player.asksFirst);
    if (!member) return;
    await team.play(anyGame(world));
    await waitInQueue(world, team);
    if (!(await getsSeated(world, member))) return;
    const { stay } = member;
    const { heard } = stay.arena.server.reporter;
    await stay.arena.withoutCountdown(async () => {
      await world.until(() => heard.lists(stay), 10_000 * world.pace);
      await world.pause(500, 1500);
      if (member.stay !== stay || member.isInMatch) return;
      stay.arena.unseat(member, 'choice');
      // Half of the calls race the report.
      if (world.dice.chance(0.5)) await world.pause(200, 1000);
      else await world.until(() => !heard.lists(stay), 10_000 * world.pace);
      await (world.dice.chance(0.5) ? team.leader.type('/party warp') : member.type('/party go'));
    });
  },

  async dropOut(world, team) {
    const { leader } = team;
    if (!(await playAndGetSeated(world, team))) return;
    await world.until(() => leader.isInMatch || !leader.stay);
    await world.pause(0, 4000);
    if (!leader.isInMatch || team.isWaiting) return;
    world.mishap('a leader drops out of a match and moves on');
    leader.stay.arena.unseat(leader, 'choice');
    if (world.dice.chance(0.4)) await leader.goToLobby('is out of the match');
    await world.pause(0, 3000);
    await (world.dice.chance(0.7) ? team.play(anyGame(world)) : walkToGame(world, team));
  },

  async logOff(world, team) {
    await team.play(anyGame(world));
    await world.pause(0, 3000);
    const player = world.dice.pick(team.players);
    const leaving = player === team.leader ? team.players : [player];
    world.mishap(leaving.length > 1 ? 'a party logs off' : 'a player logs off');
    for (const each of leaving) each.note('logs off');
    await Promise.all(leaving.map(({ connection }) => connection.close()));
    await world.pause(1000, 20_000);
    await (player === team.leader ? team.gather() : team.comeBack(player));
  },
};

export const WEIGHTS = {
  ...{ play: 8, changeMind: 2, leaveAndPlayAgain: 2, playOverAndOver: 1, playAndCancel: 1 },
  ...{ walkIn: 3, turnRound: 1, stepOutAndBeCalledBack: 2, dropOut: 2, logOff: 1 },
};
