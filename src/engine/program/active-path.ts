import type { NodeInfo } from './tables.ts'

/** These nodes and all their ancestors, in pre-order. */
export function pathTo(tips: Iterable<number>, parents: ArrayLike<number>, info: readonly NodeInfo[]): NodeInfo[] {
  const active = new Set<number>()
  for (const tip of tips) for (let node = tip; node >= 0; node = parents[node]) active.add(node)
  return [...active].sort((a, b) => a - b).map((node) => info[node])
}
