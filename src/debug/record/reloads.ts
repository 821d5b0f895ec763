import type { Document } from '../../engine/base/index.ts'
import { COMPILED, compiledOf, type Tree } from '../../engine/runtime/index.ts'
import type { Reload } from './journal.ts'

type Revision = Reload[number]

const isTree = (revision: Revision): revision is Tree<never> => COMPILED in revision

const keyOf = (revision: Revision): string =>
  JSON.stringify(isTree(revision) ? [revision.name, compiledOf(revision).kit.variant] : [revision.name])

/** The game may go on editing a document that it has given. */
export const lastingCopyOf = (reload: Reload): Reload =>
  reload.map((each) => (isTree(each) ? each : (JSON.parse(JSON.stringify(each)) as Document)))

/** The same reloads, without the revisions that later ones replace. Those would halt nodes for nothing. */
export function withoutOutdated(reloads: readonly Reload[]): Reload[] {
  const latest = new Map(reloads.flat().map((revision) => [keyOf(revision), revision]))
  const current = reloads.map((reload) => reload.filter((revision) => latest.get(keyOf(revision)) === revision))
  return current.filter(({ length }) => length > 0)
}

/** As a file can hold it. */
export const documentsOf = (reload: Reload): Document[] =>
  reload.flatMap((each) =>
    isTree(each) ? Array.from(compiledOf(each).sources.values(), (text) => JSON.parse(text) as Document) : [each],
  )
