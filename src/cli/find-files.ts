import { existsSync, readdirSync, statSync, type Dirent } from 'node:fs'
import { join, resolve } from 'node:path'
import { TREE_FILE } from '../engine/format/index.ts'
import { faultIn } from '../engine/base/index.ts'

/** Other programs keep locks and metadata in hidden files that are named after the real one. */
export const isShownTreeFile = (name: string): boolean => TREE_FILE.test(name) && !name.startsWith('.')

/** A package's `dist` holds copies of its trees, which the next build replaces. */
const isLeftOut = (folder: string, name: string): boolean =>
  name === 'node_modules' || name.startsWith('.') || (name === 'dist' && existsSync(join(folder, 'package.json')))

/** `outputs` are further folders that a build writes to, as `resolve` gives them. */
export function treeFilesIn(
  folder: string,
  onUnreadable: (folder: string, error: Error) => void,
  outputs: readonly string[] = [],
): string[] {
  let entries: Dirent[]
  try {
    entries = readdirSync(folder, { withFileTypes: true })
  } catch (error) {
    onUnreadable(folder, error as Error)
    return []
  }
  return entries
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name)
      if (!entry.isDirectory()) return isShownTreeFile(entry.name) ? [path] : []
      return isLeftOut(folder, entry.name) || outputs.includes(resolve(path))
        ? []
        : treeFilesIn(path, onUnreadable, outputs)
    })
}

/** Replaces each folder by the tree files under it, and lists a file that is named twice once. */
export function expandFolders(paths: readonly string[]): string[] {
  const files = paths.flatMap((path) => {
    if (!existsSync(path) || !statSync(path).isDirectory()) return [path]
    const found = treeFilesIn(path, (folder, { message }) => {
      throw faultIn(folder, `The folder cannot be read: ${message}`)
    })
    if (found.length === 0) throw faultIn(path, 'The folder holds no *.tree.json files.')
    return found
  })
  return [...new Map(files.map((file) => [resolve(file), file])).values()]
}
