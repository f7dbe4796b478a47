// Clients with different rights, and what can befall a hidden player's connection.
import { expect } from 'vitest';
import { timerOf } from '../../../actors/kinds/proxy.ts';
import { clientFor } from '../../support/client.ts';
import { bearer } from '../../support/issuer.ts';
import { stage } from '../players/stage.ts';

const secretOf = (name) => name.padEnd(32, '!');

/** `bot` has the scope `game`, and `panel` has `read` and `staff`. */
export async function withClients(options = {}) {
  const env = {
    QUELEA_API_KEYS: ['proxies', 'bot', 'panel'].map((name) => `${name}:${secretOf(name)}`).join(),
    QUELEA_CLIENT_SCOPES: 'bot:game, panel:read+staff',
  };
  const net = await stage(env, { mode: 'serve', size: 1, headers: bearer(secretOf('proxies')), ...options });
  const as = (name) => clientFor([net.replicas[0].url], bearer(secretOf(name)));
  return { ...net, bot: as('bot'), panel: as('panel') };
}

/** The proxy is silent for a minute, while `p1` and `p2` are heard, and is declared dead. Timers must not be running. */
export async function loseProxy({ api, advance, replicas: [{ proxies, store }] }, proxyId) {
  Object.defineProperty(store.connection.uptime, 'steadyForMs', { value: Infinity, configurable: true });
  await api.heartbeat(proxyId);
  for (let i = 0; i < 4; i++) {
    advance(15_000);
    for (const other of ['p1', 'p2']) await api.heartbeat(other);
  }
  const life = (await proxies.list()).lives.find((each) => each.proxyId === proxyId);
  expect(await proxies.checkOn(proxyId, timerOf(life).id)).toBeUndefined();
}
