import type { RecordName } from '../../infra/store/keys.ts';
import type { AnyKind } from '../records/kind.ts';
import { GAME_SERVER } from './game-server.ts';
import { PARTY } from './party.ts';
import { PLAYER } from './player.ts';
import { PROXY } from './proxy.ts';
import { TICKET } from './ticket.ts';

/** For timers and repair, which find a record by the name of its kind. */
export const KINDS: Record<RecordName, AnyKind> = {
  party: PARTY,
  player: PLAYER,
  gameServer: GAME_SERVER,
  proxy: PROXY,
  ticket: TICKET,
};
