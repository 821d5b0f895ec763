import { dirname } from 'node:path'
import { normalizePath } from 'vite'
import { treeFilesIn } from '../cli/find-files.ts'
import { findSubtrees, nearestTo, readTreeFile, TreeIndex, type TreeFile } from '../cli/subtrees.ts'

function cached<Value>(compute: (key: string) => Value): (key: string) => Value {
  const values = new Map<string, Value>()
  return (key) => values.get(key) ?? values.set(key, compute(key)).get(key)!
}

/** The project's tree files as they are at one moment: each is read once. */
export class TreeFiles {
  readonly read = cached(readTreeFile)

  // A subtree in a folder that cannot be read is reported as missing, by the tree that uses it.
  private readonly under = cached((folder) => this.indexOf(treeFilesIn(folder, () => {}, this.outputs)))
  private imported: TreeIndex | undefined

  constructor(
    private readonly folder: string,
    private readonly outputs: readonly string[],
    private readonly importedPaths: ReadonlySet<string>,
  ) {}

  noteImport(): void {
    this.imported = undefined
  }

  /** From the folders, or else from whatever the game imports. */
  subtreesOf(file: TreeFile): { used: TreeFile[]; isComplete: boolean } {
    const home = dirname(file.path)
    const inFolders = (pick: (index: TreeIndex) => readonly TreeFile[]): TreeFile[] => [
      ...new Set([home, this.folder].map(this.under).flatMap(pick)),
    ]
    const imported = (): TreeIndex => (this.imported ??= this.indexOf([...this.importedPaths]))
    const { found, missing } = findSubtrees([file], (name) => {
      const near = inFolders((index) => index.named(name))
      return nearestTo([home], near.length > 0 ? near : imported().named(name))
    })
    if (missing.length === 0) return { used: found, isComplete: true }
    // A tree that is missing may be in a file that cannot be read.
    return { used: [...found, ...inFolders((index) => index.unreadable)], isComplete: false }
  }

  private indexOf(paths: readonly string[]): TreeIndex {
    return new TreeIndex(paths.map((path) => this.read(normalizePath(path))))
  }
}
