// Which game and which saved players a playground may start with, beside the playgrounds of other browsers.
import delay from 'delay';
import type { Client } from '../../../clients/typescript/index.ts';
import type { Saved } from './saved.ts';

const GAME = 'skywars';
/** After a reload, the last page's withdrawal of its game servers may still be on its way. */
const WITHDRAWAL_POLLS = 10;
const POLL_MS = 100;

async function isOffered(client: Client, game: string, polls: number): Promise<boolean> {
  if (!(await client.game(game))?.arenas) return false;
  return polls === 1 || delay(POLL_MS).then(() => isOffered(client, game, polls - 1));
}

export async function openingFor(client: Client, earlier: Saved | undefined) {
  const own = earlier?.players ?? [];
  const { players } = await client.lookUp({ names: own.map(({ name }) => name) });
  const takenNames = players.flatMap(({ id, name }) => (own.some((each) => each.id === id) ? [] : name));
  const saved = takenNames.length > 0 ? undefined : earlier;
  const wanted = saved?.game ?? GAME;
  // If the browser was closed without a farewell, our own servers still offer the game, and our players are online.
  const isOurs = async () =>
    (await client.lookUp({ ids: own.map(({ id }) => id) })).players.some(({ server }) => server !== undefined);
  const isTaken = (await isOffered(client, wanted, saved ? WITHDRAWAL_POLLS : 1)) && !(saved && (await isOurs()));
  return { saved, takenNames, game: isTaken ? `${GAME}_${crypto.randomUUID().slice(0, 4)}` : wanted };
}
