// One game's evening with more demand than seats, played against the real service and store on a simulated clock.
import assert from 'node:assert';
import { createLogger } from '../../infra/logger.ts';
import { readSettings } from '../../infra/settings/settings.ts';
import { startReplica } from '../../replica.ts';
import { Dice, seeded } from '../pretend/dice.ts';
import { Agenda } from '../simulation/agenda.ts';
import { SteppedService } from '../simulation/stepped-service.ts';
import { MEAN_PARTY_SIZE, PARTY_SIZES } from './party-mix.ts';
import { form, playersNamed } from './workload.ts';

const MINUTE_MS = 60_000;
const EVENING_MS = 180 * MINUTE_MS;
/** The default of `QUELEA_QUEUE_TIMEOUT`. */
const TIMEOUT_MS = 15 * MINUTE_MS;
const [SHORTEST_MATCH_MS, LONGEST_MATCH_MS] = [6 * MINUTE_MS, 10 * MINUTE_MS];
const TRAVEL_MS = 2000;
/** Begins once half of an arena's seats are taken. A full arena starts at once. */
const COUNTDOWN_MS = 30_000;
const ALL_SEATS = 96;
const DEMAND = 1.2;

const playersIn = (tickets) => tickets.flatMap(({ members }) => members);

class Evening {
  /** Each has `members`, `since` and `estimateMs`, and in the end `waitMs` and perhaps `hasTimedOut`. */
  tickets = [];
  matches = [];
  #arenas = new Map();
  #waitingByLeader = new Map();
  /** By size: the parties that are in the lobby, and will be the next to come. */
  #idle = { 1: [], 2: [], 3: [], 4: [] };
  #failure = undefined;

  constructor(
    private service,
    private agenda,
    private shape,
    private dice,
  ) {}

  async play() {
    const { agenda, shape, dice } = this;
    await this.service.watchDirectives('proxy', ({ event, data }) => event === 'connect' && this.#hearCall(data));
    for (let n = 0; n < ALL_SEATS / shape.seats; n++) await this.#open(`game-${n}`);
    const playersPerMs = (DEMAND * ALL_SEATS) / ((SHORTEST_MATCH_MS + LONGEST_MATCH_MS) / 2 + TRAVEL_MS);
    const endsAt = agenda.now() + EVENING_MS;
    // Players keep coming until the last who count have their answer, or those would have the arenas to themselves.
    while (agenda.now() < endsAt + TIMEOUT_MS + MINUTE_MS) {
      await agenda.sleep(Math.round((-Math.log(1 - dice.random()) * MEAN_PARTY_SIZE) / playersPerMs));
      await this.#join(dice.pick(PARTY_SIZES));
      if (this.#failure) throw this.#failure;
    }
    const tickets = this.tickets.filter(({ since }) => since < endsAt);
    assert(
      tickets.every(({ waitMs }) => waitMs !== undefined),
      'a ticket was neither called nor ended',
    );
    return { tickets, matches: this.matches, startsAt: endsAt - EVENING_MS, endsAt, seats: ALL_SEATS };
  }

  #later(ms, work) {
    this.agenda
      .sleep(ms)
      .then(work)
      .catch((error) => {
        this.#failure ??= error;
      });
  }

  #send = async (method, path, body) => {
    const answer = await this.service.send(method, path, body);
    assert(answer.ok, `${method} ${path}: ${JSON.stringify(answer.body)}`);
    return answer.body;
  };

