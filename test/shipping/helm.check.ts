import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { writeFile } from 'node:fs/promises';
import { get } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { parse, parseAllDocuments } from 'yaml';
import { createClient } from '../../clients/typescript/index.ts';
import { assetPath, readAsset, VERSION } from '../../infra/assets.ts';
import { open } from '../api/games/arenas.ts';
import { clientFor, outcome } from '../support/client.ts';
import { bearer } from '../support/issuer.ts';
import { kubernetes, pathWithTools } from '../support/kubernetes.ts';
import { ada, network, playerNamed } from '../support/network.ts';
import { ownStore, scratchFolder } from '../support/own-store.ts';
import { environmentOf, runReplica, serviceFor } from '../support/pod.ts';
import { fillTo } from '../support/store-faults.ts';

const MANUAL = readAsset('docs/kubernetes.md');
const [INSTALL] = /^helm install .*/m.exec(MANUAL);
const UPGRADE = INSTALL.replace('install', 'upgrade');
const [VALUES, GAME_POD] = [...MANUAL.matchAll(/```yaml\n(.*?)```/gs)].map(([, yaml]) => yaml);
const SECRET = 's'.repeat(32);

const withTools = async (program, ...args) =>
  promisify(execFile)(program, args, { cwd: assetPath('.'), env: { PATH: await pathWithTools() } });

const podOf = async (cluster, workload) => (await cluster.get(workload)).spec.template.spec;

/** The store as the chart starts it, and the address at which its Service leads to it. */
async function runStore(cluster) {
  const [container] = (await podOf(cluster, 'statefulset quelea-dragonfly')).containers;
  const { DFLY_requirepass: password } = await environmentOf(container, cluster);
  const folder = await scratchFolder();
  const store = await ownStore({
    folder,
    password,
    flags: container.args.map((flag) => flag.replace('/data', folder)),
  });
  const { metadata, spec } = await cluster.get('service quelea-dragonfly');
  return { store, addresses: { [`${metadata.name}:${spec.ports[0].port}`]: `127.0.0.1:${store.port}` } };
}

/** Installs as the manual says, and reads the key as the chart's notes say. */
async function installed(flags = '') {
  const cluster = await kubernetes();
  const { stdout: notes } = await cluster.sh(`${INSTALL} ${flags}`);
  const key = (await cluster.sh(/kubectl get secret.*/.exec(notes)[0])).stdout.trim();
  const { store, addresses } = await runStore(cluster);
  const startPod = async () => runReplica(await podOf(cluster, 'deployment quelea'), cluster, addresses);
  return { cluster, notes, key, store, startPod };
}

test("the chart and the workflows pass their linters, and the chart has the package's version and compose.yaml's store", async () => {
  await withTools('helm', 'lint', '--strict', 'infra/helm', '--set=image.repository=quelea');
  await withTools('actionlint');

  expect(parse(readAsset('infra/helm/Chart.yaml'))).toMatchObject({ version: VERSION, appVersion: VERSION });
  const { dragonfly } = parse(readAsset('compose.yaml'), { merge: true }).services;
  const { stdout } = await withTools('helm', 'template', 'infra/helm', '--set=image.repository=quelea');
  const statefulSet = parseAllDocuments(stdout).find((each) => each.get('kind') === 'StatefulSet');
  expect(statefulSet.toJS().spec.template.spec.containers).toMatchObject([
    { image: dragonfly.image, args: expect.arrayContaining(dragonfly.command) },
  ]);
});

test.each([
  ['image.repository=', 'Set image.repository'],
  ['replicaCount=3', 'replicaCount'],
  ['settings.redis_uri=x', 'redis_uri'],
  ['settings.REDIS_URI=redis://elsewhere', 'set dragonfly.enabled=false'],
  ['dragonfly.enabled=false', 'set settings.REDIS_URI'],
  ['ingress.enabled=true', 'Set ingress.host'],
])('the value %s is refused, with its cause', async (value, cause) => {
  const rendered = withTools('helm', 'template', 'infra/helm', '--set=image.repository=quelea', `--set=${value}`);

  await expect(rendered).rejects.toMatchObject({ stderr: expect.stringContaining(cause) });
});

