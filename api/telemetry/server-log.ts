// Logs each change in whether a game server gets players. Only the replica that commits the change logs it.
import type { Dispatcher } from '../../actors/dispatch/dispatcher.ts';
import { GAME_SERVER } from '../../actors/kinds/game-server.ts';
import type { Logger } from '../../infra/logger.ts';
import { type ServerStatus, statusOf } from '../../machines/game-server/skipping.ts';

const LINES: Record<ServerStatus, readonly [level: 'info' | 'warn', text: string]> = {
  offering: ['info', 'A game server gets players again'],
  drained: ['info', 'A game server is drained'],
  silent: ['warn', 'A game server has gone silent, and gets no more players'],
  skipped: ['warn', 'A game server has turned several parties away, and is skipped until a player gets in'],
};

export function logServerChanges(dispatcher: Dispatcher, logger: Logger): void {
  dispatcher.on('committed', (tx) => {
    for (const { before, after } of tx.changesOf(GAME_SERVER)) {
      const [level, text] = LINES[statusOf(after)];
      if (after.lease && statusOf(after) !== statusOf(before)) logger[level]({ server: after.name }, text);
    }
  });
}
