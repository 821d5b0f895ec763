import { BY_INDEX, type NodeDefinitions } from '../engine/program/index.ts'

/** The ready leaves work on arrays alone, so the engine is to give them indexes, even where ids have versions. */
export function byIndex<Leaves extends NodeDefinitions>(leaves: Leaves): Leaves {
  const marked = Object.entries(leaves).map(([name, leaf]) => [name, Object.freeze({ ...leaf, [BY_INDEX]: true })])
  return Object.fromEntries(marked) as Leaves
}
