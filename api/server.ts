import { once } from 'node:events';
import { createServer, IncomingMessage, ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Express } from 'express';
import { SetupError } from '../infra/errors.ts';
import type { Admission } from './admission.ts';

/**
 * The original plugin never retries a PUT or DELETE, so the client, not the server, must close an idle connection. Java
 * 17's HTTP client keeps one open for 20 minutes.
 */
const KEEP_ALIVE_MS = 25 * 60_000;

export interface Listening {
  readonly port: number;
  /** Stops accepting requests, and resolves when the running requests have been answered. */
  close(): Promise<void>;
}

export async function listen(
  app: Express,
  admission: Admission,
  host: string | undefined,
  port: number,
): Promise<Listening> {
  // Express sets the prototype of each request and response, which is slow unless they already have that prototype.
  class Request extends IncomingMessage {}
  class Response extends ServerResponse<Request> {}
  app.request = Object.setPrototypeOf(Request.prototype, app.request);
  app.response = Object.setPrototypeOf(Response.prototype, app.response);

  const options = { IncomingMessage: Request, ServerResponse: Response, keepAlive: true, requestTimeout: 60_000 };
  const server = createServer<typeof Request, typeof Response>(
    { ...options, keepAliveTimeout: KEEP_ALIVE_MS },
    admission.before(app),
  );
  server.on('connection', () => admission.noteConnection());
  // A counter, not a Set of responses: a Set that changes often keeps removed entries alive until the next full GC.
  let running = 0;
  const noteAnswered = () => --running === 0 && server.emit('idle');
  server.prependListener('request', (_, res) => {
    running++;
    res.on('close', noteAnswered);
  });

  await once(server.listen({ port, host, backlog: 4096 }), 'listening').catch(({ code }) => {
    throw new SetupError(
      `Cannot listen on ${host ?? 'any address'}, port ${port} (${code}). Choose another with PORT=8081, say.`,
    );
  });

  return {
    port: (server.address() as AddressInfo).port,
    async close() {
      server.close().prependListener('request', (_, res) => res.setHeader('Connection', 'close'));
      if (running > 0) await once(server, 'idle');
      // `server.close()` alone would wait for keep-alive connections, and for connections that have sent nothing yet.
      server.closeAllConnections();
    },
  };
}
