import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import type { Store } from './store.ts'

function isAlive(pid: number): boolean {
  try {
    return process.kill(pid, 0) // signal 0 only asks
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM'
  }
}

/** A folder for each room, on one machine. It holds the save, and a lock named for the process that runs the room. */
export function createFileStore(root: string): Store {
  const claimed = new Set<string>()
  return {
    async claim(name) {
      if (claimed.has(name)) return undefined
      const folder = join(root, name)
      const [save, draft, lock] = ['save', 'draft', `${process.pid}.lock`].map((file) => join(folder, file))
      mkdirSync(folder, { recursive: true })
      // Each writes its own lock before it looks for others, so of two that come at once, at least one gives way.
      writeFileSync(lock, '')
      for (const file of readdirSync(folder)) {
        const pid = Number(/^(\d+)\.lock$/.exec(file)?.[1])
        if (!pid || pid === process.pid) continue
        if (isAlive(pid)) {
          rmSync(lock)
          return undefined
        }
        rmSync(join(folder, file), { force: true })
      }
      claimed.add(name)
      return {
        isSure: () => true,
        isLost: () => false,
        read: async () => (existsSync(save) ? readFileSync(save) : undefined),
        async write(bytes) {
          writeFileSync(draft, bytes, { flush: true })
          renameSync(draft, save)
        },
        async release() {
          claimed.delete(name)
          rmSync(lock, { force: true })
        },
      }
    },
  }
}
