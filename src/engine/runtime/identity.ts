import { quote } from '../base/wording.ts'
import { Hash } from '../base/hash.ts'
import type { Compiled } from './tree.ts'

// A tree is known, in saves and reloads, by its name and its variant. The rest tells revisions and look-alikes apart.

export interface Identity {
  name: string
  variant?: string | undefined
}

export const identityOf = ({ tables, kit }: Compiled): Identity => ({ name: tables.name, variant: kit.variant })

export const keyOf = ({ name, variant }: Identity): string => JSON.stringify([name, variant])

export const describeTree = ({ name, variant }: Identity): string =>
  variant === undefined ? quote(name) : `${quote(name)} (variant ${quote(variant)})`

export const GIVE_VARIANTS = 'Give each a "variant" in compileTree.'

const REVISIONS = new WeakMap<Compiled, number>()

/** A hash of a tree's documents. Saves hold it. */
export function revisionOf(compiled: Compiled): number {
  let revision = REVISIONS.get(compiled)
  revision ??= [...compiled.sources.values()].sort().reduce((hash, text) => hash.text(text), new Hash()).value
  REVISIONS.set(compiled, revision)
  return revision
}

function hasSameEntries(a: ReadonlyMap<string, unknown>, b: ReadonlyMap<string, unknown>): boolean {
  if (a.size !== b.size) return false
  for (const [name, value] of a) if (b.get(name) !== value) return false
  return true
}

/** Whether two trees were compiled with the same nodes and assets, as far as both use assets. */
export function hasSameKit(a: Compiled, b: Compiled): boolean {
  if (!hasSameEntries(a.kit.nodes, b.kit.nodes)) return false
  if (a.kit.resolveAsset === b.kit.resolveAsset) return true
  return [...a.assets].every(([id, asset]) => !b.assets.has(id) || b.assets.get(id) === asset)
}

/** Two trees that were compiled separately, but from the same inputs, count as the same tree. */
export const isSameTree = (a: Compiled, b: Compiled): boolean =>
  a === b ||
  (a.kit.variant === b.kit.variant &&
    a.kit.backend === b.kit.backend &&
    hasSameKit(a, b) &&
    a.tables.name === b.tables.name &&
    hasSameEntries(a.sources, b.sources))
