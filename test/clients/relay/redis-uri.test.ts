import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { resolveUri } from '../../../clients/relay/redis-uri.ts';
import { scratchFolder } from '../../support/own-store.ts';

const URI = 'rediss://relay:hunter2@redis.example:6380/2';

async function secretFile(content) {
  const path = join(await scratchFolder(), 'redis-uri');
  await writeFile(path, content);
  return path;
}

test('the URI comes from the option, the environment, the secret file or the default, in that order', async () => {
  const all = {
    uri: 'redis://option',
    env: { RELAY_REDIS_URI: 'redis://variable', OTHER: 'redis://other' },
    uriFile: await secretFile('redis://file'),
    defaultUri: 'redis://default',
  };
  const host = (changes) => new URL(resolveUri({ ...all, ...changes })).host;

  expect(host({})).toBe('option');
  expect(host({ uri: undefined })).toBe('variable');
  expect(host({ uri: undefined, uriVariable: 'OTHER' })).toBe('other');
  expect(host({ uri: '', env: { RELAY_REDIS_URI: ' ' } })).toBe('file');
  expect(host({ uri: undefined, env: {}, uriFile: undefined })).toBe('default');
  expect(resolveUri({ env: {} })).toBe('redis://localhost:6379');
});

test('a secret file may have a byte order mark, CRLF, spaces and blank lines', async () => {
  const uriFile = await secretFile(`\uFEFF\r\n  ${URI} \t\r\n\r\n`);
  expect(resolveUri({ uriFile, env: {} })).toBe(URI);
});

test.each([
  ['is blank', '\n', 'is empty'],
  ['is in UTF-16', Buffer.from(`\uFEFF${URI}`, 'utf16le'), 'save it as UTF-8'],
  ['has a comment', `# production\n${URI}`, 'more than one line'],
  ['has quotes', `"${URI}"`, 'no quotes'],
  ['is an env file', `RELAY_REDIS_URI=${URI}`, 'must start with redis://'],
  ['has no host', 'redis://', 'must read redis[s]://'],
  ['names its database', 'redis://:hunter2@host/main', '[/database]'],
  ['has a raw # in its password', 'redis://relay:1#hunter2@host', 'in a password escaped'],
  ['has a raw ? in its password', 'redis://relay:1?hunter2@host', 'in a password escaped'],
  ['has a raw / in its password', 'redis://:hunter2/@host', 'in a password escaped'],
  ['has a raw % in its password', 'redis://:hunter2%@host', 'in a password escaped'],
])('a secret file that %s is refused with the cause, and without the password', async (_, content, cause) => {
  const uriFile = await secretFile(content);
  const resolve = () => resolveUri({ uriFile, env: {} });

  expect(resolve).toThrow(expect.objectContaining({ code: 'invalid-uri', message: expect.stringContaining(uriFile) }));
  expect(resolve).toThrow(cause);
  expect(resolve).not.toThrow('hunter2');
});

test('a missing secret file is an error, not a reason to use the default', async () => {
  const uriFile = join(await scratchFolder(), 'absent');
  expect(() => resolveUri({ uriFile, env: {} })).toThrow(`The secret file ${uriFile} cannot be read (ENOENT).`);
});
