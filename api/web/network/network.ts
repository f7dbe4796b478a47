// A small network of two proxies, six servers and two game servers.
import PQueue from 'p-queue';
import { createClient, type Party, TransportError } from '../../../clients/typescript/index.ts';
import { Crowd } from './crowd.ts';
import { openingFor } from './opening.ts';
import { type Host, PretendGameServer } from './pretend-game-server.ts';
import { newPlayer, PretendPlayer } from './pretend-player.ts';
import { type Game, PretendProxy } from './pretend-proxy.ts';
import { NO_QUEUE, readQueue } from './queue.ts';
import { renewMark, type Saved, type SavedPlayer } from './saved.ts';
import type { Actions, View } from './view.ts';

const SERVERS: View['servers'] = {
  'lobby-1': undefined,
  'lobby-2': undefined,
  bedwars: undefined,
  duel: 2,
  staff: undefined,
  auth: undefined,
};
const PROXIES = ['proxy-1', 'proxy-2'];
const ARENAS = { islands: { seats: 4, teamSize: 2 }, castle: { seats: 6, teamSize: 3 } };
const NAMES = ['Ada', 'Bo', 'Cy', 'Di', 'Ed', 'Flo', 'Gus', 'Hal', 'Ivy', 'Jo', 'Kai', 'Lu'];
const MAX_PLAYERS = 24;

const AWAY = 'The service does not answer. Is `npm start` still running? The playground goes on when it is back.';
const LOST =
  'The service was restarted, and `npm start` saves nothing: all parties, invites, places in the queue and preferences are lost. The players stay where they are.';

