import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { createGunzip } from 'node:zlib';

/** Takes reports in Sentry's place. */
export async function startSentry() {
  const reports: string[] = [];
  const server = createServer(async (request, response) => {
    reports.push(await text(request.pipe(createGunzip())));
    response.end();
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { reports, dsn: `http://key@127.0.0.1:${port}/1`, stop: () => server.close() };
}
