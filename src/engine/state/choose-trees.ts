import { suggestion } from '../base/wording.ts'
import type { Homes } from '../runtime/homes.ts'
import { describeTree, GIVE_VARIANTS, hasSameKit, isSameTree, revisionOf } from '../runtime/identity.ts'
import type { Compiled } from '../runtime/tree.ts'
import { SaveError } from './save-file.ts'
import type { Saved, SavedPool } from './saved.ts'

const distinct = (trees: readonly Compiled[]): Compiled[] =>
  trees.filter((tree, at) => trees.findIndex((other) => isSameTree(tree, other)) === at)

const describe = ({ blueprint, variant }: SavedPool): string => describeTree({ name: blueprint.name, variant })

/** The given trees come before those that the world knows. A game may have added variants since the save. */
function candidatesFor(pool: SavedPool, given: readonly Compiled[], homes: Homes): Compiled[] {
  const { name } = pool.blueprint
  const offered = given.filter(({ tables }) => tables.name === name)
  const ofVariant = (trees: Compiled[]): Compiled[] => trees.filter(({ kit }) => kit.variant === pool.variant)
  if (ofVariant(offered).length > 0) return distinct(ofVariant(offered))
  const known = homes.named(name)
  const choices = [ofVariant(known), ...(pool.variant === undefined ? [offered, known] : [])]
  const found = choices.find(({ length }) => length > 0)
  if (found) return distinct(found)
  const names = [...given, ...homes.all.map(({ pool }) => pool)].map(({ tables }) => tables.name)
  const hint = names.includes(name) ? '' : suggestion(name, names)
  throw new SaveError(`The save has agents of the tree ${describe(pool)}. Give it in "trees".${hint}`)
}

/** The tree for each saved pool. Where that is a guess, `lost` says so. */
export function chooseTrees(saved: Saved, given: readonly Compiled[], homes: Homes, lost: string[]): Compiled[] {
  const revisions = new Map<Compiled, number>()
  return saved.pools.map((pool) => {
    const candidates = candidatesFor(pool, given, homes)
    const exact = candidates.filter((compiled) => revisionOf(compiled) === pool.revision)
    if (exact.length === 0 && candidates.length > 1)
      throw new SaveError(
        `Several trees are named ${describe(pool)}, and none is as it was saved. Give just one in "trees".`,
      )
    const isAmbiguous = exact.some((compiled) => !hasSameKit(compiled, exact[0]))
    if (isAmbiguous && !saved.isVague) {
      throw new SaveError(
        `Several trees named ${describe(pool)} fit the save, and they differ in their nodes or assets. ` +
          `Give just one in "trees". To save agents of them all: ${GIVE_VARIANTS}`,
      )
    }
    const chosen = exact.find((compiled) => !revisions.has(compiled)) ?? exact[0] ?? candidates[0]
    if (isAmbiguous || (revisions.get(chosen) ?? pool.revision) !== pool.revision)
      lost.push(`which of several trees named ${describe(pool)} an agent ran`)
    revisions.set(chosen, pool.revision)
    return chosen
  })
}
