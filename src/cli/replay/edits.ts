import { isDeepStrictEqual } from 'node:util'
import { faultIn, quote, TreeError, type Document } from '../../engine/base/index.ts'
import { currentDocument } from '../../engine/format/index.ts'
import { expandFolders } from '../find-files.ts'
import { documentsIn, findSubtrees, readTreeFile, TreeIndex } from '../subtrees.ts'

/** The folder's versions of the recorded trees, and of the subtrees that those use now. */
export function treesInFolder(folder: string, recorded: readonly Document[]): Document[] {
  const index = new TreeIndex(expandFolders([folder]).map(readTreeFile))
  // Any of these may be a recorded tree, and to pass it over would hide a difference.
  if (index.unreadable.length > 0) throw new TreeError(index.unreadable.flatMap(({ problems }) => problems))
  const named = recorded.flatMap(({ name }) => index.named(name))
  if (named.length === 0)
    throw faultIn(
      folder,
      `It holds none of the recording's trees: ${recorded.map(({ name }) => quote(name)).join(', ')}.`,
    )
  const files = [...named, ...findSubtrees(named, (name) => index.named(name)).found]
  for (const { name } of files) {
    const [first, second] = index.named(name)
    if (second) throw faultIn(second.path, `The tree ${quote(name)} is also in ${first.path}.`)
  }
  return documentsIn(files).map(currentDocument)
}

/** Without what has no bearing on the tree: the address of its schema, and fields that are undefined. */
const contentOf = (document: Document): unknown =>
  JSON.parse(JSON.stringify({ ...currentDocument(document), $schema: undefined }))

/** The documents that the recording lacks as they are. `edited` names those that replace a recorded one. */
export function editsAmong(
  documents: readonly Document[],
  recorded: readonly Document[],
): { edits: Document[]; edited: string[] } {
  const contents = new Map(recorded.map((document) => [document.name, contentOf(document)]))
  const edits = documents.filter((document) => !isDeepStrictEqual(contentOf(document), contents.get(document.name)))
  return { edits, edited: edits.map(({ name }) => name).filter((name) => contents.has(name)) }
}
