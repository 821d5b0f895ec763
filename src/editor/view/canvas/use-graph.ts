import type { Edge } from '@xyflow/react'
import { useMemo, useRef } from 'react'
import type { Document, Problem } from '../../../engine/index.ts'
import { flowOf, layOut, type Point } from '../../model/layout.ts'
import { outlineOf } from '../../model/outline.ts'
import { problemsByNode } from '../../model/problems.ts'
import { collapsedIn, type State } from '../../model/session/state.ts'
import { useStable } from '../use-stable.ts'
import { boxesOf, edgesOf, type BoxNode } from './graph.ts'

const isSameShape = (a: Document, b: Document): boolean =>
  a.root === b.root &&
  a.nodes.length === b.nodes.length &&
  a.nodes.every(({ id, children, position }, index) => {
    const other = b.nodes[index]
    return id === other.id && children === other.children && position === other.position
  })

/** The layout and the edges are made again only when links or positions change. */
export function useGraph(
  state: State,
  document: Document,
  all: readonly Problem[],
): { boxes: BoxNode[]; edges: Edge[]; places: ReadonlyMap<string, Point> } {
  const earlier = useRef({ boxes: new Map<string, BoxNode>(), edges: new Map<string, Edge>() }).current
  const shape = useStable(document, isSameShape)
  const collapsed = collapsedIn(state)
  const { places, flow, edges } = useMemo(() => {
    const outline = outlineOf(shape)
    const places = layOut(outline, collapsed)
    earlier.edges = edgesOf(outline, places, earlier.edges)
    return { places, flow: flowOf(outline), edges: [...earlier.edges.values()] }
  }, [shape, collapsed, earlier])

  const { trees, types, selected } = state
  const problems = useMemo(
    () => problemsByNode(all, document, Object.values(trees), types),
    [all, document, trees, types],
  )
  const boxes = useMemo(() => {
    const scene = {
      tree: document.name,
      outline: outlineOf(document),
      flow,
      places,
      types,
      problems,
      selected: new Set(selected),
    }
    earlier.boxes = boxesOf(scene, earlier.boxes)
    return [...earlier.boxes.values()]
  }, [document, flow, places, types, problems, selected, earlier])
  return { boxes, edges, places }
}
