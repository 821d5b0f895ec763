import { runtimeOf, type Compiled } from '../engine/runtime/index.ts'

/** The trees that a world runs, or has lately run. */
export const treesOf = (world: object): Compiled[] => runtimeOf(world).roster.homes.all.map(({ pool }) => pool.compiled)

/** Their documents as JSON, subtrees included, by name. */
export const sourcesOf = (world: object): Map<string, string> =>
  new Map(treesOf(world).flatMap(({ sources }) => [...sources]))
