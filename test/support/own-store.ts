import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import getPort from 'get-port';
import { onTestFinished } from 'vitest';
import { isDragonfly } from '../../infra/embedded-store/embedded-store.ts';
import { findStore } from './find.ts';
import { startStore } from './start-store.ts';

export const ON_DRAGONFLY = isDragonfly(await findStore());

/** A folder that lasts as long as the test. */
export async function scratchFolder() {
  const folder = await mkdtemp(join(tmpdir(), 'quelea-test-'));
  onTestFinished(() => rm(folder, { recursive: true, force: true }));
  return folder;
}

/** A store for one test to stop, freeze or reconfigure. What it SAVEs is there again after `restart()`. */
export async function ownStore(options = {}) {
  const store = await startStore({ folder: await scratchFolder(), ...options });
  onTestFinished(() => store.stop());
  return store;
}

/** The same behind TLS, at `tlsPort`. */
export async function ownTlsStore({ certFile, keyFile }, { asksForCertificates = false, ...options } = {}) {
  const tlsPort = await getPort({ host: '127.0.0.1' });
  const config = [
    ...[`tls-port ${tlsPort}`, `tls-cert-file ${certFile}`, `tls-key-file ${keyFile}`, `tls-ca-cert-file ${certFile}`],
    `tls-auth-clients ${asksForCertificates ? 'yes' : 'no'}`,
  ];
  // Dragonfly has TLS on its main port, so the port that we know it by becomes its plain one for administrators.
  const flags = (port) => [
    ...['--tls', `--tls_cert_file=${certFile}`, `--tls_key_file=${keyFile}`],
    ...(asksForCertificates ? [`--tls_ca_cert_file=${certFile}`] : []),
    ...[`--port=${tlsPort}`, `--admin_port=${port}`, '--admin_bind=127.0.0.1', '--no_tls_on_admin_port'],
  ];
  const port = await getPort({ host: '127.0.0.1' });
  return Object.assign(await ownStore({ ...options, port, config, flags: flags(port) }), { tlsPort });
}
