// Runs the curl steps of docs/first-game.md as they are written, in one shell.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { readAsset, VERSION } from '../infra/assets.ts';
import { network } from './support/network.ts';

const PAGE = readAsset('docs/first-game.md');

const blocksIn = (language: string) =>
  Array.from(PAGE.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, 'gms')), ([, block]) => block);

test('the curl steps print what the page says, and leave no player or arena behind', async () => {
  const { replicas, api } = await network({}, { size: 1 });
  const [{ url }] = replicas;
  const steps = blocksIn('sh').filter((block) => /^api /m.test(block));
  // The page's `kill` ends the heartbeat loop but not its current `sleep`, which would keep our pipes open for 15 s.
  const sleepWithoutPipes = 'sleep() { command sleep "$@" >/dev/null 2>&1; }\n';
  const script = sleepWithoutPipes + steps.join('').replace('http://127.0.0.1:8080', url);

  const output = await promisify(execFile)('bash', ['-c', script], { timeout: 20_000 });

  expect(output).toEqual({ stdout: blocksIn('text').join(''), stderr: '' });
  expect(await (await fetch(`${url}/v1/games/bedwars`)).json()).toMatchObject({ arenas: 0, players: 0 });
  const ada = { id: '00000000-0000-0000-0000-00000000000a' };
  await expect.poll(async () => (await api.partyOf(ada)).body.code).toBe('not-in-party');
});

test("the page's pom.xml has the versions that the clone builds with", () => {
  const versionOf = (name: string) => new RegExp(`<${name}.version>(.*?)<`).exec(readAsset('clients/pom.xml'))?.[1];
  const [pom] = blocksIn('xml');

  const dependencies = pom.matchAll(/<dependency>.*?<artifactId>(.*?)<.*?<version>(.*?)</gs);

  expect(Array.from(dependencies, ([, name, version]) => [name, version])).toEqual([
    ['quelea-minestom', VERSION],
    ['minestom', versionOf('minestom')],
    ['slf4j-simple', versionOf('slf4j')],
  ]);
});
