import { useReactFlow, type ReactFlowProps } from '@xyflow/react'
import { useMemo, type DragEvent, type HTMLAttributes } from 'react'
import type { DocumentNode } from '../../../engine/index.ts'
import { whyFull, whyNotLink } from '../../model/edits/links.ts'
import { reparent } from '../../model/edits/rearrange.ts'
import { BOX, type Point } from '../../model/layout.ts'
import { lookOf } from '../../model/node-types.ts'
import { outlineOf, type Item } from '../../model/outline.ts'
import { edit } from '../../model/session/history.ts'
import { select } from '../../model/session/navigation.ts'
import { openTree, tell } from '../../model/session/state.ts'
import { ACTIONS } from '../actions/actions.tsx'
import { add, pickNode, pickWrapper, wrap } from '../actions/pickers.tsx'
import { Menu } from '../dialogs/menu.tsx'
import { NODE_DATA } from '../palette.tsx'
import { useShell } from '../shell.ts'
import { elementIdOf } from './box.tsx'
import { flowIdOf, nodeIdOf, type BoxNode } from './graph.ts'

const boxAround = (element: EventTarget | null): HTMLElement | undefined =>
  (element as Element | null)?.closest<HTMLElement>('.box') ?? undefined

/** What the mouse does besides selecting and dragging: the handlers for React Flow, and for the element around it. */
export function usePointer(): { flow: ReactFlowProps<BoxNode>; around: HTMLAttributes<HTMLElement> } {
  const shell = useShell()
  const { screenToFlowPosition } = useReactFlow()

  return useMemo(() => {
    const { session, show, canvas } = shell
    const itemOf = (flowId: string): Item => outlineOf(openTree(session.state)!).items.get(nodeIdOf(flowId))!
    function positionAt({ clientX, clientY }: { clientX: number; clientY: number }): Point {
      const { x, y } = screenToFlowPosition({ x: clientX, y: clientY })
      return { x: Math.round(x - BOX.width / 2), y: Math.round(y - BOX.height / 2) }
    }

    let dropTarget: HTMLElement | undefined
    function markDropTarget(box: HTMLElement | undefined): void {
      if (box === dropTarget) return
      dropTarget?.removeAttribute('data-drop')
      box?.setAttribute('data-drop', '')
      dropTarget = box
    }
    const carriesNode = ({ dataTransfer }: DragEvent): boolean => dataTransfer.types.includes(NODE_DATA)

    const flow: ReactFlowProps<BoxNode> = {
      isValidConnection: ({ source, target }) => !whyNotLink(itemOf(source), [itemOf(target)], session.state.types),
      // A link may be dropped anywhere on a box, and one that is refused must say why. So `onConnect` will not do.
      onConnectEnd(event, { fromNode, fromHandle, toNode }) {
        if (!fromNode) return
        const point = 'changedTouches' in event ? event.changedTouches[0] : event
        const under = document.elementFromPoint(point.clientX, point.clientY)
        const from = itemOf(fromNode.id)
        const to = boxAround(under)?.dataset.node ?? (toNode ? nodeIdOf(toNode.id) : undefined)
        const isParent = fromHandle.type === 'source'
        if (to !== undefined)
          session.apply(edit('Connect', isParent ? reparent([to], from.id) : reparent([from.id], to)))
        else if (!under?.closest('.canvas')) return
        else if (!isParent) pickWrapper(shell, [from.id])
        else {
          const reason = whyFull(from, 1, session.state.types)
          if (reason) session.apply(tell(reason, true))
          else pickNode(shell, { target: from.id, position: positionAt(point) })
        }
      },
      onNodeDoubleClick(event) {
        if ((event.target as Element).closest('button')) return
        const action = [ACTIONS.openSubtree, ACTIONS.inspect].find(({ isEnabled }) => isEnabled!(session.state))
        action?.run(shell, session.state)
      },
      onEdgeClick: (_, { target }) => session.apply(select([nodeIdOf(target)])),
    }

    const around: HTMLAttributes<HTMLElement> = {
      // React Flow keeps a press from moving the focus.
      onPointerDownCapture: () => canvas.current!.focus(),
      onDoubleClick(event) {
        if ((event.target as Element).matches('.react-flow__pane')) pickNode(shell, { position: positionAt(event) })
      },
      onContextMenu(event) {
        if (event.defaultPrevented) return
        event.preventDefault()
        const { selected } = session.state
        if (event.target === event.currentTarget) {
          // From the keyboard.
          const box = selected.length > 0 ? document.getElementById(elementIdOf(selected.at(-1)!)) : null
          const { x, y, width, height } = (box ?? event.currentTarget).getBoundingClientRect()
          return show(<Menu at={{ x: x + width / 2, y: y + height / 2 }} position={undefined} />)
        }
        const edge = (event.target as Element).closest<SVGElement>('.react-flow__edge')
        const id = edge ? nodeIdOf(edge.dataset.id!) : boxAround(event.target)?.dataset.node
        if (id === undefined || !selected.includes(id)) session.apply(select(id === undefined ? [] : [id]))
        show(<Menu at={{ x: event.clientX, y: event.clientY }} position={positionAt(event)} />)
      },
      onDragOver(event) {
        if (!carriesNode(event)) return
        event.preventDefault()
        markDropTarget(boxAround(event.target))
      },
      onDragLeave: () => markDropTarget(undefined),
      onDrop(event) {
        if (!carriesNode(event)) return
        event.preventDefault()
        markDropTarget(undefined)
        const target = boxAround(event.target)?.dataset.node
        const template = JSON.parse(event.dataTransfer.getData(NODE_DATA)) as DocumentNode
        const { types } = session.state
        const item = target === undefined ? undefined : itemOf(flowIdOf(target))
        if (item && lookOf(types, template) === 'decorator' && whyFull(item, 1, types)) {
          wrap(shell, template, [item.id])
          return canvas.current!.focus()
        }
        add(shell, template, target === undefined ? { position: positionAt(event) } : { target })
      },
    }
    return { flow, around }
  }, [shell, screenToFlowPosition])
}
