import '@xyflow/react/dist/base.css'
import './canvas.css'
import { Background, MiniMap, Panel, ReactFlow, SelectionMode, useViewportStore } from '@xyflow/react'
import { useRef, type ReactNode } from 'react'
import type { Document, Problem } from '../../../engine/index.ts'
import { outlineOf } from '../../model/outline.ts'
import type { State } from '../../model/session/state.ts'
import { ActionButton } from '../actions/action-button.tsx'
import { ACTIONS } from '../actions/actions.tsx'
import { Box, elementIdOf } from './box.tsx'
import { LEAST_ZOOM, MINIMAP } from './framing.ts'
import { severityOf, type BoxNode } from './graph.ts'
import { Link } from './link.tsx'
import { Silhouette } from './silhouette.tsx'
import { useCamera } from './use-camera.ts'
import { useDragging } from './use-dragging.ts'
import { useGraph } from './use-graph.ts'
import { usePointer } from './use-pointer.tsx'

/** Above this, only the boxes in view are in the page. */
const MANY_BOXES = 100

const FAR_ZOOM = 0.15

const NODE_TYPES = { box: Box }
const EDGE_TYPES = { link: Link }
const MULTI_SELECT_KEYS = ['Control', 'Meta', 'Shift']

const colourOf = ({ data }: BoxNode): string => `var(--${severityOf(data) === 'error' ? 'danger' : data.look})`

export function Canvas({
  state,
  document,
  problems,
}: {
  state: State
  document: Document
  problems: readonly Problem[]
}): ReactNode {
  const element = useRef<HTMLDivElement>(null)
  const { boxes, edges, places } = useGraph(state, document, problems)
  const { graph, carried } = useDragging({ boxes, edges, places }, outlineOf(document))
  const hasSilhouette = carried !== undefined && carried.cargo.silhouette.boxes.length > 0
  const { flow, around } = usePointer()
  useCamera(element, state, places)
  const isFar = useViewportStore(({ transform }) => transform[2] < FAR_ZOOM)
  const current = state.selected.at(-1)

  return (
    <div
      ref={element}
      className="canvas"
      role="application"
      aria-label={`Tree ${document.name}. Arrows walk it, and ? lists the shortcuts.`}
      aria-activedescendant={current && elementIdOf(current)}
      data-far={isFar}
      data-silhouette={hasSilhouette}
      tabIndex={0}
      {...around}
    >
      <ReactFlow<BoxNode>
        {...flow}
        {...graph}
        nodeTypes={NODE_TYPES}
        edgeTypes={EDGE_TYPES}
        onlyRenderVisibleElements={boxes.length > MANY_BOXES}
        minZoom={LEAST_ZOOM}
        maxZoom={1.5}
        forceColorMode="dark"
        selectionMode={SelectionMode.Partial}
        multiSelectionKeyCode={MULTI_SELECT_KEYS}
        nodeDragThreshold={4}
        connectionDragThreshold={4}
        connectOnClick={false}
        zoomOnDoubleClick={false}
        attributionPosition="bottom-right"
        // The keyboard walks the tree, and not the page's elements.
        disableKeyboardA11y
        nodesFocusable={false}
        edgesFocusable={false}
        deleteKeyCode={null}
        panActivationKeyCode={null}
      >
        <Background gap={24} color="#1d2539" size={1.5} />
        {hasSilhouette && <Silhouette {...carried} />}
        {boxes.length > 1 && (
          <MiniMap<BoxNode>
            pannable
            zoomable
            {...MINIMAP}
            position="top-left"
            nodeColor={colourOf}
            nodeStrokeColor={colourOf}
            nodeStrokeWidth={1}
            maskStrokeColor="var(--muted)"
            nodeBorderRadius={12}
          />
        )}
        <Panel position="bottom-left" className="canvas-tools">
          <ActionButton action={ACTIONS.add} state={state} className="">
            Add
          </ActionButton>
          <ActionButton action={ACTIONS.tidy} state={state} className="" icon="tidy" />
          <ActionButton action={ACTIONS.fit} state={state} className="" icon="fit" />
          <ActionButton action={ACTIONS.zoomOut} state={state} className="" icon="minus" />
          <ActionButton action={ACTIONS.zoomIn} state={state} className="" icon="plus" />
        </Panel>
      </ReactFlow>
      {boxes.length === 0 && (
        <p className="canvas-hint">
          Drag a node here from the palette, or press <kbd>A</kbd>.<br />
          The first one becomes the root: a selector or a sequence is a good start.
        </p>
      )}
    </div>
  )
}
