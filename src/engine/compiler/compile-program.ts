import type { AnyDocument } from '../base/document.ts'
import type { ProblemList } from '../format/reporter.ts'
import { currentDocument } from '../format/versions.ts'
import type { ProgramData } from '../program/program.ts'
import type { ResolveAsset } from '../program/values.ts'
import { Assets } from './assets.ts'
import type { Catalog } from './catalog.ts'
import { flatten } from './flatten.ts'
import type { Flattened } from './lower.ts'
import { AssetUse, toProgram } from './to-program.ts'

/** `documents` begin with the tree's own. `resolveAsset` only tells which assets there are. Throws a `TreeError`. */
export function compileProgram(
  documents: readonly AnyDocument[],
  catalog: Catalog,
  resolveAsset: ResolveAsset | undefined,
  problems: ProblemList,
): { program: ProgramData; flattened: Flattened } {
  const assets = new Assets(
    resolveAsset && ((id, kind) => (resolveAsset(id, kind) == null ? undefined : new AssetUse(id, kind))),
  )
  const flattened = flatten(documents, catalog, assets, problems)!
  problems.throwIfFailed()
  const used = new Set(flattened.tables.nodes.info.map((info) => info.tree))
  const given = documents.map(currentDocument).filter(({ name }) => used.has(name))
  // As text, so that what the game does to a document afterwards cannot leak into a later reload.
  const sources = new Map(given.map((each) => [each.name, JSON.stringify(each)]))
  return { program: toProgram(flattened, [...sources]), flattened }
}
