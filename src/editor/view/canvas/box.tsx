import { Handle, type NodeProps } from '@xyflow/react'
import { memo, type MouseEvent, type ReactNode } from 'react'
import { countOf } from '../../../engine/base/index.ts'
import { describeParams } from '../../model/describe-params.ts'
import { titleOf } from '../../model/outline.ts'
import { toggleCollapsed } from '../../model/session/navigation.ts'
import { Icon } from '../icon.tsx'
import { useShell } from '../shell.ts'
import { flowIdOf, severityOf, SIDES, type BoxData, type BoxNode } from './graph.ts'

export const elementIdOf = (id: string): string => `box-${flowIdOf(id)}`

const spoken = ({ node, order, isRoot, isReached, hidden, problems }: BoxData): string =>
  [
    titleOf(node),
    node.type,
    isRoot && 'root',
    order && `child ${order}`,
    !isReached && 'not reached',
    hidden > 0 && 'collapsed',
    problems && countOf(problems.length, 'problem'),
  ]
    .filter(Boolean)
    .join(', ')

function BoxView({ data }: NodeProps<BoxNode>): ReactNode {
  const { session, extension } = useShell()
  const { tree, node, look, flow, order, isRoot, isReached, takesChildren, hasChildren, hidden, problems } = data
  const severity = severityOf(data)
  const params = describeParams(node)

  function onFold(event: MouseEvent): void {
    event.stopPropagation()
    session.apply(toggleCollapsed([node.id]))
  }

  return (
    <div
      id={elementIdOf(node.id)}
      className="box"
      role="group"
      aria-label={spoken(data)}
      data-node={node.id}
      data-look={look}
      data-flow={flow}
      data-severity={severity}
      data-reached={isReached}
    >
      <div className="box-text" title={[...new Set([node.type, titleOf(node), params])].filter(Boolean).join('\n')}>
        <div className="box-type">
          <Icon name={look} />
          <span>{node.type}</span>
          {severity && (
            <i className="box-problems" title={problems!.map(({ message }) => message).join('\n')}>
              <Icon name={severity} />
            </i>
          )}
        </div>
        <div className="box-title">{titleOf(node)}</div>
        {params && <div className="box-params">{params}</div>}
      </div>
      {isRoot && <span className="box-root">root</span>}
      {data.role && <span className="box-role">{data.role}</span>}
      <Handle type="target" position={SIDES[flow].target} className={order ? 'box-order' : undefined}>
        {order}
      </Handle>
      {takesChildren && <Handle type="source" position={SIDES[flow].source} />}
      {hasChildren && (
        <button
          className="box-fold nodrag"
          tabIndex={-1}
          aria-label={hidden > 0 ? 'Expand' : 'Collapse'}
          aria-expanded={hidden === 0}
          onClick={onFold}
          onMouseDown={(event) => event.preventDefault()}
        >
          {hidden > 0 ? `+${hidden}` : '−'}
        </button>
      )}
      <extension.NodeMarks tree={tree} node={node.id} />
    </div>
  )
}

/** Moving or selecting it changes only React Flow's element around it. */
export const Box = memo(BoxView, (earlier, later) => earlier.data === later.data)
