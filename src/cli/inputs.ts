import { existsSync, readdirSync, readFileSync, statSync, type Dirent } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { isSubtreeUse } from '../engine/compiler/catalog.ts'
import type { Document } from '../engine/format/document.ts'
import { isRecord } from '../engine/format/json.ts'
import { readJson } from '../engine/format/read-json.ts'
import { currentDocument } from '../engine/format/versions.ts'
import { TreeError, type Problem } from '../engine/format/problem.ts'
import { attachOrigin } from '../engine/format/origin.ts'

export const TREE_FILE = /\.tree\.jsonc?$/i

export const faultIn = (file: string, message: string): TreeError =>
  new TreeError([{ severity: 'error', message, file }])

/** The problems that an error stands for. Any other error is a bug, and goes on up. */
export function problemsIn(error: unknown): readonly Problem[] {
  if (error instanceof TreeError) return error.problems
  throw error
}

export function readTextFile(file: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(readFileSync(file))
  } catch (error) {
    throw faultIn(file, `The file cannot be read: ${(error as Error).message}`)
  }
}

/** A file's JSON, unchecked, so that faults in its shape can be reported together with all the others. */
export function readJsonFile(file: string): unknown {
  const { value, source } = readJson(readTextFile(file), file)
  if (!isRecord(value)) throw faultIn(file, 'The file must hold one JSON object, in { }.')
  attachOrigin(value, { source })
  return value
}

export function treeFilesIn(folder: string, onUnreadable: (folder: string, error: Error) => void): string[] {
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
      if (!entry.isDirectory()) return TREE_FILE.test(entry.name) ? [path] : []
      return entry.name === 'node_modules' || entry.name.startsWith('.') ? [] : treeFilesIn(path, onUnreadable)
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

export function subtreeNames({ nodes }: Document): unknown[] {
  const uses = (Array.isArray(nodes) ? (nodes as unknown[]) : [])
    .filter(isRecord)
    .filter(({ type, own }) => isSubtreeUse({ type: String(type), own: own === true }))
  return uses.map(({ params }) => isRecord(params) && params.tree)
}

/** Subtrees that the documents use but do not include, from the tree files that lie beside them. */
export function findSubtrees(
  given: readonly Document[],
  files: readonly string[],
): { subtrees: Document[]; problems: Problem[] } {
  const documents = given.map(currentDocument)
  const names = new Set<unknown>(documents.map(({ name }) => name))
  const wanted = new Set(documents.flatMap(subtreeNames).filter((name) => !names.has(name)))
  if (wanted.size === 0) return { subtrees: [], problems: [] }
  const folders = [...new Set(files.map((file) => dirname(file)))].filter(existsSync)
  const unreadable: Problem[] = []
  const neighbours = folders
    .flatMap((folder) => readdirSync(folder).flatMap((name) => (TREE_FILE.test(name) ? [join(folder, name)] : [])))
    .flatMap((file) => {
      try {
        return [currentDocument(readJsonFile(file) as Document)]
      } catch (error) {
        unreadable.push(...problemsIn(error))
        return []
      }
    })
  const found: Document[] = []
  for (const name of wanted) {
    for (const document of neighbours.filter((neighbour) => neighbour.name === name && !names.has(name))) {
      found.push(document)
      for (const next of subtreeNames(document)) wanted.add(next)
    }
  }
  // A neighbour that cannot be read matters only if it might have been a tree that is missing.
  const isMissing = [...wanted].some((name) => !names.has(name) && !found.some((document) => document.name === name))
  return { subtrees: found, problems: isMissing ? unreadable : [] }
}

/** The first path's tree, and the trees that it may use: from the other paths, and from beside them all. */
export function readTree(paths: readonly string[]): { document: Document; subtrees: Document[] } {
  const files = expandFolders(paths)
  const documents = [paths[0], ...files.slice(1)].map((file) => readJsonFile(file) as Document)
  const { subtrees, problems } = findSubtrees(documents, files)
  if (problems.length > 0) throw new TreeError(problems)
  return { document: documents[0], subtrees: [...documents, ...subtrees] }
}
