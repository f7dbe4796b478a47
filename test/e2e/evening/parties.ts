// What a party does together. A party is a list of players with the leader first, or one player who has no party.
import { expect } from 'vitest';
import type { Player } from './player.ts';

const ROUND_HAS_STARTED = /^The round in \S+ has started/;
const POSITION = /at place (\d+)/;

export const namesOf = (party: Player[]) => party.map(({ name }) => name).sort();

export const allRead = (party: Player[], text: string | RegExp) =>
  Promise.all(party.map((player) => player.reads(text)));

export const allArriveOn = (party: Player[], server: string) =>
  Promise.all(party.map((player) => player.arrivesOn(server)));

export async function gather(party: Player[]): Promise<Player[]> {
  const [leader, ...members] = party;
  // A command is answered only after its player's login has been reported, and others cannot invite them before that.
  for (const player of party) player.types('/party list');
  await allRead(party, 'You are not in a party.');
  for (const member of members) {
    leader.types(`/party invite ${member.name}`);
    await member.reads(`${leader.name} invites you`);
    member.types('/party accept');
    await Promise.all([leader.reads(`${member.name} joined the party.`), member.reads('You joined the party')]);
  }
  for (const player of party) player.clearChat();
  return party;
}

/** The leader types `/party play` once, in a cleared chat window. Gives false if the party has to wait. */
export async function plays(party: Player[], game: string): Promise<boolean> {
  for (const player of party) player.clearChat();
  party[0].types(`/party play ${game}`);
  return (await party[0].reads(/Found a match|You are in the queue/)).includes('Found');
}

/** The player asks for their party's place in the queue. */
export async function positionOf(player: Player): Promise<number> {
  player.clearChat();
  player.types('/party queue');
  return Number(POSITION.exec(await player.reads(POSITION))[1]);
}

/** Waits until each has seen a round start, and checks that it is one round, with all of them in it. */
export async function allPlayOneRound(party: Player[], arena: string = expect.any(String)): Promise<void> {
  await allRead(party, ROUND_HAS_STARTED);
  const rounds = party.map((player) => player.rounds.at(-1));
  expect(rounds[0]).toMatchObject({ arena, names: expect.arrayContaining(namesOf(party)) });
  expect(rounds).toEqual(party.map(() => rounds[0]));
}
