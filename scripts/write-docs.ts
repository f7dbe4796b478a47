// npm run diagram
import { writeFile } from 'node:fs/promises';
import { diagram } from '../api/admin/diagram.ts';
import { statelyCode } from '../api/admin/statechart.ts';
import { assetPath } from '../infra/assets.ts';

for (const [file, content] of Object.entries({
  'docs/statechart.svg': await diagram(),
  'docs/statechart.js': statelyCode(),
})) {
  await writeFile(assetPath(file), content);
  console.log(`Wrote ${file}`);
}
