import { fork } from 'node:child_process'
import type { Venue } from './compete.ts'

/** A process for each entry, so that no other's code or garbage affects it. */
export const inNode: Venue = async (entry) => {
  const child = fork(new URL('trial-process.js', import.meta.url), { stdio: ['ignore', 'ignore', 'inherit', 'ipc'] })
  const ask = <Answer>(request: object | string): Promise<Answer> =>
    new Promise((resolve, reject) => {
      child.removeAllListeners('exit').once('exit', () => reject(new Error(`${JSON.stringify(entry)} has crashed.`)))
      child.once('message', (answer) => resolve(answer as Answer)).send(request)
    })
  return {
    ...(await ask<{ checksum: number; spawnMs: number }>(entry)),
    sample: () => ask('sample'),
    garbage: () => ask('garbage'),
    close: () => child.disconnect(),
  }
}
