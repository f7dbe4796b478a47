import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { createParser } from 'eventsource-parser';
import { Client } from 'undici';
import { holdsOn } from '../../actors/queries/games.ts';
import { holdView } from '../../actors/records/views.ts';
import { directiveFeeds } from '../../api/players/directives.ts';
import { Languages } from '../../api/players/languages.ts';
import { handleTimer } from '../../workers/handle-timer.ts';

const MOST_ATTEMPTS = 20;

/**
 * A replica whose requests and timers run one at a time, on the agenda's clock. An open stream would deliver by real
 * time, so the log is read after each step instead, and goes through the code that the streams use.
 */
export class SteppedService {
  #proxies = new Map();
  #gameServers = new Map();
  #timerIds = new Set();

  constructor(private agenda) {}

  async start(net) {
    const { agenda } = this;
    const options = { clock: () => agenda.now() * 1000, validateResponses: false };
    this.replica = await net.addReplica({ QUELEA_REDIS_PREFIX: `${randomUUID()}:` }, options);
    const { store, timers, streams, url } = this.replica;
    Object.defineProperty(store.connection.uptime, 'steadyForMs', { value: Number.POSITIVE_INFINITY });
    timers.setAll = async (all) => {
      for (const { timer, subject, at } of all) this.#setTimer(timer, subject, at);
      return { expects: [], writes: [] };
    };
    timers.cancel = ({ timer }) => this.#timerIds.delete(timer.id);
    this.http = new Client(url);
    this.position = await streams.log.end();
    this.feedFor = directiveFeeds(new Languages(), agenda.now, console);
  }

  async close() {
    await this.http.close();
    await this.replica.close();
  }

  send = (method, path, body) => this.#step(0, () => this.#request(method, path, body));

  async watchDirectives(proxyId, hear) {
    const onEvent = ({ event, data }) => hear({ event, data: JSON.parse(data), sentAt: this.agenda.now() });
    this.#proxies.set(proxyId, createParser({ onEvent }));
  }

  async watchHolds(server, _wantsChanges, hear) {
    this.#gameServers.set(server, hear);
  }

  #step(afterMs, task) {
    return this.agenda.after(afterMs, async () => {
      this.agenda.tick();
      const result = await task();
      await this.replica.passes.idle();
      await this.#deliverNews();
      return result;
    });
  }

  async #request(method, path, body) {
    const { store } = this.replica;
    const headers = { 'content-type': 'application/json' };
    // The limit on typed lines runs by real time, in which the simulated players type very fast.
    if (path.endsWith('/commands'))
      await store.connection.redis.del(['other', 'exit'].map((kind) => store.keys.flood(path.split('/')[3], kind)));
    for (let attempt = 1; ; attempt++) {
      const response = await this.http.request({ method, path, headers, body: body && JSON.stringify(body) });
      const [status, text] = [response.statusCode, await response.body.text()];
      if (status !== 503 || attempt === MOST_ATTEMPTS)
        return { ok: status < 300, status, body: text ? JSON.parse(text) : undefined, sentAt: this.agenda.now() };
      // A busy machine has stalled the replica.
      await sleep(250);
    }
  }

  #setTimer(timer, subject, dueAt) {
    if (this.#timerIds.has(timer.id)) return;
    this.#timerIds.add(timer.id);
    const ringIn = (ms) =>
      this.agenda.sleep(Math.max(ms, 0)).then(async () => {
        if (!this.#timerIds.has(timer.id)) return;
        const againInMs = await this.#step(0, () => handleTimer(this.replica, timer, subject));
        if (againInMs === undefined) this.#timerIds.delete(timer.id);
        else await ringIn(againInMs);
      });
    void ringIn(dueAt - this.agenda.now());
  }

  async #deliverNews() {
    const { streams, dispatcher } = this.replica;
    const [, ...page] = await streams.log.from(this.position);
    if (page.length === 0) return;
    this.position = page.at(-1).position;
    for (const [proxyId, parser] of this.#proxies) parser.feed(this.feedFor(proxyId)(page).frames.join(''));
    for (const [server, hear] of this.#gameServers) {
      if (!page.some(({ servers }) => servers?.includes(`"${server}"`))) continue;
      const holds = await dispatcher.run((tx) => holdsOn(tx, server));
      hear({ event: 'holds', data: { holds: holds.map(holdView) } });
    }
  }
}
