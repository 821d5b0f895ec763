import { execFileSync, type ChildProcess, type Serializable } from 'node:child_process'
import { fileURLToPath } from 'node:url'

/** Sends a request to a forked script, and waits for its one answer. `name` is for the error, should it crash. */
export const ask = <Answer>(child: ChildProcess, request: Serializable, name: unknown): Promise<Answer> =>
  new Promise((resolve, reject) => {
    child.removeAllListeners('exit').once('exit', () => reject(new Error(`${JSON.stringify(name)} has crashed.`)))
    child.once('message', (answer) => resolve(answer as Answer)).send(request)
  })

/** Runs a script that may call `gc`, and returns the JSON that it prints. */
export function runWithGc<Printed>(script: URL, ...args: number[]): Printed {
  const all = ['--expose-gc', fileURLToPath(script), ...args.map(String)]
  return JSON.parse(execFileSync(process.execPath, all, { encoding: 'utf8' })) as Printed
}
