// A real Minestom server that runs the example game.
import { existsSync } from 'node:fs';
import { assetPath } from '../../../infra/assets.ts';
import { runJava } from '../java.ts';

const JAR = assetPath('clients/minestom-example/target/quelea-minestom-example.jar');

interface Arena {
  id: string;
  game: string;
  seats: number;
  teamSize?: number;
}

const settingOf = ({ id, game, seats, teamSize }: Arena) =>
  `${id}:${game}:${teamSize ? `${seats / teamSize}x${teamSize}` : seats}`;

/** The rules of one server. A server without arenas is a lobby. */
export interface Rules {
  arenas?: Arena[];
  /** An arena with fewer seats starts when it is full. */
  minPlayers?: number;
  countdownSeconds?: number;
  roundSeconds?: number;
  afterRound?: 'lobby' | 'again' | 'stay';
  /** The servers to which `/goto` leads, besides the lobby. */
  menu?: string[];
}

interface Setup {
  name: string;
  port: number;
  folder: string;
  serviceUrl: string;
  forwarding: string;
  forwardingSecret: string;
}

export function startGameServer(setup: Setup, rules: Rules) {
  if (!existsSync(JAR)) throw new Error(`${JAR} is missing. Build it with .ci/java.`);
  const {
    arenas = [],
    minPlayers = 1,
    countdownSeconds = 1,
    roundSeconds = 1,
    afterRound = 'lobby',
    menu = [],
  } = rules;
  const env = {
    QUELEA_URL: setup.serviceUrl,
    QUELEA_SERVER: setup.name,
    GAME_PORT: `${setup.port}`,
    GAME_FORWARDING: setup.forwarding,
    GAME_FORWARDING_SECRET: setup.forwarding === 'velocity' ? setup.forwardingSecret : '',
    GAME_ARENAS: arenas.map(settingOf).join(),
    GAME_MIN_PLAYERS: `${minPlayers}`,
    GAME_COUNTDOWN_SECONDS: `${countdownSeconds}`,
    GAME_ROUND_SECONDS: `${roundSeconds}`,
    GAME_AFTER_ROUND: afterRound,
    GAME_MENU: menu.join(),
  };
  return runJava({ folder: setup.folder, env, program: ['-jar', JAR], ready: 'Listening on' });
}
