import { dirname, relative } from 'node:path'
import { normalizePath } from 'vite'
import { problemsIn, readJsonFile, subtreeNames, treeFilesIn } from '../cli/inputs.ts'
import type { Document } from '../engine/format/document.ts'
import type { Problem } from '../engine/format/problem.ts'

/** `document` is the file's JSON, unchecked. A file that has none has problems. */
export interface TreeFile {
  path: string
  document?: Document
  problems: readonly Problem[]
}

function cached<Value>(compute: (key: string) => Value): (key: string) => Value {
  const values = new Map<string, Value>()
  return (key) => values.get(key) ?? values.set(key, compute(key)).get(key)!
}

const stepsBetween = (from: string, to: string): number => normalizePath(relative(dirname(from), to)).split('/').length

/** The project's tree files as they are at one moment: each is read once. */
export class TreeFiles {
  readonly read = cached((path): TreeFile => {
    try {
      return { path, document: readJsonFile(path) as Document, problems: [] }
    } catch (error) {
      return { path, problems: problemsIn(error) }
    }
  })

  // A subtree in a folder that cannot be read is reported as missing, by the tree that uses it.
  private readonly under = cached((folder) => treeFilesIn(folder, () => {}).map(normalizePath))

  constructor(private readonly folder: string) {}

  /** The files that a tree uses, however indirectly. If one is missing, also the unreadable ones that it may be. */
  subtreesOf({ path, document }: TreeFile): TreeFile[] {
    const wanted = new Set(document && subtreeNames(document))
    if (wanted.size === 0) return []
    const candidates = [...new Set([dirname(path), this.folder].flatMap(this.under))].map(this.read)
    const found = new Set<TreeFile>()
    for (const name of wanted) {
      if (name === document!.name) continue
      const named = candidates.filter((candidate) => candidate.document && candidate.document.name === name)
      // The nearest wins, so that a copy in some other corner of the project does no harm.
      const least = Math.min(...named.map((each) => stepsBetween(path, each.path)))
      for (const nearest of named.filter((each) => stepsBetween(path, each.path) === least)) {
        found.add(nearest)
        for (const next of subtreeNames(nearest.document!)) wanted.add(next)
      }
      if (named.length === 0) for (const each of candidates) if (!each.document) found.add(each)
    }
    return [...found]
  }
}
