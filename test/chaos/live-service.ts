import { EventEmitter } from 'node:events';
import PQueue from 'p-queue';

/** On a busy machine, more commands at once would only time out on each other's locks, and be retried for ever. */
const COMMANDS_AT_ONCE = 6;
const CLIENTS = 6;
/** A proxy that gave up on a frozen replica at once would have its old report applied after its next one. */
const TIMEOUT_MS = 5000;
const HEARTBEAT_TIMEOUT_MS = 700;

/** The service as the pretend network reaches it in the chaos run: by HTTP and streams, on any replica. */
export class LiveService extends EventEmitter {
  #sent = 0;
  #commands = new PQueue({ concurrency: COMMANDS_AT_ONCE });

  /** `clientWith` makes a client with a timeout, and `listen` follows a stream. */
  constructor(
    clientWith,
    private listen,
  ) {
    super();
    this.heartbeatClients = [clientWith(HEARTBEAT_TIMEOUT_MS), clientWith(HEARTBEAT_TIMEOUT_MS)];
    this.clients = Array.from({ length: CLIENTS }, () => clientWith(TIMEOUT_MS));
  }

  send(method, path, body, options) {
    if (path.endsWith('/heartbeat')) return this.#beat(path);
    const request = () => this.#request(method, path, body, options);
    return path.endsWith('/commands') || path.endsWith('/play') ? this.#commands.add(request) : request();
  }

  /** A heartbeat that waited for a stalled replica would hold up the next ones, and the proxy would be declared dead. */
  #beat(path) {
    const giveUpAt = Date.now() + TIMEOUT_MS;
    for (const client of this.heartbeatClients) client('PUT', path, undefined, { giveUpAt });
  }

  async #request(method, path, body, options) {
    const sentAt = Date.now();
    const answer = await this.clients[this.#sent++ % this.clients.length](method, path, body, options);
    return answer && { ...answer, sentAt };
  }

  /** A position in the log begins with the time of the commit, which no step of the reported clock changes. */
  watchDirectives(proxyId, hear) {
    let sentAt = Date.now();
    return this.listen(`/v1/proxies/${proxyId}/directives`, ({ event, data, id }) => {
      if (event === 'stream.reset') this.emit('reset', sentAt);
      sentAt = Number.parseInt(id, 10);
      hear({ event, data: JSON.parse(data), sentAt });
    });
  }

  watchHolds(server, wantsChanges, hear) {
    return this.listen(`/v1/servers/${server}/parties${wantsChanges ? '?holds=changes' : ''}`, ({ event, data }) =>
      hear({ event, data: JSON.parse(data) }),
    );
  }
}

/** Real time, until `signal`. From then on nobody wakes, and nothing keeps the process alive. */
export const realClock = (signal) => ({
  now: Date.now,
  sleep: (ms) => new Promise((resolve) => setTimeout(() => signal.aborted || resolve(), ms).unref()),
});
