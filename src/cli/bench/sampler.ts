// A worker that looks at which step is running, some thousands of times a second, until it is terminated.
import { parentPort, workerData } from 'node:worker_threads'

const { current, samples } = workerData as { current: Int32Array; samples: Int32Array }
const neverSet = new Int32Array(new SharedArrayBuffer(4))

parentPort!.postMessage('ready')
for (;;) {
  Atomics.wait(neverSet, 0, 0, 0.05)
  const step = Atomics.load(current, 0)
  if (step >= 0) Atomics.add(samples, step, 1)
}
