import { dirname, relative, resolve, sep } from 'node:path'
import { isSubtreeUse, currentDocument } from '../engine/format/index.ts'
import { type Document, isRecord, TreeError, type Problem } from '../engine/base/index.ts'
import { problemsIn } from './faults.ts'
import { expandFolders, treeFilesIn } from './find-files.ts'
import { readJsonFile } from './read-file.ts'

export interface TreeFile {
  path: string
  /** Its JSON, unchecked and of any version. A file that has none has problems. */
  document?: Document
  problems: readonly Problem[]
  /** Its tree's name, and those of the trees that it uses. */
  name?: unknown
  uses: readonly unknown[]
}

function subtreeNames({ nodes }: Document): unknown[] {
  const uses = (Array.isArray(nodes) ? (nodes as unknown[]) : [])
    .filter(isRecord)
    .filter(({ type, own }) => isSubtreeUse({ type: String(type), own: own === true }))
  return uses.map(({ params }) => isRecord(params) && params.tree)
}

export function readTreeFile(path: string): TreeFile {
  try {
    const document = readJsonFile(path) as Document
    const current = currentDocument(document)
    return { path, document, problems: [], name: current.name, uses: subtreeNames(current) }
  } catch (error) {
    return { path, problems: problemsIn(error), uses: [] }
  }
}

export const documentsIn = (files: readonly TreeFile[]): Document[] => files.flatMap(({ document }) => document ?? [])

/** Tree files by their trees' names. */
export class TreeIndex {
  readonly unreadable: TreeFile[] = []
  private readonly byName = new Map<unknown, TreeFile[]>()

  constructor(files: readonly TreeFile[]) {
    for (const file of files) {
      if (!file.document) this.unreadable.push(file)
      else if (this.byName.has(file.name)) this.byName.get(file.name)!.push(file)
      else this.byName.set(file.name, [file])
    }
  }

  named(name: unknown): readonly TreeFile[] {
    return this.byName.get(name) ?? []
  }
}

/** The files that the given ones use, however indirectly, and the names for which `find` has none. */
export function findSubtrees(
  given: readonly TreeFile[],
  find: (name: unknown) => readonly TreeFile[],
): { found: TreeFile[]; missing: unknown[] } {
  const known = new Set(given.map(({ name }) => name))
  const wanted = new Set(given.flatMap(({ uses }) => uses))
  const found: TreeFile[] = []
  const missing: unknown[] = []
  for (const name of wanted) {
    if (known.has(name)) continue
    const files = find(name)
    if (files.length === 0) missing.push(name)
    for (const file of files) {
      found.push(file)
      for (const next of file.uses) wanted.add(next)
    }
  }
  return { found, missing }
}

/** The nearest wins, so that a copy in some other corner of the project does no harm. */
export function nearestTo(folders: readonly string[], files: readonly TreeFile[]): readonly TreeFile[] {
  if (files.length < 2) return files
  const stepsTo = ({ path }: TreeFile): number =>
    Math.min(...folders.map((folder) => relative(folder, path).split(sep).length))
  const least = Math.min(...files.map(stepsTo))
  return files.filter((file) => stepsTo(file) === least)
}

/** The files, and then the subtrees that they need from the tree files under their folders. */
export function readWithSubtrees(paths: readonly string[]): TreeFile[] {
  const given = paths.map(readTreeFile)
  const resolved = new Set(paths.map((path) => resolve(path)))
  const folders = [...new Set(paths.map((path) => dirname(path)))]
  const neighbours = (): TreeFile[] => {
    // A subtree in a folder that cannot be read is reported as missing, by the tree that uses it.
    const found = folders.flatMap((folder) => treeFilesIn(folder, () => {}))
    return [...new Map(found.map((path) => [resolve(path), path]))]
      .filter(([whole]) => !resolved.has(whole))
      .map(([, path]) => readTreeFile(path))
  }
  let index: TreeIndex | undefined
  const { found, missing } = findSubtrees(given, (name) =>
    nearestTo(folders, (index ??= new TreeIndex(neighbours())).named(name)),
  )
  // A tree that is missing may be in a file that cannot be read.
  return [...given, ...found, ...(missing.length > 0 ? index!.unreadable : [])]
}

/** The first path's document, and all that it may use: from the other paths, and from under their folders. */
export function readTree(paths: readonly string[]): { document: Document; subtrees: Document[] } {
  const files = readWithSubtrees([paths[0], ...expandFolders(paths).slice(1)])
  const problems = files.flatMap((file) => file.problems)
  if (problems.length > 0) throw new TreeError(problems)
  return { document: files[0].document!, subtrees: documentsIn(files) }
}
