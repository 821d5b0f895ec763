import { ViewportPortal } from '@xyflow/react'
import { memo, type ReactNode } from 'react'
import { BOX, type Point } from '../../model/layout.ts'
import { shifted, type BoxPair, type Cargo } from './cargo.ts'
import { severityOf, type BoxNode } from './graph.ts'
import { linkPath } from './link-path.ts'

const boxPath = ({ position: { x, y } }: BoxNode): string => `M${x} ${y}h${BOX.width}v${BOX.height}h${-BOX.width}z`

function groupBy<Item, Key>(items: readonly Item[], keyOf: (item: Item) => Key): Map<Key, Item[]> {
  const groups = new Map<Key, Item[]>()
  for (const item of items) {
    const key = keyOf(item)
    if (!groups.has(key)) groups.set(key, [])
    groups.get(key)!.push(item)
  }
  return groups
}

function Links({ pairs, placeOf }: { pairs: readonly BoxPair[]; placeOf: (box: BoxNode) => Point }): ReactNode {
  const byReach = groupBy(pairs, ([, child]) => child.data.isReached)
  return Array.from(byReach, ([isReached, group]) => (
    <path
      key={String(isReached)}
      className={isReached ? 'silhouette-links' : 'silhouette-links unreached'}
      d={group.map(([parent, child]) => linkPath(placeOf(parent), placeOf(child), child.data.flow)).join('')}
    />
  ))
}

/** One path for each colour, made once in a drag. */
const Rigid = memo(function Rigid({ boxes, rigid }: Cargo['silhouette']): ReactNode {
  const byColour = groupBy(boxes, ({ data }) => `${data.look} ${severityOf(data)}`)
  return (
    <>
      <Links pairs={rigid} placeOf={({ position }) => position} />
      {Array.from(byColour, ([colour, group]) => (
        <path
          key={colour}
          className="silhouette-boxes"
          data-look={group[0].data.look}
          data-severity={severityOf(group[0].data)}
          d={group.map(boxPath).join('')}
        />
      ))}
    </>
  )
})

/** The distant part of a large drag. A frame changes one transform, and the links to boxes that stay. */
export function Silhouette({ cargo: { moving, silhouette }, shift }: { cargo: Cargo; shift: Point }): ReactNode {
  const placeOf = (box: BoxNode): Point => (moving.has(box) ? shifted(box.position, shift) : box.position)
  return (
    <ViewportPortal>
      <svg className="silhouette" aria-hidden>
        <Links pairs={silhouette.stretching} placeOf={placeOf} />
      </svg>
      <div className="silhouette silhouette-rigid" style={{ transform: `translate(${shift.x}px, ${shift.y}px)` }}>
        <svg className="silhouette" aria-hidden>
          <Rigid {...silhouette} />
        </svg>
      </div>
    </ViewportPortal>
  )
}
