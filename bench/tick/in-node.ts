import { fork } from 'node:child_process'
import { ask } from '../processes.ts'
import type { Venue } from './compete.ts'

/** A process for each entry, so that no other's code or garbage affects it. */
export const inNode: Venue = async (entry) => {
  const child = fork(new URL('trial-process.js', import.meta.url), { stdio: ['ignore', 'ignore', 'inherit', 'ipc'] })
  return {
    ...(await ask<{ checksum: number; spawnMs: number }>(child, entry, entry)),
    sample: () => ask(child, 'sample', entry),
    garbage: () => ask(child, 'garbage', entry),
    close: () => child.disconnect(),
  }
}
