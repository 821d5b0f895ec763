import { WORKER_CODE, type Briefing } from './worker-code.ts'

type OnEnd = (reason: string) => void

function startInNode(briefing: Briefing, onEnd: OnEnd): () => void {
  // Not an import, which a bundler would try to follow.
  const { Worker } = process.getBuiltinModule('node:worker_threads')
  const code = `(${WORKER_CODE})(process.getBuiltinModule('node:worker_threads').workerData)`
  const worker = new Worker(code, { eval: true, workerData: briefing, execArgv: [] })
  worker.on('error', ({ message }) => onEnd(message))
  worker.on('exit', (status) => onEnd(`It exited with the code ${status}.`))
  worker.unref()
  return () => void worker.terminate()
}

function startInPage(briefing: Briefing, onEnd: OnEnd): () => void {
  const code = `onmessage = ({ data }) => (${WORKER_CODE})(data)`
  const url = URL.createObjectURL(new Blob([code], { type: 'text/javascript' }))
  const worker = new Worker(url)
  URL.revokeObjectURL(url)
  worker.onerror = ({ message }) =>
    onEnd(message ?? 'It did not start. A Content-Security-Policy must allow "worker-src blob:".')
  worker.postMessage(briefing)
  return () => worker.terminate()
}

/** Returns the function that terminates the worker. */
export const startWorker = (briefing: Briefing, onEnd: OnEnd): (() => void) =>
  typeof Worker === 'undefined' ? startInNode(briefing, onEnd) : startInPage(briefing, onEnd)

export function checkSharedMemory(): void {
  if (globalThis.crossOriginIsolated === false)
    throw new Error(
      '"threads" needs a page that is cross-origin isolated. Serve it from localhost or over HTTPS, with the headers ' +
        '"Cross-Origin-Opener-Policy: same-origin" and "Cross-Origin-Embedder-Policy: require-corp".',
    )
}
