import { getSmoothStepPath } from '@xyflow/react'
import type { Flow, Point } from '../../model/layout.ts'
import { HANDLES } from './graph.ts'

/** From a parent to the line that all its children branch off. */
const TRUNK_DISTANCE = 15

/** It goes by the boxes, not by their handles, whose sizes differ and would give each sibling a trunk of its own. */
export function linkPath(parent: Point, child: Point, flow: Flow): string {
  const [entry, exit] = HANDLES[flow]
  const [path] = getSmoothStepPath({
    sourceX: parent.x + exit.x,
    sourceY: parent.y + exit.y,
    sourcePosition: exit.position,
    targetX: child.x + entry.x,
    targetY: child.y + entry.y,
    targetPosition: entry.position,
    offset: TRUNK_DISTANCE,
    stepPosition: 0,
    borderRadius: 8,
  })
  return path
}
