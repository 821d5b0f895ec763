import { BaseEdge, getSmoothStepPath, Position, useInternalNode, type EdgeProps } from '@xyflow/react'
import { memo, type ReactNode } from 'react'
import { HANDLES } from './graph.ts'

/** From a parent to the line that all its children branch off. */
const TRUNK_DISTANCE = 15

/** It goes by the boxes, not by their handles, whose sizes differ and would give each sibling a trunk of its own. */
export const Link = memo(function Link({ source, target, sourcePosition }: EdgeProps): ReactNode {
  const [parent, child] = [useInternalNode(source), useInternalNode(target)]
  if (!parent || !child) return undefined
  const [entry, exit] = HANDLES[sourcePosition === Position.Right ? 'right' : 'down']
  const [path] = getSmoothStepPath({
    sourceX: parent.position.x + exit.x,
    sourceY: parent.position.y + exit.y,
    sourcePosition: exit.position,
    targetX: child.position.x + entry.x,
    targetY: child.position.y + entry.y,
    targetPosition: entry.position,
    offset: TRUNK_DISTANCE,
    stepPosition: 0,
    borderRadius: 8,
  })
  return <BaseEdge path={path} interactionWidth={12} />
})
