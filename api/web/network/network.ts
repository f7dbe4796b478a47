// A small network of two proxies, six servers and two game servers.
import PQueue from 'p-queue';
import { createClient, type Party, TransportError } from '../../../clients/typescript/index.ts';
import { Crowd } from './crowd.ts';
import { type Host, PretendGameServer } from './pretend-game-server.ts';
import { PretendPlayer } from './pretend-player.ts';
import { type Game, PretendProxy } from './pretend-proxy.ts';
import { NO_QUEUE, readQueue } from './queue.ts';
import type { Actions, View } from './view.ts';

const SERVERS: View['servers'] = {
  'lobby-1': undefined,
  'lobby-2': undefined,
  bedwars: undefined,
  duel: 2,
  staff: undefined,
  auth: undefined,
};
const ARENAS = { islands: { seats: 4, teamSize: 2 }, castle: { seats: 6, teamSize: 3 } };
const NAMES = ['Ada', 'Bo', 'Cy', 'Di', 'Ed', 'Flo', 'Gus', 'Hal', 'Ivy', 'Jo', 'Kai', 'Lu'];
const MAX_PLAYERS = 24;

const AWAY = 'The service does not answer. Is `npm start` still running? The playground goes on when it is back.';
const LOST = 'The service has lost this party, as `npm start` does at each restart.';

export async function startNetwork(onChange: () => void): Promise<{ view(): View; actions: Actions }> {
  const players: PretendPlayer[] = [];
  let [isAway, trouble, wasReset, takenNames] = [false, '', false, [] as string[]];
  let queue = NO_QUEUE;
  const onRetry = () => {
    isAway = true;
    onChange();
  };
  const client = createClient({ url: location.origin, onRetry });
  const [permissions, games] = await Promise.all([client.permissions(), client.games()]);
  // If another browser's playground already offers this game, use a name of our own.
  const gameName = games.some(({ game }) => game === 'skywars')
    ? `skywars_${crypto.randomUUID().slice(0, 4)}`
    : 'skywars';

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
      const isFull = players.filter((player) => player.view.server === server).length === SERVERS[server];
      return isFull ? { reason: 'refused', detail: 'The server is full.' } : undefined;
    },
    wasReset() {
      wasReset = true;
      game.changed();
    },
    changed() {
      onChange();
      if (lookups.size === 0) lookups.add(lookUp).catch(game.failed);
    },
    failed(error) {
      if (!(error instanceof TransportError)) trouble = error instanceof Error ? error.message : String(error);
      onChange();
    },
  };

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
      if (hasEnded && (wasReset || isAway)) player.add('note', LOST);
    }
    const ours = all.flatMap((player) => found.players.find(({ id }) => id === player.id) ?? []);
    for (const server of gameServers) server.update(ours);
    [isAway, wasReset, takenNames] = [false, false, found.players.map(({ name }) => name)];
    // A stranger in an arena has no ticket, which spares the request.
    const isSeated = ({ id }: PretendPlayer) => gameServers.some(({ arena }) => arena.playerIds.includes(id));
    queue = await readQueue(client, gameName, [...players, ...crowd.leaders.filter((each) => !isSeated(each))]);
    onChange();
  }

  const proxies = ['proxy-1', 'proxy-2'].map((name) => new PretendProxy(client, name, game));
  const crowd = new Crowd(gameName, (name, i) => {
    const proxy = proxies[i % proxies.length] as PretendProxy;
    return new PretendPlayer(name, proxy, { locale: 'en_US', permissions: [] }, client, game);
  });
  const everybody = () => [...players, ...crowd.players];
  const host: Host = {
    ...game,
    isStranger: (playerId) => players.every(({ id }) => id !== playerId),
    async sendToLobby(playerIds) {
      // Move the leaders last, or the other members would get an offer to follow.
      const leads = ({ id, party }: PretendPlayer) => Number(party?.leaderId === id);
      const leaving = everybody().filter(({ id }) => playerIds.includes(id));
      for (const each of leaving.sort((a, b) => leads(a) - leads(b))) await each.go('lobby-1');
    },
    matchEnded: (playerIds) => crowd.playAgain(playerIds),
  };
  const gameServers = Object.entries(ARENAS).map(
    ([id, shape], i) =>
      new PretendGameServer(
        client,
        `${gameName}-${i + 1}`,
        { id, game: gameName, ...shape, state: 'open', playerIds: [] },
        host,
      ),
  );
  const nextName = () =>
    NAMES.find((name) => !takenNames.includes(name) && players.every((player) => player.name !== name)) ?? '';
  const player = (playerId: string) => players.find(({ id }) => id === playerId) as PretendPlayer;

  const actions: Actions = {
    async add(name, proxyIndex) {
      const isTaken =
        (await client.lookUp({ names: [name] })).players.length > 0 ||
        players.some((own) => own.name.toLowerCase() === name.toLowerCase());
      trouble = isTaken
        ? `Somebody is called ${name} already.`
        : players.length === MAX_PLAYERS
          ? `${MAX_PLAYERS} players are all that fit here.`
          : '';
      if (trouble) return;
      // The first permission is for public parties, which a newcomer should be able to try.
      const settings = { locale: 'en_US', permissions: permissions.slice(0, 1) };
      const added = new PretendPlayer(name, proxies[proxyIndex] as PretendProxy, settings, client, game);
      players.push(added);
      await added.switchConnection();
    },
    switchConnection: (id) => player(id).switchConnection(),
    change: (id, settings) => player(id).change(settings),
    go: (id, server) => player(id).go(server),
    type: (id, line) => player(id).type(line),
    note: (id, text) => player(id).add('note', text),
    startOrEndMatch: (name) => gameServers.find((each) => each.name === name)?.startOrEndMatch(),
    switchCrowd: () => crowd.comeOrGo(),
  };

  await Promise.all([...proxies, ...gameServers].map((part) => part.start()));
  await lookups.onIdle();
  for (const proxyIndex of [0, 1]) if (nextName()) await actions.add(nextName(), proxyIndex);

  return {
    actions,
    view: () => ({
      game: gameName,
      permissions,
      servers: SERVERS,
      arenas: gameServers.map(({ view }) => view),
      players: players.map(({ view }) => view),
      strangers: Object.fromEntries(crowd.players.map(({ id, name }) => [id, name])),
      crowd: crowd.state,
      queue,
      nextName: nextName(),
      trouble: isAway ? AWAY : trouble,
      farewells: [
        // A ticket would outlast its players by the reconnect grace, and stand ahead of those of the next visit.
        ...everybody()
          .filter(({ id, party }) => (party?.leaderId ?? id) === id)
          .map(({ id }): View['farewells'][0] => ['DELETE', `/v1/players/${id}/ticket`]),
        ...proxies.map(({ id }): View['farewells'][0] => ['PUT', `/v1/proxies/${id}/players`, '[]']),
        ...gameServers.map(({ name }): View['farewells'][0] => ['DELETE', `/v1/servers/${name}`]),
      ],
    }),
  };
}
