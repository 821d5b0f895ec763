import type { ReactNode } from 'react'
import type { NodeRef } from '../../../debug/reports.ts'
import type { Focus } from '../../view/extension.ts'
import { useAnswer, useDebugging, usePart } from './hooks.ts'
import { NodeLink } from './links.tsx'
import { Values } from './values.tsx'
import { nameOf, selectedNode } from './wording.ts'

function Explained({ focus, entity, node }: { focus: Focus; entity: number; node: NodeRef }): ReactNode {
  const { rewind } = useDebugging()
  const pastTick = usePart(rewind.store, ({ position }) => rewind.isInPast && position!.tick)
  const { value, fault } = useAnswer([entity, node, pastTick], (game) => game.call('why', entity, node))
  return (
    <>
      <h3>
        {value?.isRunning ? `“${nameOf(focus, node)}” is running` : `Why is “${nameOf(focus, node)}” not running?`}
      </h3>
      {!value?.obstacles.length && <p>{fault ?? value?.summary}</p>}
      <ol className="debug-cards">
        {value?.obstacles.map((obstacle, index) => (
          <li key={index}>
            <header>
              <NodeLink focus={focus} node={obstacle} />
              <small>{obstacle.kind}</small>
            </header>
            <p>{obstacle.message}</p>
            <Values values={obstacle.values} />
          </li>
        ))}
      </ol>
    </>
  )
}

export function Why({ focus, entity }: { focus: Focus; entity: number }): ReactNode {
  const node = selectedNode(focus)
  return (
    <section aria-label="Why">
      {node ? (
        <Explained focus={focus} entity={entity} node={node} />
      ) : (
        <>
          <h3>Why is a branch not running?</h3>
          <p className="debug-hint">Select a node to see what is in its way.</p>
        </>
      )}
    </section>
  )
}
