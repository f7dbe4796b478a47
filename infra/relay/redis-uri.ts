import { readFileSync } from 'node:fs';
import { RelayError } from './errors.ts';

/** Where the Redis URI may come from. The first of `uri`, the environment, `uriFile` and `defaultUri` wins. */
export interface UriSources {
  uri?: string;
  /** The environment variable to read: `RELAY_REDIS_URI` unless set. */
  uriVariable?: string;
  /** A secret file that holds the URI and nothing else. */
  uriFile?: string;
  /** `redis://localhost:6379` unless set. */
  defaultUri?: string;
  /** `process.env` unless set. */
  env?: Record<string, string | undefined>;
}

export function resolveUri(sources: UriSources): URL {
  const { uri, uriVariable = 'RELAY_REDIS_URI', uriFile, defaultUri, env = process.env } = sources;
  const variable = env[uriVariable];
  if (uri?.trim()) return parse(uri, 'The Redis URI');
  if (variable?.trim()) return parse(variable, uriVariable);
  if (uriFile) return parse(readSecret(uriFile), `The secret file ${uriFile}`);
  return parse(defaultUri?.trim() || 'redis://localhost:6379', 'The default Redis URI');
}

function readSecret(path: string): string {
  try {
    return readFileSync(path, 'utf8');
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    throw new RelayError('invalid-uri', `The secret file ${path} cannot be read (${code}).`);
  }
}

/** Its messages name the source and never quote the text, which holds a password. */
function parse(padded: string, source: string): URL {
  const invalid = (why: string) => new RelayError('invalid-uri', `${source} ${why}.`);
  const text = padded.trim(); // A byte order mark counts as white space.

  if (text === '') throw invalid('is empty');
  if (text.includes('\0') || text.includes('\uFFFD')) throw invalid('is not UTF-8 text: save it as UTF-8');
  // URL would join the lines without a word.
  if (/[\r\n]/.test(text)) throw invalid('has more than one line: it must hold the URI and nothing else');
  if (!/^rediss?:\/\//i.test(text))
    throw invalid('must start with redis:// or rediss://, with no quotes or name before');

  // An unescaped # / or ? in a password ends the authority early, so that a part of it is taken for the host.
  const url = URL.parse(text);
  if (!url?.hostname || url.hash || url.search.includes('@') || !/^(\/\d*)?$/.test(url.pathname) || !isDecodable(url)) {
    throw invalid('must read redis[s]://[user:password@]host[:port][/database], with # / ? % in a password escaped');
  }
  // To Java nodes `redis://secret@host` has a password and no user; ioredis would read it the other way round.
  if (/^[^/]+\/\/[^:@/]+@/.test(text)) Object.assign(url, { password: url.username, username: '' });
  return url;
}

function isDecodable({ username, password }: URL): boolean {
  try {
    decodeURIComponent(`${username}:${password}`);
    return true;
  } catch {
    return false;
  }
}
