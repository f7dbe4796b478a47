// Strangers who fill the arenas and the queue. They are players like the others, but have no card and play by themselves.
import type { PretendPlayer } from './pretend-player.ts';
import type { View } from './view.ts';

/** In the order in which they ask to play: the first six parties fill the arenas, and the other six wait. */
const PARTIES = [
  ['Fox', 'Owl'],
  ['Elk'],
  ['Yak'],
  ['Bat', 'Cod', 'Emu'],
  ['Ant', 'Bee'],
  ['Gnu'],
  ['Hen'],
  ['Jay', 'Koi'],
  ['Pug', 'Ram', 'Ray'],
  ['Eel'],
  ['Doe', 'Cub'],
  ['Asp'],
];

export class Crowd {
  #state: View['crowd'];

  constructor(
    private readonly gameName: string,
    private readonly newPlayer: (name: string, index: number) => PretendPlayer,
    /** Each party's first player leads it. */
    public parties: PretendPlayer[][] = [],
  ) {
    this.#state = parties.length > 0 ? 'here' : 'away';
  }

  get state() {
    return this.#state;
  }

  get players(): PretendPlayer[] {
    return this.parties.flat();
  }

  get leaders(): PretendPlayer[] {
    return this.parties.flatMap((party) => party.slice(0, 1));
  }

  async comeOrGo(): Promise<void> {
    if (this.#state === 'changing') return;
    const isComing = this.#state === 'away';
    this.#state = 'changing';
    await (isComing ? this.#come() : this.#go());
    this.#state = isComing ? 'here' : 'away';
  }

  /** The strangers among these players join the queue again. */
  async playAgain(playerIds: readonly string[]): Promise<void> {
    for (const leader of this.leaders) if (playerIds.includes(leader.id)) await this.#play(leader);
  }

  #play(leader: PretendPlayer): Promise<void> {
    return leader.type(`/party play ${this.gameName}`);
  }

  async #come(): Promise<void> {
    // With a number, so that the names do not clash with those of another browser's crowd.
    const number = 10 + Math.floor(Math.random() * 90);
    this.parties = PARTIES.map((names, i) => names.map((name) => this.newPlayer(`${name}${number}`, i)));
    await Promise.all(this.players.map((player) => player.switchConnection()));
    const form = async ([leader, ...members]: PretendPlayer[]) => {
      for (const member of members) {
        await leader?.type(`/party invite ${member.name}`);
        await member.type('/party accept');
      }
    };
    await Promise.all(this.parties.map(form));
    for (const leader of this.leaders) await this.#play(leader);
  }

  async #go(): Promise<void> {
    const { players } = this;
    this.parties = [];
    await Promise.all(players.map((player) => player.leaveForGood()));
  }
}
