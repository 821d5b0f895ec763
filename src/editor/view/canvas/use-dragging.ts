import type { Edge, ReactFlowProps } from '@xyflow/react'
import { useEffect, useMemo, useRef, useState } from 'react'
import type { Point } from '../../model/layout.ts'
import type { Outline } from '../../model/outline.ts'
import { dropBoxes, isLoose, landingOf } from '../../model/session/drop-boxes.ts'
import { select } from '../../model/session/navigation.ts'
import { useShell } from '../shell.ts'
import { cargoOf, shifted, type Cargo, type Grip } from './cargo.ts'
import { nodeIdOf, type BoxNode } from './graph.ts'

type Handlers = Pick<ReactFlowProps<BoxNode>, 'onNodeDragStart' | 'onNodesChange'>

interface Drag {
  grip: Grip
  /** Where the grabbed box is now. */
  to: Point
}

const stepBetween = (from: Point, to: Point): Point => ({ x: to.x - from.x, y: to.y - from.y })

/** React Flow has no news of the held boxes in a silhouette, so all go by the grabbed one. */
function heldPlaces({ grip: { grabbed, starts }, to }: Drag): Map<string, Point> {
  const shift = stepBetween(starts.get(grabbed)!, to)
  return new Map(Array.from(starts, ([id, start]) => [id, shifted(start, shift)]))
}

function dropTargetOf(drag: Drag, places: ReadonlyMap<string, Point>, outline: Outline): string | undefined {
  const isConnectable = isLoose(outline.items.get(drag.grip.grabbed)!, outline)
  return isConnectable ? landingOf(heldPlaces(drag), places, outline)?.under.id : undefined
}

/** Selecting and dragging. The document hears of a drag only when it ends. */
export function useDragging(
  { boxes, edges, places }: { boxes: BoxNode[]; edges: Edge[]; places: ReadonlyMap<string, Point> },
  outline: Outline,
): { graph: Handlers & { nodes: BoxNode[]; edges: Edge[] }; carried?: { cargo: Cargo; shift: Point } } {
  const { session } = useShell()
  const [drag, setDrag] = useState<Drag>()
  const gripped = useRef<Grip>(undefined)

  const isDragging = drag !== undefined
  useEffect(() => {
    if (!isDragging) return undefined
    function cancel(event: KeyboardEvent): void {
      if (event.key !== 'Escape') return
      event.preventDefault()
      gripped.current = undefined
      setDrag(undefined)
    }
    // On the way down, so before the shortcut that selects nothing.
    addEventListener('keydown', cancel, true)
    return () => removeEventListener('keydown', cancel, true)
  }, [isDragging])

  const handlers = useMemo(
    (): Handlers => ({
      onNodeDragStart(_, grabbed, held) {
        const starts = new Map(held.map(({ id, position }) => [nodeIdOf(id), position]))
        gripped.current = { grabbed: nodeIdOf(grabbed.id), starts }
      },
      onNodesChange(changes) {
        const picks = changes.getByType('select')
        if (picks.length > 0) {
          const ids = new Set(session.state.selected)
          for (const { id, selected } of picks) ids[selected ? 'add' : 'delete'](nodeIdOf(id))
          session.apply(select([...ids]))
        }

        const grip = gripped.current
        const move = changes.getByType('position').find(({ id }) => nodeIdOf(id) === grip?.grabbed)
        if (!grip || !move) return
        const now = { grip, to: move.position! }
        setDrag(move.dragging ? now : undefined)
        if (!move.dragging) session.apply(dropBoxes(heldPlaces(now)))
      },
    }),
    [session],
  )

  // A key may delete or hide the grabbed box in mid-drag.
  const from = drag && places.get(drag.grip.grabbed)
  const grip = from && drag.grip
  const cargo = useMemo(() => grip && cargoOf(grip, boxes, edges, outline), [grip, boxes, edges, outline])
  if (!from || !cargo) return { graph: { ...handlers, nodes: boxes, edges } }

  const shift = stepBetween(from, drag.to)
  const target = dropTargetOf(drag, places, outline)
  const nodes = cargo.real.boxes.map((box) => {
    const { id } = box.data.node
    if (id === target) return { ...box, className: 'drop-target' }
    if (!cargo.moving.has(box)) return box
    return { ...box, position: shifted(box.position, shift), dragging: drag.grip.starts.has(id) }
  })
  return { graph: { ...handlers, nodes, edges: cargo.real.edges }, carried: { cargo, shift } }
}
