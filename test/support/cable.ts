import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A loopback TCP relay to the server at `uri`, to be cut, jammed or slowed. Clients connect to the cable's own `uri`. */
export async function cableTo(uri, delayMs = 0) {
  const target = new URL(uri);
  const sockets = new Set();
  let state = 'plugged';
  let lastWords;

  const server = createServer({ noDelay: true }, (near) => {
    if (state === 'cut') return near.destroy();
    const far = connect({ host: target.hostname, port: Number(target.port), noDelay: true });
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      sockets.add(from);
      const carry = (chunk) =>
        delayMs > 0 && from === near ? setTimeout(() => to.write(chunk), delayMs) : to.write(chunk);
      from.on('data', (chunk) => state === 'plugged' && carry(chunk));
      from.on('error', () => {});
      from.on('close', () => {
        sockets.delete(from);
        to.end();
      });
    }
    near.on('data', (chunk) => {
      if (lastWords && chunk.includes(lastWords)) state = 'jammed';
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const become = (next) => {
    state = next;
    lastWords = undefined;
    for (const socket of sockets) socket.destroy();
  };
  return {
    uri: Object.assign(new URL(uri), { host: `127.0.0.1:${server.address().port}` }).href,
    /** Drops every connection, and refuses new ones. */
    cut: () => become('cut'),
    /** Swallows every byte, and leaves the connections open. */
    jam() {
      state = 'jammed';
    },
    /** Jams right after carrying this text to the server, so that its answer is lost. */
    jamAfter(text) {
      lastWords = text;
    },
    /** Drops the connections that may have lost bytes, and carries new ones. */
    mend: () => become('plugged'),
    close() {
      become('cut');
      server.close();
    },
  };
}
