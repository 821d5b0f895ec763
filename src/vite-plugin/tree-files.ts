import { dirname } from 'node:path'
import { normalizePath } from 'vite'
import { treeFilesIn } from '../cli/find-files.ts'
import { findSubtrees, nearestTo, readTreeFile, type TreeFile } from '../cli/subtrees.ts'

function cached<Value>(compute: (key: string) => Value): (key: string) => Value {
  const values = new Map<string, Value>()
  return (key) => values.get(key) ?? values.set(key, compute(key)).get(key)!
}

/** The project's tree files as they are at one moment: each is read once. */
export class TreeFiles {
  readonly read = cached(readTreeFile)

  // A subtree in a folder that cannot be read is reported as missing, by the tree that uses it.
  private readonly under = cached((folder) => treeFilesIn(folder, () => {}).map(normalizePath))

  constructor(private readonly folder: string) {}

  subtreesOf(file: TreeFile): TreeFile[] {
    const home = dirname(file.path)
    const candidates = (): TreeFile[] => [...new Set([home, this.folder].flatMap(this.under))].map(this.read)
    return findSubtrees([file], candidates, (namesakes) => nearestTo([home], namesakes))
  }
}