test('one install gives a service that works, whose probes follow the store, and whose secrets outlast an upgrade', async () => {
  const { cluster, notes, key, store, startPod } = await installed();
  const pod = await startPod();
  const api = clientFor([pod.urls.http], bearer(key));

  expect(notes).toContain('QUELEA_URL=http://quelea.default.svc:8080');
  expect([await outcome(api.login(ada)), await outcome(api.create(ada))]).toEqual([204, 201]);
  expect((await clientFor([pod.urls.http], bearer(SECRET)).heartbeat()).status).toBe(401);
  expect(pod.running.output).not.toMatch(/warn|error/i);
  expect(await pod.probes()).toEqual({ startup: true, liveness: true, readiness: true });

  await store.stop('SIGTERM');
  await expect.poll(pod.probes).toEqual({ startup: true, liveness: true, readiness: false });
  await store.restart();
  await expect.poll(pod.probes).toMatchObject({ readiness: true });
  expect(await outcome(api.create(ada))).toBe('already-in-party');

  await fillTo(store, 0.97);
  await expect.poll(async () => (await api.get('/health')).body.warnings).toContain('store-full');
  expect(await pod.probes()).toMatchObject({ readiness: true });

  const state = async () => [await cluster.get('secret quelea'), await cluster.get('deployment quelea')];
  const [secret, deployment] = await state();
  await cluster.sh(`${UPGRADE} --set settings.LOG_JSON=true`);
  const [newSecret, newDeployment] = await state();
  expect(newSecret.data).toEqual({ ...secret.data, LOG_JSON: btoa('true') });
  expect(newDeployment.spec.template).not.toEqual(deployment.spec.template);
});

test('restricted namespaces admit both pods, and each Service and the budget select their own', async () => {
  const cluster = await kubernetes();
  await cluster.sh(INSTALL);

  for (const [name, workload] of [
    ['replica', 'deployment quelea'],
    ['store', 'statefulset quelea-dragonfly'],
  ]) {
    const { template, volumeClaimTemplates = [] } = (await cluster.get(workload)).spec;
    const volumes = volumeClaimTemplates.map(({ metadata }) => ({ name: metadata.name, emptyDir: {} }));
    const pod = { metadata: { ...template.metadata, name }, spec: { ...template.spec, volumes } };
    await cluster.sh('kubectl create --filename -', JSON.stringify({ apiVersion: 'v1', kind: 'Pod', ...pod }));
  }

  const selected = async (what) => {
    const { selector } = (await cluster.get(what)).spec;
    const labels = Object.entries(selector.matchLabels ?? selector).map((pair) => pair.join('='));
    return (await cluster.get(`pods --selector ${labels}`)).items.map(({ metadata }) => metadata.name);
  };
  const selectors = ['service quelea', 'poddisruptionbudget quelea', 'service quelea-dragonfly'];
  expect(await Promise.all(selectors.map(selected))).toEqual([['replica'], ['replica'], ['store']]);
});

/** In place of the Prometheus Operator's own definitions. It checks no field. */
const anyObjectsOf = (kind, plural = `${kind.toLowerCase()}s`) => ({
  apiVersion: 'apiextensions.k8s.io/v1',
  kind: 'CustomResourceDefinition',
  metadata: { name: `${plural}.monitoring.coreos.com` },
  spec: {
    group: 'monitoring.coreos.com',
    names: { kind, plural },
    scope: 'Namespaced',
    versions: [
      {
        ...{ name: 'v1', served: true, storage: true },
        schema: { openAPIV3Schema: { type: 'object', 'x-kubernetes-preserve-unknown-fields': true } },
      },
    ],
  },
});

test("with the manual's values, an outside store, and a Secret and texts of your own, all of them take effect", async () => {
  const [cluster, store] = await Promise.all([kubernetes(), ownStore()]);
  for (const kind of ['PodMonitor', 'PrometheusRule'])
    await cluster.sh('kubectl create --filename -', JSON.stringify(anyObjectsOf(kind)));
  await cluster.sh(`kubectl wait --for condition=established customresourcedefinitions --all
    kubectl create secret generic mine --from-literal REDIS_URI=${store.uri} --from-literal QUELEA_API_KEYS=a:${SECRET}
    kubectl create configmap messages --from-literal messages_en.properties=prefix=OURS`);
  const own = 'dragonfly.enabled=false,existingSecret=mine,messagesConfigMap=messages';
  const million = '--set-json settings.QUELEA_AUDIT_LENGTH=1000000';
  await cluster.sh(`${INSTALL} --values - --set ${own} ${million}`, VALUES);

  const pod = await runReplica(await podOf(cluster, 'deployment quelea'), cluster, {});
  const api = clientFor([pod.urls.http], bearer(SECRET));
  await api.login(ada);
  await api.create(ada);
  const list = await createClient({ url: pod.urls.http, token: SECRET }).runCommand(ada.id, { line: '/p settings' });

  expect(list.join()).toMatch(/OURS.*\b12\b/s);
  expect((await fetch(`${pod.urls.http}/admin`)).status).toBe(401);
  expect(pod.running.output).not.toMatch(/warn|error/i);
  expect((await cluster.get('statefulsets')).items).toEqual([]);
  const monitor = await cluster.get('podmonitors --selector release=prometheus');
  const scraped = await fetch(`${pod.urls[monitor.items[0].spec.podMetricsEndpoints[0].port]}/metrics`);
  expect(await scraped.text()).toMatch(/^quelea_store_up.* 1$/m);
  expect((await cluster.get('prometheusrule quelea')).spec).toEqual(parse(readAsset('infra/monitoring/alerts.yaml')));
  const { tls, rules } = (await cluster.get('ingress quelea')).spec;
  expect(tls).toEqual([{ hosts: ['parties.example.org'], secretName: 'parties-tls' }]);
  expect(rules[0].http.paths.map(({ path }) => path)).toEqual(['/v1', '/health', '/docs']);
});

