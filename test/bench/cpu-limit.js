// A thread that stops and continues a process in turn.
import { workerData } from 'node:worker_threads';

const { pid, runMs, periodMs } = workerData;
const never = new Int32Array(new SharedArrayBuffer(4));

for (;;) {
  process.kill(pid, 'SIGCONT');
  Atomics.wait(never, 0, 0, runMs);
  process.kill(pid, 'SIGSTOP');
  Atomics.wait(never, 0, 0, periodMs - runMs);
}
