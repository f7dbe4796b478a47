import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** The seconds in the reply to TIME, and in the microseconds that begin the reply of the script that reads. */
const TIME_REPLY =
  /(?<=\*2\r\n(?:\$10\r\n|:))\d{10}(?=\r\n(?:\$[1-6]\r\n|:)\d{1,6}\r\n)|(?<=\*3\r\n:)\d{10}(?=\d{6}\r\n)/g;

const edited = (chunk, edit) => Buffer.from(edit(chunk.toString('latin1')), 'latin1');

/** A loopback TCP relay to the server at `uri`, to be cut, jammed or slowed. Clients connect to the cable's own `uri`. */
export async function cableTo(uri, delayMs = 0) {
  let { port } = new URL(uri);
  const [sockets, nearEnds] = [new Set(), new Set()];
  let [state, isHeld, clockAheadS] = ['plugged', false, 0];
  let lastWords;
  let editRequests;
  let stall;
  const bytes = { sent: 0, read: 0 };

  const server = createServer({ noDelay: true }, (near) => {
    if (state === 'cut' || isHeld) return near.destroy();
    const far = connect({ host: new URL(uri).hostname, port: Number(port), noDelay: true });
    const send = (chunk) => {
      if (stall && chunk.includes(stall.text)) {
        far.cork();
        stall.begin(() => far.uncork());
        stall = undefined;
      }
      far.write(editRequests ? edited(chunk, editRequests) : chunk);
    };
    const carriers = [
      [near, far, (chunk) => (delayMs > 0 ? setTimeout(() => send(chunk), delayMs) : send(chunk))],
      [far, near, (chunk) => near.write(clockAheadS ? edited(chunk, withClockAhead) : chunk)],
    ];
    nearEnds.add(near);
    for (const [from, to, carry] of carriers) {
      sockets.add(from);
      from.on('data', (chunk) => state === 'plugged' && carry(chunk));
      from.on('error', () => {});
      from.on('close', () => {
        for (const set of [sockets, nearEnds]) set.delete(from);
        to.end();
      });
    }
    far.on('data', (chunk) => {
      bytes.read += chunk.length;
    });
    near.on('data', (chunk) => {
      bytes.sent += chunk.length;
      if (lastWords && chunk.includes(lastWords)) state = 'jammed';
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  const withClockAhead = (text) => text.replace(TIME_REPLY, (seconds) => Number(seconds) + clockAheadS);
  const become = (next) => {
    state = next;
    lastWords = undefined;
    for (const socket of sockets) socket.destroy();
  };
  return {
    uri: Object.assign(new URL(uri), { host: `127.0.0.1:${server.address().port}` }).href,
    /** To the server, and from it. */
    bytes,
    /** Keeps back the next request that has this text, and those behind it. Gives the function that lets them go on. */
    stallAt: (text) =>
      new Promise((begin) => {
        stall = { text, begin };
      }),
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
    /** Lets requests wait, until `leadTo`. */
    hold() {
      isHeld = true;
      for (const near of nearEnds) near.pause();
    },
    /** New connections go to this server. Open ones stay where they are. */
    leadTo(other) {
      [port, isHeld] = [other.port, false];
      for (const near of nearEnds) near.resume();
    },
    /** Makes the store seem to step its clock. */
    setClockAhead(seconds) {
      clockAheadS = seconds;
    },
    /** Changes the text of requests, which must keep its length. `undefined` ends that. */
    edit(change) {
      editRequests = change;
    },
    close() {
      become('cut');
      server.close();
    },
  };
}
