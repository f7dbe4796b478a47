// A player with a mineflayer client. All that the tests know of a player comes from their chat window.
import { once } from 'node:events';
import mineflayer, { type Bot } from 'mineflayer';
import { expect, vi } from 'vitest';

const CLIENT = {
  host: '127.0.0.1',
  version: '1.21.11',
  auth: 'offline',
  viewDistance: 2,
  physicsEnabled: false,
  logErrors: false,
} as const;

const WELCOME = /^Welcome to (.+)\.$/;
const ROUND_START = /^The round in (\S+) has started: (.+)\.$/;

/** A round, as the game announced it at its start. */
export interface Round {
  arena: string;
  /** All who stood in the arena, sorted. */
  names: string[];
  /** The names in each team, sorted. Without teams, all are in one list. */
  teams: string[][];
}

export class Player {
  /** The chat window, since it was last cleared. */
  readonly lines: string[] = [];
  readonly rounds: Round[] = [];
  /** The server that last greeted the player. */
  server: string | undefined;
  #bot: Bot | undefined;
  #isLagging = false;

  constructor(
    readonly name: string,
    private readonly record: (entry: string) => void,
  ) {}

  /** A stand-in for the proxy replaces this, to take the lines that a proxy would keep for its plugins. */
  send = (line: string) => this.#bot?.chat(line);

  types(line: string): void {
    this.record(`${this.name} types ${line}`);
    this.send(line);
  }

  show(line: string): void {
    this.record(`${this.name} reads ${line}`);
    this.lines.push(line);
    this.server = WELCOME.exec(line)?.[1] ?? this.server;
    const [, arena, lineUp] = ROUND_START.exec(line) ?? [];
    if (!arena) return;
    const teams = lineUp.split(' vs ').map((team) => team.split(', ').sort());
    this.rounds.push({ arena, names: teams.flat().sort(), teams: teams.sort() });
  }

  /** The lines that came from Quelea, and not from a game server or the proxy. */
  get partyLines(): string[] {
    return this.lines.filter((line) => line.startsWith('Party »'));
  }

  clearChat(): void {
    this.lines.length = 0;
  }

  /** Waits until the chat window has a line with this text, and gives that line. */
  reads(text: string | RegExp): Promise<string> {
    const matches = (line: string) => (typeof text === 'string' ? line.includes(text) : text.test(line));
    return vi.waitFor(
      () => this.lines.find(matches) ?? expect.fail(`${this.name} has not read ${text} in:\n${this.lines.join('\n')}`),
      { timeout: 60_000, interval: 20 },
    );
  }

  arrivesOn(server: string): Promise<void> {
    return expect.poll(() => this.server, { message: `The server of ${this.name}` }).toBe(server);
  }

  /** Changes server as by a lobby's menu, and not by a party command. */
  walksTo(server: string): Promise<void> {
    this.types(`/goto ${server}`);
    return this.arrivesOn(server);
  }

  /** Holds back all that the client sends, so that it cannot finish a move. */
  startLagging(): void {
    this.#isLagging = true;
    this.#bot?._client.socket.cork();
  }

  stopLagging(): void {
    this.#isLagging = false;
    this.#bot?._client.socket.uncork();
  }

  /** As in a proxy's change of server, an earlier connection ends once the new login has been accepted. */
  async connect(port: number, prepare?: (bot: Bot) => void): Promise<Bot> {
    await vi.waitUntil(() => !this.#isLagging, { timeout: 60_000, interval: 20 });
    const bot = mineflayer.createBot({ ...CLIENT, port, username: this.name });
    bot.on('error', (error) => this.record(`${this.name} has an error: ${error.message}`));
    bot.on('kicked', (reason) => this.record(`${this.name} is kicked: ${JSON.stringify(reason)}`));
    bot.on('messagestr', (line) => this.#bot === bot && this.show(line));
    bot._client.once('success', () => {
      this.quit();
      this.#bot = bot;
    });
    prepare?.(bot);
    const ended = once(bot, 'end').then(() => Promise.reject(new Error(`${this.name} was not let in`)));
    await Promise.race([once(bot, 'login'), ended]);
    return bot;
  }

  quit(): void {
    this.#bot?._client.socket.destroy();
    this.#bot = undefined;
  }
}
