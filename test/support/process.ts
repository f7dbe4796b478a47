import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { assetPath } from '../../infra/assets.ts';

/** Runs the built `quelea`, as an operator would, with none of our own settings leaking in. */
export function spawnQuelea(args, env = {}, main = assetPath('dist/main.js')) {
  const { PATH, HOME, XDG_CACHE_HOME } = process.env;
  const child = spawn(process.execPath, [main, ...args], {
    env: { PATH, HOME, XDG_CACHE_HOME, PORT: '0', QUELEA_HOST: '127.0.0.1', ...env },
  });
  const running = { child, output: '', exited: once(child, 'close').then(([code, signal]) => code ?? signal) };

  running.url = new Promise((resolve, reject) => {
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (chunk) => {
        running.output = `${running.output}${chunk}`.slice(-200_000);
        const port = /listening on (?:port |http:\/\/127\.0\.0\.1:)(\d+)/.exec(running.output)?.[1];
        if (port) resolve(`http://127.0.0.1:${port}`);
      });
    }
    running.exited.then((code) => reject(new Error(`quelea exited with ${code}:\n${running.output}`)));
  });
  running.url.catch(() => {});
  running.stop = (signal = 'SIGKILL') => {
    child.kill(signal);
    return running.exited;
  };
  return running;
}
