// Compiles other plugins, for a proxy that is then started in that folder.
import { execFile } from 'node:child_process';
import { mkdir, writeFile } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { assetPath, readAsset } from '../../infra/assets.ts';
import { PROXY_JAVA, type ProxyKind } from './proxy.ts';

const run = (tool: string, ...args: string[]) => promisify(execFile)(PROXY_JAVA.replace(/java$/, tool), args);

async function install(kind: ProxyKind, folder: string, id: string, sources: string[], description: string) {
  const [classes, plugins] = [join(folder, id), join(folder, 'plugins')];
  await run('javac', '-proc:none', '-cp', [kind.classpath, kind.plugin].join(delimiter), '-d', classes, ...sources);
  await writeFile(join(classes, kind.descriptor), description);
  await mkdir(plugins, { recursive: true });
  await run('jar', 'cf', join(plugins, `${id}.jar`), '-C', classes, '.');
}

/** One of that proxy's in `plugins/`, such as `ranks/Ranks.java`, with any sources that both proxies share. */
export function installPlugin(kind: ProxyKind, folder: string, file: string, ...shared: string[]) {
  const own = `${kind.name.toLowerCase()}/${file}`;
  const sources = [own, ...shared].map((source) => assetPath(`test/e2e/plugins/${source}`));
  return install(
    kind,
    folder,
    dirname(file),
    sources,
    readAsset(`test/e2e/plugins/${dirname(own)}/${kind.descriptor}`),
  );
}

/** The manual's examples for that proxy, as they stand there. Gives their ids. */
export async function installExamples(kind: ProxyKind, folder: string): Promise<string[]> {
  const ids = [];
  for (const [, code] of readAsset('docs/plugin-api.md').matchAll(/^```java\n(.*?)^```/gms)) {
    if (!code.includes(`import quelea.${kind.name.toLowerCase()}.`)) continue;
    const [, name] = /^public final class (\w+)/m.exec(code);
    const [id, main, source] = [name.toLowerCase(), `example.${name}`, join(folder, `${name}.java`)];
    await writeFile(source, code);
    const dependency = /@Dependency\(id = "(\w+)"\)/.exec(code)?.[1];
    const description = dependency
      ? { id, main, dependencies: [{ id: dependency }] }
      : { name: id, main, depends: ['Quelea'] };
    await install(kind, folder, id, [source], JSON.stringify(description));
    ids.push(id);
  }
  return ids;
}
