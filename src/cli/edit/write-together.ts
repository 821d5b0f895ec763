import { rmSync, writeFileSync } from 'node:fs'
import { messageOf } from '../../engine/base/index.ts'
import { replaceFile } from '../replace-file.ts'
import { Refusal } from './refusal.ts'

interface Write {
  /** As the editor knows it. */
  path: string
  /** The real one, with links followed. */
  file: string
  text: string
  /** What it holds so far, if it exists. */
  held: string | undefined
}

/** Whatever goes wrong in `work` is refused with the file's name. */
export function aboutFile<Result>(path: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    throw new Refusal(error instanceof Refusal ? error.status : 409, `${path} cannot be written. ${messageOf(error)}`)
  }
}

/** If one file cannot be written, those before it get their texts back. */
export function writeTogether(writes: readonly Write[]): void {
  const paths = new Map<string, string>()
  for (const { path, file } of writes) {
    if (paths.has(file))
      throw new Refusal(409, `${paths.get(file)} and ${path} are one file. Discard the edits of one of them.`)
    paths.set(file, path)
  }

  const undoings: [path: string, undo: () => void][] = []
  try {
    for (const { path, file, text, held } of writes) {
      aboutFile(path, () => {
        if (held === text) return
        if (held === undefined) {
          writeFileSync(file, '', { flag: 'wx' })
          undoings.push([path, () => rmSync(file)])
        }
        replaceFile(file, text, held ?? '')
        if (held !== undefined) undoings.push([path, () => replaceFile(file, held, text)])
      })
    }
  } catch (error) {
    for (const [path, undo] of undoings) {
      try {
        undo()
      } catch (fault) {
        ;(error as Refusal).message += ` ${path} was written, and cannot be put back. ${messageOf(fault)}`
      }
    }
    throw error
  }
}
