import { exec } from 'node:child_process';
import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { promisify } from 'node:util';
import getPort from 'get-port';
import { expect, test } from 'vitest';
import { assetPath, readAsset, VERSION } from '../../infra/assets.ts';
import { clientFor, outcome } from '../support/client.ts';
import { ownStore, scratchFolder } from '../support/own-store.ts';
import { quelea } from '../support/quelea.ts';

const PAGES = ['/swagger-ui', '/docs/problems.md', '/admin', '/admin/queues', '/admin/machine'];

/** Without what `npm run` and vitest put into the environment, which would point back into the checkout. */
const CLEAN_ENV = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(npm_(?!config_(cache|registry))|NODE_ENV$|VITEST)/.test(name)),
);
CLEAN_ENV.PATH = CLEAN_ENV.PATH.split(':')
  .filter((folder) => !folder.includes('node_modules'))
  .join(':');

const sh = async (command, cwd, env) =>
  (await promisify(exec)(command, { cwd, env: { ...CLEAN_ENV, ...env } })).stdout.trim();

/** The files that a clone would have, with the changes that are not committed yet. */
async function cleanCopy() {
  const folder = await scratchFolder();
  await sh(
    `git ls-files -z --cached --others --exclude-standard | tar --null -T - --ignore-failed-read -c | tar -x -C ${folder}`,
    assetPath('.'),
  );
  return folder;
}

/** Fetches each page, and all that it links from its head. */
async function expectPages(url, pages, headers) {
  for (const page of pages) {
    const response = await fetch(url + page, { headers });
    const html = await response.text();
    const base = new URL(/<base href="(.*?)"/.exec(html)?.[1] ?? page, url);
    const linked = [...html.matchAll(/<(?:script|link)[^>]* (?:src|href)="(.+?)"/g)].map(
      ([, target]) => new URL(target, base),
    );
    expect([page, response.status, linked.length > 0]).toEqual([page, 200, true]);
    for (const target of linked)
      expect([target.href, (await fetch(target, { headers })).status]).toEqual([url + target.pathname, 200]);
  }
}

/** Runs the manual's commands in a clone, sees `quelea serve` run from the PATH, and gives the package that they made. */
async function followManual(clone) {
  const [, commands] = /## Installing\n.*?```sh\n(.*?)```/s.exec(readAsset('docs/production.md'));
  const prefix = await scratchFolder();
  const env = { npm_config_prefix: prefix, PATH: `${prefix}/bin:${CLEAN_ENV.PATH}` };

  expect((await sh(`set -e\n${commands}`, clone, env)).split('\n').at(-1)).toBe(VERSION);
  await sh(`mv *.tgz ${prefix}/quelea.tgz`, clone);
  await rm(clone, { recursive: true });

  const settings = { REDIS_URI: (await ownStore()).uri, QUELEA_API_KEYS: `a:${'s'.repeat(32)}` };
  const service = quelea(['serve'], settings, await sh('command -v quelea', prefix, env));
  expect((await fetch(`${await service.url}/health`)).status).toBe(200);
  return join(prefix, 'quelea.tgz');
}

test.each([
  ['a clone, as the manual says', followManual],
  [
    'a git URL',
    (copy) =>
      sh(
        'git init -q && git add -A && git -c user.name=test -c user.email=test@example.org commit -qm copy && echo "git+file://$PWD"',
        copy,
      ),
  ],
])('installed from %s, quelea dev runs outside the checkout, with its pages and libraries', async (_, sourceFrom) => {
  const project = await scratchFolder();
  await writeFile(join(project, 'package.json'), '{}');
  await sh(`npm install --no-audit --no-fund ${await sourceFrom(await cleanCopy())}`, project, {
    npm_config_allow_git: 'root',
  });

  const url = await quelea(['dev'], {}, join(project, 'node_modules/.bin/quelea')).url;

  await expectPages(url, [...PAGES, '/playground']);
  const script = `import { createClient } from "quelea/client"; import { Relay } from "quelea/relay";
    console.log(Relay.name, (await createClient({ url: "${url}" }).runCommand(crypto.randomUUID(), { line: "/p" })).join(" "))`;
  expect(await sh(`node --input-type=module --eval '${script}'`, project)).toMatch(/^Relay .*\/party invite/);
});

/** Does what the Dockerfile says, with a folder for each stage's file system and this machine's Node for the image's. */
async function followDockerfile(context) {
  const ignored = readAsset('.dockerignore')
    .trim()
    .split('\n')
    .map((pattern) => new RegExp(`^${pattern.replace('**/', '(.*/)?')}$`));
  const stages = {};
  let stage;
  for (const [, instruction, rest] of readAsset('Dockerfile').matchAll(/^([A-Z]+) (.*)$/gm)) {
    const words = rest.split(' ');
    if (instruction === 'FROM') {
      stage = { root: await scratchFolder(), env: {} };
      stages[words[2]] = stage;
    } else if (instruction === 'WORKDIR') {
      stage.cwd = join(stage.root, rest);
      await mkdir(stage.cwd);
    } else if (instruction === 'COPY' && words[0].startsWith('--from=')) {
      await cp(join(stages[words[0].slice(7)].root, words[1]), stage.cwd, { recursive: true, verbatimSymlinks: true });
    } else if (instruction === 'COPY') {
      const filter = (file) => !ignored.some((pattern) => pattern.test(relative(context, file)));
      for (const source of words.slice(0, -1))
        await cp(join(context, source), join(stage.cwd, source), { recursive: true, filter });
    } else if (instruction === 'RUN') await sh(rest, stage.cwd, stage.env);
    else if (instruction === 'ENV')
      Object.assign(stage.env, Object.fromEntries(words.map((pair) => pair.split(/=(.*)/))));
    else stage[instruction] = rest.includes('[') ? JSON.parse(rest.slice(rest.indexOf('['))) : rest;
  }
  return stage;
}

test("the Dockerfile's steps give a service that runs, and a health check that follows the store", async () => {
  const image = await followDockerfile(await cleanCopy());
  const store = await ownStore();
  const secret = 's'.repeat(32);
  const env = {
    ...image.env,
    PORT: `${await getPort()}`,
    REDIS_URI: store.uri,
    QUELEA_API_KEYS: `a:${secret}`,
    QUELEA_ADMIN_PASSWORD: 'a long password',
  };
  const healthCheck = () =>
    sh(`node --eval "${image.HEALTHCHECK[2]}"`, image.cwd, env).then(
      () => 0,
      ({ code }) => code,
    );

  const service = quelea(image.CMD, env, join(image.cwd, image.ENTRYPOINT[1]));
  const url = await service.url;

  expect(image.USER).toBe('1000');
  expect(await outcome(clientFor([url], { authorization: `Bearer ${secret}` }).heartbeat())).toBe(204);
  await expectPages(url, PAGES, { authorization: `Basic ${btoa('admin:a long password')}` });
  expect(await healthCheck()).toBe(0);
  await store.stop();
  expect(await healthCheck()).toBe(1);
  expect(await service.stop('SIGTERM')).toBe(0);
});