export async function startNetwork(
  onChange: () => void,
  earlier: Saved | undefined,
): Promise<{ view(): View; actions: Actions }> {
  let players: PretendPlayer[] = [];
  let [isAway, trouble, takenNames] = [false, '', [] as string[]];
  let queue = NO_QUEUE;
  const onRetry = () => {
    isAway = true;
    onChange();
  };
  const client = createClient({ url: location.origin, onRetry });
  const [permissions, opening] = await Promise.all([client.permissions(), openingFor(client, earlier)]);
  const { game: gameName, saved } = opening;
  const markerId = saved?.markerId ?? crypto.randomUUID();

  /** Runs one lookup at a time, and queues one more if something changes meanwhile. */
  const lookups = new PQueue({ concurrency: 1 });
  const game: Game = {
    show(playerId, text) {
      players.find(({ id }) => id === playerId)?.add('message', text);
      game.changed();
    },
    refusalBy(server) {
      if (gameServers.some(({ name }) => name === server)) return undefined;
      if (!(server in SERVERS)) return { reason: 'unknown-server' };
      const isFull = players.filter((player) => player.server === server).length === SERVERS[server];
      return isFull ? { reason: 'refused', detail: 'The server is full.' } : undefined;
    },
    wasReset: () => void lookups.add(tellOfRestart).then(game.changed, game.failed),
    changed() {
      onChange();
      if (lookups.size === 0) lookups.add(lookUp).catch(game.failed);
    },
    failed(error) {
      if (!(error instanceof TransportError)) trouble = error instanceof Error ? error.message : String(error);
      onChange();
    },
  };

  /** A service that has kept its store tells the players by itself what has ended meanwhile. */
  async function tellOfRestart(): Promise<void> {
    if (!(await renewMark(client, markerId))) for (const player of players) player.add('note', LOST);
  }

  async function lookUp(): Promise<void> {
    const all = everybody();
    const found = await client.lookUp({ ids: all.map(({ id }) => id), names: NAMES });
    const partyOf = (playerId: string): Party | undefined =>
      found.parties.find(({ members }) => members.some(({ id }) => id === playerId));
    for (const player of all) {
      const last = player.party;
      player.party = partyOf(player.id);
      const hasEnded = last !== undefined && !player.party && !found.parties.some(({ id }) => id === last.id);
      if (hasEnded || player.party) player.endedPartyId = hasEnded ? last.id : undefined;
    }
    const ours = all.flatMap((player) => found.players.find(({ id }) => id === player.id) ?? []);
    for (const server of gameServers) server.update(ours);
    [isAway, takenNames] = [false, found.players.map(({ name }) => name)];
    // A stranger in an arena has no ticket, which spares the request.
    const isSeated = ({ id }: PretendPlayer) => gameServers.some((server) => server.hasSeated(id));
    queue = await readQueue(client, gameName, [...players, ...crowd.leaders.filter((each) => !isSeated(each))]);
    onChange();
  }

  const proxies = PROXIES.map((name) => new PretendProxy(client, name, game));
  const playerFrom = (facts: SavedPlayer) =>
    new PretendPlayer(facts, proxies.find(({ name }) => name === facts.proxy) as PretendProxy, client, game);
  const everybody = () => [...players, ...crowd.players];
  const host: Host = {
    ...game,
    isStranger: (playerId) => players.every(({ id }) => id !== playerId),
    serverOf: (playerId) => everybody().find(({ id }) => id === playerId)?.server,
    async sendToLobby(playerIds) {
      // Move the leaders last, or the other members would get an offer to follow.
      const leads = ({ id, party }: PretendPlayer) => Number(party?.leaderId === id);
      const leaving = everybody().filter(({ id }) => playerIds.includes(id));
      for (const each of leaving.sort((a, b) => leads(a) - leads(b))) await each.go('lobby-1');
    },
    matchEnded: (playerIds) => crowd.playAgain(playerIds),
  };
  const gameServers = Object.entries(ARENAS).map(([id, shape], i) => {
    const arena = { id, state: 'open' as const, playerIds: [], ...saved?.arenas[i], game: gameName, ...shape };
    return new PretendGameServer(client, `${gameName}-${i + 1}`, arena, host);
  });
  // A saved player's game server is gone if another browser has taken the game's name.
  const restored = (facts: SavedPlayer) =>
    playerFrom(
      facts.server && game.refusalBy(facts.server)?.reason === 'unknown-server'
        ? { ...facts, server: 'lobby-1' }
        : facts,
    );
  const crowd = new Crowd(
    gameName,
    (name, i) => playerFrom(newPlayer(name, PROXIES[i % PROXIES.length] as string, [])),
    saved?.crowd.map((party) => party.map(restored)),
  );
  players = saved?.players.map(restored) ?? [];

  const nextName = () =>
    NAMES.find((name) => !takenNames.includes(name) && players.every((player) => player.name !== name)) ?? '';
  const player = (playerId: string) => players.find(({ id }) => id === playerId);

  async function addFirstPlayers(): Promise<void> {
    await lookups.add(lookUp);
    for (const proxyIndex of PROXIES.keys()) if (nextName()) await actions.add(nextName(), proxyIndex);
  }

  const actions: Actions = {
    async add(name, proxyIndex) {
      const isTaken =
        (await client.lookUp({ names: [name] })).players.length > 0 ||
        players.some((own) => own.name.toLowerCase() === name.toLowerCase());
      if (isTaken) trouble = `Somebody is called ${name} already.`;
      else if (players.length === MAX_PLAYERS) trouble = `${MAX_PLAYERS} players are all that fit here.`;
      else {
        // The first permission is for public parties, which a newcomer should be able to try.
        const added = playerFrom(newPlayer(name, PROXIES[proxyIndex] as string, permissions.slice(0, 1)));
        players.push(added);
        await added.switchConnection();
      }
    },
    async startOver() {
      const leaving = players;
      players = [];
      await Promise.all([crowd.state === 'here' && crowd.comeOrGo(), ...leaving.map((each) => each.leaveForGood())]);
      await addFirstPlayers();
    },
    dismissTrouble() {
      trouble = '';
    },
    switchConnection: (id) => player(id)?.switchConnection(),
    change: (id, settings) => player(id)?.change(settings),
    go: (id, server) => player(id)?.go(server),
    type: (id, line) => player(id)?.type(line),
    note: (id, text) => player(id)?.add('note', text),
    startOrEndMatch: (name) => gameServers.find((each) => each.name === name)?.startOrEndMatch(),
    switchCrowd: () => crowd.comeOrGo(),
  };

  await tellOfRestart();
  await Promise.all([...proxies, ...gameServers].map((part) => part.start()));
  await lookups.onIdle();
  if (players.length === 0) await addFirstPlayers();
  if (opening.takenNames.length > 0)
    trouble = `Your earlier players and their parties are gone, since somebody else is now called ${opening.takenNames.join(', ')}.`;
  else if (saved && saved.game !== gameName)
    trouble = `Another playground now offers ${saved.game}, so your game is ${gameName}. Matches and places in the queue are lost.`;
  if (saved && saved.game !== gameName)
    await Promise.all(everybody().map(({ id }) => client.cancelTicket(id).catch(() => {})));

  return {
    actions,
    view: () => ({
      game: gameName,
      markerId,
      permissions,
      servers: SERVERS,
      arenas: gameServers.map(({ view }) => view),
      players: players.map(({ view }) => view),
      strangers: crowd.parties.map((party) => party.map(({ view }) => ({ ...view, lines: [] }))),
      crowd: crowd.state,
      queue,
      nextName: nextName(),
      trouble: isAway ? AWAY : trouble,
      proxyIds: proxies.map(({ id }) => id),
    }),
  };
}
