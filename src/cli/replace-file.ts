import { randomUUID } from 'node:crypto'
import { chmodSync, chownSync, readFileSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

const OWNER_WRITES = 0o200

/** Or a run as root, as in a container, would take the file from its owner. */
function keepOwner(file: string, uid: number, gid: number): void {
  try {
    chownSync(file, uid, gid)
  } catch {
    // Other users may not give a file away, and some file systems have no owners.
  }
}

/**
 * Replaces a file's text, or else leaves it as it was, as it does if that is not the `expected` one. A link stays a link,
 * and the file keeps its mode.
 */
export function replaceFile(path: string, text: string, expected?: string): void {
  const file = realpathSync(path)
  const { mode, uid, gid } = statSync(file)
  // A rename would replace even a file that version control has locked.
  if ((mode & OWNER_WRITES) === 0) throw new Error('It is read-only.')
  const temporary = join(dirname(file), `.${randomUUID()}.tmp`)
  try {
    writeFileSync(temporary, text, { flag: 'wx', mode, flush: true })
    keepOwner(temporary, uid, gid)
    chmodSync(temporary, mode)
    // Compared last, after the slow flush, to leave another program next to no time for a save.
    if (expected !== undefined && readFileSync(file, 'utf8') !== expected)
      throw new Error('It was saved by something else meanwhile. Try again.')
    renameSync(temporary, file)
  } finally {
    rmSync(temporary, { force: true })
  }
}
