import { randomUUID } from 'node:crypto'
import { chmodSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

const OWNER_WRITES = 0o200

/** Replaces a file's text, or else leaves it as it was. A link stays a link, and the file keeps its mode. */
export function replaceFile(path: string, text: string): void {
  const file = realpathSync(path)
  const { mode } = statSync(file)
  // A rename would replace even a file that version control has locked.
  if ((mode & OWNER_WRITES) === 0) throw new Error('It is read-only.')
  const temporary = join(dirname(file), `.${randomUUID()}.tmp`)
  try {
    writeFileSync(temporary, text, { flag: 'wx', mode, flush: true })
    chmodSync(temporary, mode)
    renameSync(temporary, file)
  } finally {
    rmSync(temporary, { force: true })
  }
}
