import { readDocument } from '../format/read-document.ts'
import type { ProblemList } from '../format/reporter.ts'
import { SUBTREE } from '../format/subtree.ts'
import type { Assets } from './assets.ts'
import type { Catalog } from './catalog.ts'
import { nodeMigration } from './former/nodes.ts'
import { Library } from '../format/library.ts'
import { lowerTree, type Flattened } from './lower.ts'

/** Reads documents, of which the first is the tree's own, and lowers that with its subtrees inlined. */
export function flatten(
  documents: readonly unknown[],
  catalog: Catalog,
  assets: Assets,
  problems: ProblemList,
): Flattened | undefined {
  // A game may pass all its trees as subtrees, the main one included.
  const checked = [...new Set(documents)].map((document) =>
    readDocument(document, problems, { last: nodeMigration(catalog) }),
  )
  const library = new Library(
    checked.filter((each) => each !== undefined),
    (node) => catalog.find(node) === SUBTREE,
  )
  const main = checked[0] && library.open(checked[0])
  return main && lowerTree(main, catalog, library, assets)
}
