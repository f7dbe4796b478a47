import { Connection } from './connection.ts';
import { understand } from './lines.ts';

/** More than any check looks back. */
const REMEMBERED = 60;

/** A player from their login to their logout, with all that they have read and each arena that they have stood in. */
export class Player {
  /** The service sent each line between its `from` and its `to`. Lines of one `source` are in the order of sending. */
  lines = [];
  stays = [];
  /** A leader's requests to play and to cancel. Each ran between its `from` and its `to`. */
  requests = [];

  constructor(
    private world,
    public team,
    { id, name, proxy },
  ) {
    Object.assign(this, { id, name, proxy });
    this.connection = new Connection(world, this, proxy);
  }

  get server() {
    return this.connection.server;
  }

  /** The player's stay in the arena that they stand in now, if any. */
  get stay() {
    const latest = this.stays.at(-1);
    return latest?.leftAt === undefined ? latest : undefined;
  }

  get isInMatch() {
    return this.stay?.matchBeganAt !== undefined;
  }

  note(text) {
    this.world.story.note([this.team], `${this.name} ${text}`);
  }

  beginStay(stay) {
    this.stays = [...this.stays.slice(-REMEMBERED), stay];
  }

  read(markups, sent) {
    return markups.map((markup) => {
      const line = { ...understand(markup), ...sent, index: this.world.linesRead++ };
      this.lines = [...this.lines.slice(-REMEMBERED), line];
      this.note(`reads "${line.text}"`);
      this.world.emit('read', this, line);
      return line;
    });
  }

  /** As in the plugin, a command waits for the reports about its player. Gives the lines of the answer. */
  async type(line) {
    await this.connection.allReported();
    if (!this.connection.isOpen) return;
    this.note(`types ${line}`);
    const answer = await this.world.demand('POST', `/v1/players/${this.id}/commands`, { line });
    return this.read(answer.body.messages, { from: answer.sentAt, to: this.world.now, source: answer, isAnswer: true });
  }

  goToLobby(why) {
    return this.connection.walkTo(this.world.dice.pick(this.world.lobbies), why);
  }
}