  /** The leader goes last, and so calls nobody. */
  async #move(members, server) {
    for (const { id } of members.toReversed())
      await this.#send('PUT', `/v1/proxies/proxy/players/${id}/server`, { server });
  }

  async #newParty(size) {
    const members = playersNamed(`Player${this.tickets.length}-`, size);
    for (const { id, name } of members)
      await this.#send('PUT', `/v1/proxies/proxy/players/${id}`, { name, server: 'lobby-1' });
    await form(this.#send, members);
    return members;
  }

  async #join(size) {
    const members = this.#idle[size].shift() ?? (await this.#newParty(size));
    const [ticket, own] = [{ members, since: this.agenda.now() }, `/v1/players/${members[0].id}`];
    this.tickets.push(ticket);
    this.#waitingByLeader.set(members[0].id, ticket);
    const { estimateSeconds } = await this.#send('POST', `${own}/play`, { game: 'bedwars', wait: true });
    ticket.estimateMs = estimateSeconds && estimateSeconds * 1000;
    this.#later(TIMEOUT_MS + 1000, async () => {
      if (ticket.waitMs !== undefined) return;
      assert.equal((await this.service.send('GET', `${own}/ticket`)).body.code, 'not-queued');
      Object.assign(ticket, { hasTimedOut: true, waitMs: TIMEOUT_MS });
      this.#waitingByLeader.delete(members[0].id);
      this.#idle[size].push(members);
    });
  }

  #hearCall({ playerId, server }) {
    const [ticket, arena] = [this.#waitingByLeader.get(playerId), this.#arenas.get(server)];
    if (!this.#waitingByLeader.delete(playerId)) return;
    ticket.waitMs = this.agenda.now() - ticket.since;
    arena.called.push(ticket);
    this.#later(TRAVEL_MS, async () => {
      assert.equal(arena.state, 'open', 'a party was called to a match that has begun');
      await this.#move(ticket.members, server);
      arena.seated.push(ticket);
      await this.#seatOrStart(arena);
    });
  }

  #report({ server, state, seated }) {
    const playerIds = playersIn(seated).map(({ id }) => id);
    const arenas = [{ id: 'arena', game: 'bedwars', ...this.shape, state, playerIds }];
    return this.#send('PUT', `/v1/servers/${server}`, { arenas });
  }

  #open(server) {
    this.#arenas.set(server, { server, state: 'open', called: [], seated: [] });
    return this.#report(this.#arenas.get(server));
  }

  /** Like the games on our library, this one waits for the players who are on their way. */
  async #seatOrStart(arena) {
    if (arena.state !== 'open') return;
    const [{ seats }, players, now] = [this.shape, playersIn(arena.seated).length, this.agenda.now()];
    if (players >= seats / 2 && !arena.startsAt) {
      arena.startsAt = now + COUNTDOWN_MS;
      this.#later(COUNTDOWN_MS, () => this.#seatOrStart(arena));
    }
    if (players === seats || (arena.startsAt <= now && arena.called.length === arena.seated.length)) {
      const lengthMs = this.dice.between(SHORTEST_MATCH_MS, LONGEST_MATCH_MS);
      arena.state = 'playing';
      this.matches.push({ players, startsAt: now, endsAt: now + lengthMs });
      this.#later(lengthMs, () => this.#endMatch(arena));
    }
    await this.#report(arena);
  }

  async #endMatch({ server, seated }) {
    for (const { members } of seated) await this.#move(members, 'lobby-1');
    await this.#open(server);
    for (const { members } of seated) this.#idle[members.length].push(members);
  }
}

/** `shape` has the `seats` and the `teamSize` of the game's arenas. The same seed gives the same evening. */
export async function playEvening(storeUri, shape, seed) {
  const addReplica = async (env, options) => {
    const settings = readSettings({ PORT: '0', REDIS_URI: storeUri, QUELEA_PROXY_TIMEOUT: '4h', ...env }, 'dev');
    const logger = createLogger({ logJson: false, logLevel: 'error' });
    const replica = await startReplica(settings, logger, { ...options, runsTimers: false });
    return { ...replica, url: `http://127.0.0.1:${replica.port}` };
  };
  const agenda = new Agenda(Date.now());
  const service = new SteppedService(agenda);
  await service.start({ addReplica });
  try {
    return await agenda.run(() => new Evening(service, agenda, shape, new Dice(seeded(seed))).play());
  } finally {
    await service.close();
  }
}
