import { onTestFinished } from 'vitest';

/** Sends heartbeats until the test ends, whatever the answers are. `api` may be a function, if it changes. */
export function keepAlive(api, proxyId) {
  const beat = () => (typeof api === 'function' ? api() : api).heartbeat(proxyId).catch(() => {});
  const beating = setInterval(beat, 100);
  onTestFinished(() => clearInterval(beating));
}

export const healthOf = async (api) => (await api.get('/health')).body.status;
