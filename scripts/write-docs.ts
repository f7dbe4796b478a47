// npm run docs
import { writeFile } from 'node:fs/promises';
import { assetPath } from '../infra/assets.ts';
import { referencePages } from './reference-pages.ts';

for (const [file, content] of Object.entries(await referencePages())) {
  await writeFile(assetPath(file), content);
  console.log(`Wrote ${file}`);
}
