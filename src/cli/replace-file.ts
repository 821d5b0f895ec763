import { randomUUID } from 'node:crypto'
import { accessSync, chmodSync, constants, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'

/** Replaces a file's text, or else leaves it as it was. A link stays a link, and the file keeps its mode. */
export function replaceFile(path: string, text: string): void {
  const file = realpathSync(path)
  // A rename would replace even a file that version control has locked.
  accessSync(file, constants.W_OK)
  const { mode } = statSync(file)
  const temporary = join(dirname(file), `.${randomUUID()}.tmp`)
  try {
    writeFileSync(temporary, text, { flag: 'wx', mode, flush: true })
    chmodSync(temporary, mode)
    renameSync(temporary, file)
  } finally {
    rmSync(temporary, { force: true })
  }
}
