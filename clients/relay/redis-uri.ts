import { readFileSync } from 'node:fs';
import { BadRedisUri, parseRedisUri } from '../../infra/redis-uri.ts';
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

export function resolveUri(sources: UriSources): string {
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

/** Validates a URI. Error messages name its source and never quote the URI, which may contain a password. */
function parse(padded: string, source: string): string {
  const invalid = (why: string) => new RelayError('invalid-uri', `${source} ${why}.`);
  const text = padded.trim(); // A byte order mark counts as white space.

  if (text === '') throw invalid('is empty');
  if (text.includes('\0') || text.includes('\uFFFD')) throw invalid('is not UTF-8 text: save it as UTF-8');
  if (/[\r\n]/.test(text)) throw invalid('has more than one line: it must hold the URI and nothing else');
  try {
    parseRedisUri(text);
  } catch (error) {
    throw error instanceof BadRedisUri ? invalid(error.message) : error;
  }
  return text;
}
