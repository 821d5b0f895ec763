import type { Edge } from '@xyflow/react'
import type { Point } from '../../model/layout.ts'
import type { Outline } from '../../model/outline.ts'
import type { BoxNode } from './graph.ts'

/** Each real box that moves costs a render in every frame. This many fill the view at any zoom that shows their text well. */
export const MOST_REAL_BOXES = 32

/** The boxes that the mouse holds. */
export interface Grip {
  /** The one under the pointer. */
  grabbed: string
  /** Where each stood when the drag began, by its node's id. */
  starts: ReadonlyMap<string, Point>
}

export type BoxPair = [parent: BoxNode, child: BoxNode]

/** What a drag moves. Of a large branch, only the boxes near the pointer stay real, and the rest become a silhouette. */
export interface Cargo {
  moving: ReadonlySet<BoxNode>
  /** What is left to React Flow, whether it moves or not. */
  real: { boxes: BoxNode[]; edges: Edge[] }
  silhouette: {
    boxes: BoxNode[]
    /** Links of which both ends move. */
    rigid: BoxPair[]
    /** Links of which one end stays. */
    stretching: BoxPair[]
  }
}

export const shifted = ({ x, y }: Point, shift: Point): Point => ({ x: x + shift.x, y: y + shift.y })

/** Boxes without a position go along with their parents, which come before them. */
function movingWith({ starts }: Grip, boxes: readonly BoxNode[], { items }: Outline): BoxNode[] {
  const ids = new Set<string | undefined>()
  return boxes.filter(({ data: { node } }) => {
    const moves = starts.has(node.id) || (!node.position && ids.has(items.get(node.id)?.parent?.id))
    if (moves) ids.add(node.id)
    return moves
  })
}

export function cargoOf(grip: Grip, boxes: BoxNode[], edges: Edge[], outline: Outline): Cargo {
  const moving = new Set(movingWith(grip, boxes, outline))
  const hand = grip.starts.get(grip.grabbed)!
  // The grabbed box must stay real, or React Flow ends the drag. Others may stand on its very spot.
  const distanceOf = ({ data, position }: BoxNode): number =>
    data.node.id === grip.grabbed ? -1 : Math.hypot(position.x - hand.x, position.y - hand.y)
  const distant = new Set([...moving].sort((a, b) => distanceOf(a) - distanceOf(b)).slice(MOST_REAL_BOXES))

  const cargo: Cargo = {
    moving,
    real: { boxes: boxes.filter((box) => !distant.has(box)), edges: [] },
    silhouette: { boxes: [...distant], rigid: [], stretching: [] },
  }
  const byId = new Map(boxes.map((box) => [box.id, box]))
  for (const edge of edges) {
    const ends: BoxPair = [byId.get(edge.source)!, byId.get(edge.target)!]
    if (!ends.some((box) => distant.has(box))) cargo.real.edges.push(edge)
    else cargo.silhouette[ends.every((box) => moving.has(box)) ? 'rigid' : 'stretching'].push(ends)
  }
  return cargo
}
