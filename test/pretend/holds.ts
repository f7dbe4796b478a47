import { InOrder } from './world.ts';

/** A game forgets a hold after this long, even if its stream never says that the hold has ended. */
const LONGEST_HOLD_MS = 30_000;

const isSame = (hold, other) =>
  hold?.arena === other?.arena && hold?.until === other?.until && hold?.team === other?.team;

/** The seats that are held on one game server: as the service has sent them, and as the game has heard of them. */
export class Holds {
  /** Both by player id. */
  sent = new Map();
  heard = new Map();
  /** The latest that was sent for each player, also once it has ended. */
  #newest = new Map();
  #deliveries;

  constructor(
    private world,
    private server,
  ) {
    this.#deliveries = new InOrder(world);
  }

  /** Takes a message of the server's stream. `held` has only the changes, and the others have the whole list. */
  receive({ event, data }) {
    if (!['snapshot', 'holds', 'held'].includes(event)) return;
    const { world, sent: before } = this;
    this.sent = new Map(event === 'held' ? before : []);
    for (const id of data.releasedPlayerIds ?? []) this.sent.delete(id);
    for (const hold of data.holds) this.sent.set(hold.playerId, hold);
    const changes = [...new Set([...before.keys(), ...this.sent.keys()])]
      .filter((id) => !isSame(before.get(id), this.sent.get(id)))
      .sort()
      .map((id) => [id, this.sent.get(id)]);
    if (changes.length === 0) return;
    for (const [id, hold] of changes) if (hold) this.#newest.set(id, { ...hold, sentAt: world.now });
    for (const [id, hold] of changes)
      this.#note(
        id,
        hold ?? before.get(id),
        hold ? 'The service holds a seat' : 'The service no longer shows the seat',
      );

    const isLate = world.dice.chance(0.08);
    const delay = isLate ? world.pause(1000, 8000) : world.pause(5, 50);
    if (isLate) world.emit('holdIsLate', this.server);
    this.#deliveries.add(async () => {
      await delay;
      if (isLate) world.mishap('a hold reaches the game late');
      for (const [id, hold] of changes) {
        if (hold) this.heard.set(id, { ...hold, heardAt: world.now });
        else this.heard.delete(id);
        if (hold && isLate) this.#note(id, hold, 'The game hears only now of the seat');
      }
      this.server.seatHeldPlayers();
    });
  }

  newestFor(playerId, since) {
    const hold = this.#newest.get(playerId);
    return hold?.sentAt >= since ? hold : undefined;
  }

  arenaIdOf(playerId) {
    const hold = this.heard.get(playerId);
    return hold && this.world.now < hold.heardAt + LONGEST_HOLD_MS ? hold.arena : undefined;
  }

  /** The ids of the players who have a seat held in this arena, and are not in it yet. */
  awaitedIn = (arena) => [...this.heard.keys()].filter((id) => this.arenaIdOf(id) === arena.id && !isIn(arena, id));

  isAnyUnheardIn = (arena) =>
    [...this.sent].some(([id, hold]) => hold.arena === arena.id && this.arenaIdOf(id) !== arena.id && !isIn(arena, id));

  #note(playerId, hold, what) {
    const [player, arena] = [this.world.findPlayer(playerId), this.server.arenaCalled(hold.arena)];
    if (player)
      this.world.story.note(
        [player.team, arena],
        `${what} for ${player.name} in ${arena.name}${hold.team === undefined ? '' : `, on team ${hold.team}`}`,
      );
  }
}

const isIn = (arena, playerId) => arena.players.some(({ id }) => id === playerId);
