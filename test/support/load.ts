// Load that does not slow down when the service does, as many players' load would not. It stops by itself.
import { connect } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** As the plugins have it. */
const TIMEOUT_MS = 3000;
const MAX_CONNECTIONS = 5000;

export function rawRequest(method, path, body, headers = {}) {
  const json = body ? JSON.stringify(body) : '';
  const all = { host: 'localhost', 'content-type': 'application/json', 'content-length': json.length, ...headers };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return `${method} ${path} HTTP/1.1\r\n${lines.join('')}\r\n${json}`;
}

/**
 * Sends `perSecond` requests to a loopback port, opening a connection whenever none is free. Gives each one's status
 * and time, by status; 0 is no answer. It writes to sockets itself, since an HTTP client would take the cores.
 */
export async function openLoop({ port, perSecond, ms, nextRequest }) {
  const [idle, all, results] = [[], new Set(), {}];
  let running = 0;
  const note = (status, since) => {
    results[status] ??= [];
    results[status].push(performance.now() - since);
  };

  function open() {
    const socket = connect({ port, host: '127.0.0.1', noDelay: true }).on('error', () => {});
    const finish = (status) => {
      if (socket.since === undefined) return;
      note(status, socket.since);
      socket.since = undefined;
      running--;
      if (status > 0) idle.push(socket);
    };
    all.add(socket);
    return socket
      .on('data', (chunk) => chunk.indexOf('HTTP/1.1 ') === 0 && finish(Number(chunk.toString('latin1', 9, 12))))
      .on('close', () => all.delete(socket) && finish(0));
  }

  const started = performance.now();
  for (let sent = 0, now = started; now < started + ms || running > 0; now = performance.now()) {
    for (; sent < (Math.min(now - started, ms) * perSecond) / 1000; sent++) {
      const socket = idle.pop() ?? (all.size < MAX_CONNECTIONS && open());
      if (!socket || socket.destroyed) {
        note(0, now);
        continue;
      }
      running++;
      socket.since = now;
      socket.write(nextRequest(sent));
    }
    for (const socket of all) if (now - socket.since > TIMEOUT_MS) socket.destroy();
    await sleep(5);
  }
  for (const socket of all) socket.destroy();
  return results;
}
