// A real Kubernetes API server with its etcd, and Helm. No pod runs: see pod.ts.
import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import getPort from 'get-port';
import { expect } from 'vitest';
import which from 'which';
import { assetPath } from '../../infra/assets.ts';
import { certificate } from './certificate.ts';
import { scratchFolder } from './own-store.ts';
import { runServer } from './program.ts';

const run = promisify(execFile);

const PACKAGES = ['kubernetes-helm', 'kubernetes-server', 'kubernetes-client', 'etcd', 'actionlint', 'shellcheck'];
const PROGRAMS = ['helm', 'kube-apiserver', 'kubectl', 'etcd', 'actionlint', 'shellcheck'];

/** A PATH with those programs, from conda-forge unless all are installed. */
export async function pathWithTools() {
  if (PROGRAMS.every((program) => which.sync(program, { nothrow: true }))) return process.env.PATH;
  const folder = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'quelea', 'kubernetes');
  if (!PROGRAMS.every((program) => existsSync(join(folder, 'bin', program)))) {
    if (!which.sync('micromamba', { nothrow: true }))
      throw new Error(`Install ${PROGRAMS.join(', ')}, or micromamba, which then fetches them from conda-forge.`);
    const from = ['--override-channels', '--channel', 'conda-forge'];
    await run('micromamba', ['create', '--yes', '--quiet', '--prefix', folder, ...from, ...PACKAGES]);
  }
  return `${folder}/bin:${process.env.PATH}`;
}

/** Gives `sh`, which runs a command line in the clone, against a new cluster whose namespace admits only restricted pods. */
export async function kubernetes() {
  const [folder, PATH, { certFile, keyFile }] = await Promise.all([scratchFolder(), pathWithTools(), certificate()]);
  const freePort = () => getPort({ host: '127.0.0.1' });
  const [etcdPort, peerPort, port] = [await freePort(), await freePort(), await freePort()];
  const start = (program, flags, ...rest) =>
    runServer(
      which.sync(program, { path: PATH }),
      Object.entries(flags).map(([name, value]) => `--${name}=${value}`),
      ...rest,
    );

  const etcd = `http://127.0.0.1:${etcdPort}`;
  const etcdFlags = {
    'data-dir': join(folder, 'etcd'),
    'listen-client-urls': etcd,
    'advertise-client-urls': etcd,
    'listen-peer-urls': `http://127.0.0.1:${peerPort}`,
  };
  await start('etcd', etcdFlags, etcdPort);

  const token = crypto.randomUUID();
  await writeFile(join(folder, 'tokens.csv'), `${token},admin,1,system:masters\n`);
  const serverFlags = {
    'etcd-servers': etcd,
    'bind-address': '127.0.0.1',
    'advertise-address': '127.0.0.1',
    'endpoint-reconciler-type': 'none',
    'secure-port': port,
    'tls-cert-file': certFile,
    'tls-private-key-file': keyFile,
    'token-auth-file': join(folder, 'tokens.csv'),
    'authorization-mode': 'RBAC',
    'service-account-issuer': 'https://127.0.0.1',
    'service-account-key-file': certFile,
    'service-account-signing-key-file': keyFile,
    'service-cluster-ip-range': '10.96.0.0/24',
  };
  await start('kube-apiserver', serverFlags, port);

  const env = { PATH, HOME: folder, KUBECONFIG: join(folder, 'config') };
  const sh = (command, input = '') => {
    const running = run('sh', ['-ec', command], { env, cwd: assetPath('.') });
    running.child.stdin.on('error', () => {}).end(input);
    return running;
  };
  await sh(`kubectl config set-cluster test --server https://127.0.0.1:${port} --certificate-authority ${certFile}
    kubectl config set-credentials test --token ${token}
    kubectl config set-context test --cluster test --user test
    kubectl config use-context test`);
  const restrict = 'kubectl label namespace default pod-security.kubernetes.io/enforce=restricted';
  await expect.poll(() => sh(`kubectl get --raw /readyz && ${restrict}`), { interval: 250 }).toBeDefined();
  await sh('kubectl create serviceaccount default');

  return { sh, get: async (what) => JSON.parse((await sh(`kubectl get ${what} --output json`)).stdout) };
}
