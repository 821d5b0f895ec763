import type { OnNodesChange } from '@xyflow/react'
import { useCallback, useMemo, useState } from 'react'
import type { Point } from '../../model/layout.ts'
import type { Outline } from '../../model/outline.ts'
import { dropBoxes, isLoose, landingOf } from '../../model/session/drop-boxes.ts'
import { select } from '../../model/session/navigation.ts'
import { useShell } from '../shell.ts'
import { nodeIdOf, type BoxNode } from './graph.ts'

/** Boxes without a position go along with their parents, which come before them. */
function carry(
  boxes: readonly BoxNode[],
  held: ReadonlyMap<string, Point>,
  places: ReadonlyMap<string, Point>,
  outline: Outline,
): BoxNode[] {
  const { items } = outline
  const landing = landingOf(held, places, outline)
  const target = landing && isLoose(landing.item, outline) ? landing.under.id : undefined
  const shifts = new Map<string | undefined, Point>()
  return boxes.map((box) => {
    const { id, position: pinned } = box.data.node
    if (id === target) return { ...box, className: 'drop-target' }
    const { x, y } = box.position
    const to = held.get(id)
    const shift = to ? { x: to.x - x, y: to.y - y } : pinned ? undefined : shifts.get(items.get(id)?.parent?.id)
    if (!shift) return box
    shifts.set(id, shift)
    return { ...box, position: { x: x + shift.x, y: y + shift.y }, dragging: to !== undefined }
  })
}

/** Selecting and dragging. The document hears of a drag only when it ends. */
export function useDragging(
  boxes: BoxNode[],
  places: ReadonlyMap<string, Point>,
  outline: Outline,
): { nodes: BoxNode[]; onNodesChange: OnNodesChange<BoxNode> } {
  const { session } = useShell()
  const [held, setHeld] = useState<ReadonlyMap<string, Point>>()

  const onNodesChange = useCallback<OnNodesChange<BoxNode>>(
    (changes) => {
      const picks = changes.getByType('select')
      if (picks.length > 0) {
        const ids = new Set(session.state.selected)
        for (const { id, selected } of picks) ids[selected ? 'add' : 'delete'](nodeIdOf(id))
        session.apply(select([...ids]))
      }

      const moves = changes.getByType('position')
      if (moves.length === 0) return
      const positions = new Map(moves.map(({ id, position }) => [nodeIdOf(id), position!]))
      const isOver = !moves[0].dragging
      setHeld(isOver ? undefined : positions)
      if (isOver) session.apply(dropBoxes(positions))
    },
    [session],
  )
  return {
    nodes: useMemo(() => (held ? carry(boxes, held, places, outline) : boxes), [boxes, held, places, outline]),
    onNodesChange,
  }
}
