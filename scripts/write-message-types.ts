// Part of the build. With these types, the compiler knows each message's key and placeholders.
import { writeFile } from 'node:fs/promises';
import { PLACEHOLDERS } from '../api/players/bundles.ts';
import { assetPath } from '../infra/assets.ts';

const rows = [...PLACEHOLDERS].map(
  ([key, names]) => `  '${key}': ${[...names].map((name) => `'${name}'`).join(' | ') || 'never'};\n`,
);
await writeFile(assetPath('api/players/messages.gen.ts'), `export interface Placeholders {\n${rows.join('')}}\n`);
