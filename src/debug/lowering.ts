import { Assets } from '../engine/compiler/assets.ts'
import { Catalog } from '../engine/compiler/catalog.ts'
import { flatten } from '../engine/compiler/flatten.ts'
import type { Origin } from '../engine/compiler/lower.ts'
import { ProblemList } from '../engine/format/reporter.ts'
import { assetKey } from '../engine/program/values.ts'
import { documentsIn, type Compiled } from '../engine/runtime/tree.ts'

const LOWERINGS = new WeakMap<Compiled, Origin>()

/** What a tree's tables were made from. A tree keeps nothing of the compiler's, so its documents are lowered again. */
export function loweringOf(compiled: Compiled): Origin {
  if (!LOWERINGS.has(compiled)) {
    const { sources, kit, assets } = compiled
    const known = new Assets((id, kind) => assets.get(assetKey(id, kind)) ?? kit.resolveAsset?.(id, kind))
    const catalog = new Catalog(Object.fromEntries(kit.nodes))
    LOWERINGS.set(compiled, flatten([...documentsIn(sources).values()], catalog, known, new ProblemList())!.origin)
  }
  return LOWERINGS.get(compiled)!
}
