import { BaseEdge, Position, useInternalNode, type EdgeProps } from '@xyflow/react'
import { memo, type ReactNode } from 'react'
import { linkPath } from './link-path.ts'

export const Link = memo(function Link({ source, target, sourcePosition }: EdgeProps): ReactNode {
  const [parent, child] = [useInternalNode(source), useInternalNode(target)]
  if (!parent || !child) return undefined
  const flow = sourcePosition === Position.Right ? 'right' : 'down'
  return <BaseEdge path={linkPath(parent.position, child.position, flow)} interactionWidth={12} />
})
