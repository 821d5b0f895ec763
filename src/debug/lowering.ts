import { Assets, Catalog, flatten, type Origin } from '../engine/compiler/index.ts'
import { ProblemList } from '../engine/format/index.ts'
import { assetKey } from '../engine/program/index.ts'
import { documentsIn, type Compiled } from '../engine/runtime/index.ts'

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
