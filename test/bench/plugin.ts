// What the proxy plugin costs its proxy. The measuring is done in Java, by the plugin's own `PluginBenchmark`.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { assetPath } from '../../infra/assets.ts';

const run = promisify(execFile);

export async function plugin(report) {
  const { stdout: jdk } = await run(assetPath('.ci/jdk'));
  const only = [
    '--projects',
    'plugin-core',
    '--also-make',
    '-Dtest=PluginBenchmark',
    '-Dsurefire.failIfNoSpecifiedTests=false',
  ];
  const { stdout } = await run('mvn', ['--batch-mode', ...only, 'verify'], {
    cwd: assetPath('clients'),
    env: { ...process.env, JAVA_HOME: jdk.trim() },
    maxBuffer: 2 ** 24,
  });
  const figures = [...stdout.matchAll(/^FIGURE\t(.*)\t(.*)\t(.*)$/gm)];
  if (figures.length === 0) throw new Error(`The plugin's benchmark gave no figures:\n${stdout}`);
  for (const [, figure, value, unit] of figures) report(figure, Number(value), unit.replace('us', 'µs'));
}
