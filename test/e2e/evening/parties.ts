// What a party does together. A party is a list of players with the leader first, or one player who has no party.
import delay from 'delay';
import { expect } from 'vitest';
import type { Player } from './player.ts';

/** Typing faster would count as flooding. */
const RETYPE_MS = 400;

const ROUND_HAS_STARTED = /^The round in \S+ has started/;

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

/** The leader types `/party play` once, in a cleared chat window. Gives false if there is no room. */
export async function findsMatch(party: Player[], game: string): Promise<boolean> {
  for (const player of party) player.clearChat();
  party[0].types(`/party play ${game}`);
  return (await party[0].reads(/Found a match|No match of/)).includes('Found');
}

/** The leader types `/party play` until a match is found. Gives how often there was no room. */
export async function queueFor(party: Player[], game: string): Promise<number> {
  let refusals = 0;
  for (; !(await findsMatch(party, game)); refusals++) await delay(RETYPE_MS);
  return refusals;
}

/**
 * Waits until the leader's round starts, or the match is called off. That happens if its round began before the game
 * had heard of the held seats, and no other arena has room.
 */
export async function isCalledOff([leader, ...members]: Player[]): Promise<boolean> {
  const calledOff = members.length > 0 ? 'No other match could be had' : 'has no seat for you after all';
  return (await leader.reads(new RegExp(`${ROUND_HAS_STARTED.source}|${calledOff}`))).includes(calledOff);
}

/** Waits until each has seen a round start, and checks that it is one round, with all of them in it. */
export async function allPlayOneRound(party: Player[], arena: string = expect.any(String)): Promise<void> {
  await allRead(party, ROUND_HAS_STARTED);
  const rounds = party.map((player) => player.rounds.at(-1));
  expect(rounds[0]).toEqual({ arena, names: expect.arrayContaining(namesOf(party)) });
  expect(rounds).toEqual(party.map(() => rounds[0]));
}
