import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';

const root = dirname(createRequire(import.meta.url).resolve('quelea/package.json'));

/** The absolute path of a file in this package, whether we run from the sources or from `dist`. */
export const assetPath = (path: string): string => join(root, path);

export const readAsset = (path: string): string => readFileSync(assetPath(path), 'utf8');

export const VERSION: string = JSON.parse(readAsset('package.json')).version;
