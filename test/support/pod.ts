// What a kubelet and kube-proxy do with the chart's objects, done with processes on loopback.
import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, symlink, writeFile } from 'node:fs/promises';
import { connect, createServer } from 'node:net';
import { join } from 'node:path';
import { pipeline } from 'node:stream';
import { promisify } from 'node:util';
import getPort from 'get-port';
import { onTestFinished } from 'vitest';
import { scratchFolder } from './own-store.ts';
import { quelea } from './quelea.ts';

/** A container's variables, with its Secrets read and its $(REFERENCES) filled in. */
export async function environmentOf({ envFrom = [], env }, cluster) {
  const secret = async ({ name }) =>
    Object.fromEntries(
      Object.entries((await cluster.get(`secret ${name}`)).data ?? {}).map(([key, value]) => [key, atob(value)]),
    );
  const variables = {};
  for (const { secretRef } of envFrom) Object.assign(variables, await secret(secretRef));
  for (const { name, value, valueFrom: { secretKeyRef } = {} } of env) {
    variables[name] = secretKeyRef
      ? (await secret(secretKeyRef))[secretKeyRef.key]
      : value.replace(/\$\((\w+)\)/g, (whole, other) => variables[other] ?? whole);
  }
  return variables;
}

/** A ConfigMap's files are links into a hidden folder. */
async function mount({ configMap }, cluster) {
  const folder = await scratchFolder();
  await mkdir(join(folder, '..data'));
  for (const [file, text] of Object.entries((await cluster.get(`configmap ${configMap.name}`)).data)) {
    await writeFile(join(folder, '..data', file), text);
    await symlink(join('..data', file), join(folder, file));
  }
  return folder;
}

/**
 * Starts a replica as the pod's spec says. Its ports and mounts get stand-ins, and so do the `addresses` of Services,
 * wherever the variables name them.
 */
export async function runReplica({ containers: [container], volumes }, cluster, addresses) {
  const [standIns, urls] = [{ ...addresses, '0.0.0.0': '127.0.0.1' }, {}];
  for (const { name, containerPort } of container.ports) {
    standIns[containerPort] = await getPort({ host: '127.0.0.1' });
    urls[name] = `http://127.0.0.1:${standIns[containerPort]}`;
  }
  for (const { name, mountPath } of container.volumeMounts ?? [])
    standIns[mountPath] = await mount(
      volumes.find((volume) => volume.name === name),
      cluster,
    );
  const named = new RegExp(`(?<!\\w)(${Object.keys(standIns).join('|')})(?!\\w)`, 'g');
  const env = Object.entries(await environmentOf(container, cluster)).map(([name, value]) => [
    name,
    value.replace(named, (real) => standIns[real]),
  ]);
  const running = quelea(container.args, Object.fromEntries(env));
  await running.url;

  const passes = async ({ httpGet: { path, port }, timeoutSeconds }) =>
    (await fetch(urls[port] + path, { signal: AbortSignal.timeout(timeoutSeconds * 1000) })).ok;
  return {
    urls,
    running,
    probes: async () => ({
      startup: await passes(container.startupProbe),
      liveness: await passes(container.livenessProbe),
      readiness: await passes(container.readinessProbe),
    }),
    /** Gives the exit code. */
    async terminate() {
      const [command, ...args] = container.lifecycle.preStop.exec.command;
      await promisify(execFile)(command, args);
      return running.stop('SIGTERM');
    },
  };
}

/** A Service: new connections take turns among the `endpoints`, and open ones stay where they are. */
export async function serviceFor(endpoints) {
  let turn = 0;
  const server = createServer((client) => {
    const { port } = new URL(endpoints[turn++ % endpoints.length].urls.http);
    pipeline(client, connect(port, '127.0.0.1'), client, () => {});
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close());
  return `http://127.0.0.1:${server.address().port}`;
}
