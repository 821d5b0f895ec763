import type { Vec2 } from '../../engine/base/index.ts'
import type { NodeSketch } from '../sketch.ts'

/** Our editor's box with room for a link. behavior3's are 40 high, and from 40 to 160 wide. */
const ROOM = { x: 204, y: 82 }
const MOST_STRETCH = 2.5

/** A node that the translation put in takes its child's spot, and pushes that branch one step on. */
function* spotsIn(node: NodeSketch, shift: Vec2, parent?: Vec2): Generator<[NodeSketch, Vec2]> {
  const { position, children = [] } = node
  const spot = position ?? (parent && children.length === 1 ? children[0].position : undefined)
  if (spot) yield [node, { x: spot.x + shift.x, y: spot.y + shift.y }]
  if (spot && parent && !position) {
    const [x, y] = [spot.x - parent.x, spot.y - parent.y]
    shift = Math.abs(x) > Math.abs(y) ? { x: shift.x + x, y: shift.y } : { x: shift.x, y: shift.y + y }
  }
  for (const child of children) yield* spotsIn(child, shift, position)
}

/**
 * Stretches the picture along each axis until our larger boxes are clear of each other. A node that lies on top of
 * another loses its position, so that the editor finds it one.
 */
export function spreadOut(tops: readonly NodeSketch[]): void {
  const spots = tops.flatMap((top) => [...spotsIn(top, { x: 0, y: 0 })])
  const stretch = { x: 1, y: 1 }
  const grid = new Map<string, Vec2[]>()
  const cellOf = ({ x, y }: Vec2, across = 0, down = 0): string =>
    `${Math.floor(x / ROOM.x) + across} ${Math.floor(y / ROOM.y) + down}`

  function makeRoom(spot: Vec2): boolean {
    const needs = [-1, 0, 1]
      .flatMap((across) => [-1, 0, 1].flatMap((down) => grid.get(cellOf(spot, across, down)) ?? []))
      .map((other) => ({ x: ROOM.x / Math.abs(spot.x - other.x), y: ROOM.y / Math.abs(spot.y - other.y) }))
    if (needs.some(({ x, y }) => Math.min(x, y) > MOST_STRETCH)) return false
    for (const need of needs) {
      const axis = need.x < need.y ? 'x' : 'y'
      stretch[axis] = Math.max(stretch[axis], need[axis])
    }
    grid.set(cellOf(spot), [...(grid.get(cellOf(spot)) ?? []), spot])
    return true
  }

  const clear = spots.filter(([, spot]) => makeRoom(spot))
  for (const [node] of spots) node.position = undefined
  // Files that were not made in the editor put all their nodes at 0, 0.
  if (clear.length === 1 && spots.length > 1) return
  // Adding 0 turns -0, which JSON cannot hold, into 0.
  for (const [node, { x, y }] of clear)
    node.position = { x: Math.round(x * stretch.x) + 0, y: Math.round(y * stretch.y) + 0 }
}