test('a rollout loses no command and no event, though the Service drops each pod late', async () => {
  const { key, startPod } = await installed('--set settings.QUELEA_CHAT_ALLOWANCE=100000');
  const endpoints = [await startPod(), await startPod()];
  const url = await serviceFor(endpoints);
  const client = createClient({ url, token: key });
  const leaders = Array.from({ length: 4 }, (_, i) => playerNamed(`Leader${i}`));
  const api = clientFor([url], bearer(key));
  await api.snapshot(leaders);
  const parties = await Promise.all(leaders.map(async (leader) => (await api.create(leader)).body));

  const [said, heard, stop] = [[], [], new AbortController()];
  onTestFinished(() => stop.abort());
  let opens = 0;
  void (async () => {
    for await (const { type, payload } of client.events({ signal: stop.signal, onOpen: () => opens++ }))
      heard.push(payload?.message ?? type);
  })();
  await expect.poll(() => opens).toBe(1);
  let isRolling = true;
  const talking = leaders.map(async ({ id }, i) => {
    while (isRolling && !stop.signal.aborted) {
      const message = `line ${said.length}`;
      said.push(message);
      await client.chat(parties[i].id, { actorId: id, message });
    }
  });

  // A new connection that is never retried, as the original plugin's logins are.
  const statuses = new Set();
  talking.push(
    (async () => {
      while (isRolling && !stop.signal.aborted)
        statuses.add(
          await once(get(`${url}/health`, { agent: false }), 'response').then(
            ([answer]) => answer.resume().statusCode,
            String,
          ),
        );
    })(),
  );

  for (const old of [...endpoints]) {
    endpoints.push(await startPod());
    // The kubelet and kube-proxy hear of the deletion separately.
    setTimeout(() => endpoints.shift(), 2000);
    expect(await old.terminate()).toBe(0);
    expect(old.running.output).not.toContain('cut short');
  }
  isRolling = false;
  await Promise.all(talking);

  await expect.poll(() => heard.length).toBeGreaterThanOrEqual(said.length);
  expect(heard.toSorted()).toEqual(said.toSorted());
  expect(opens).toBeGreaterThan(1);
  expect([...statuses]).toEqual([200]);
});

test("the manual's hook drains a game server, and ends when its last player has left", async () => {
  const { api, replicas } = await network(
    { QUELEA_API_KEYS: `a:${SECRET}` },
    { mode: 'serve', headers: bearer(SECRET) },
  );
  await api.report('bedwars-0', [open('a', 8)]);
  const folder = await scratchFolder();
  await writeFile(join(folder, 'players'), '2');
  // With these stand-ins, a player leaves at each look, and no time passes.
  const standIns = { 'mc-monitor': 'n=$(cat players); echo $((n - 1)) > players; echo $n', sleep: 'echo "slept $1"' };
  for (const [name, script] of Object.entries(standIns)) await writeFile(join(folder, name), script, { mode: 0o755 });
  const [command, ...args] = parse(GAME_POD).containers[0].lifecycle.preStop.exec.command;
  const env = {
    PATH: `${folder}:${process.env.PATH}`,
    QUELEA_URL: `http://127.0.0.1:${replicas[0].port}`,
    QUELEA_API_KEY: SECRET,
    QUELEA_SERVER: 'bedwars-0',
  };
  const freeSeats = async () => (await api.get('/v1/games/bedwars')).body.freeSeats;
  expect(await freeSeats()).toBe(8);

  const { stdout } = await promisify(execFile)(command, args, { cwd: folder, env });

  expect([stdout, await freeSeats()]).toEqual(['slept 30\nslept 5\nslept 5\n', 0]);
});
