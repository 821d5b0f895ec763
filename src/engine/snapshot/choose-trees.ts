import { quote, suggestion } from '../format/wording.ts'
import type { Compiled } from '../runtime/tree.ts'
import { Hash } from './hash.ts'
import { SaveError } from './save-file.ts'
import type { SavedPool } from './save.ts'

/** Tells trees of one name apart, even if only a param differs. */
export const revisionOf = ({ sources }: Compiled): number =>
  [...sources.values()].sort().reduce((hash, text) => hash.text(text), new Hash()).value

/** The tree for each saved pool. Those that are given come before those that the world knows. */
export function chooseTrees(
  saved: readonly SavedPool[],
  given: readonly Compiled[],
  known: readonly Compiled[],
): Compiled[] {
  const taken = new Set<Compiled>()
  return saved.map(({ blueprint: { name }, revision }) => {
    const named = (trees: readonly Compiled[]): Compiled[] =>
      [...new Set(trees)].filter(({ tables }) => tables.name === name)
    const candidates = named(given).length > 0 ? named(given) : named(known)
    if (candidates.length === 0) {
      const hint = suggestion(
        name,
        [...given, ...known].map(({ tables }) => tables.name),
      )
      throw new SaveError(`The save has agents of the tree ${quote(name)}. Give it in "trees".${hint}`)
    }
    const exact = candidates.filter((compiled) => revisionOf(compiled) === revision)
    if (exact.length === 0 && candidates.length > 1)
      throw new SaveError(
        `Several trees are named ${quote(name)}, and none is as it was saved. Give just one in "trees".`,
      )
    const chosen = exact.find((compiled) => !taken.has(compiled)) ?? exact[0] ?? candidates[0]
    taken.add(chosen)
    return chosen
  })
}
