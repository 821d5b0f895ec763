import { useState, type ReactNode } from 'react'
import { nameOfRef } from '../../../debug/node-ref.ts'
import type { NodeEventKind, NodeRef } from '../../../debug/reports.ts'
import { messageOf } from '../../../engine/base/index.ts'
import type { Focus } from '../../view/extension.ts'
import { identityOf } from '../state/breakpoints.ts'
import { FaultAlert } from './fault-alert.tsx'
import { useDebugging, usePart, useWhole } from './hooks.ts'
import { NodeLink } from './links.tsx'
import { conditionsText, nameOf, PAST_TENSES, selectedNode } from './wording.ts'

function NewBreakpoint({ focus, node }: { focus: Focus; node: NodeRef }): ReactNode {
  const { breakpoints, watch } = useDebugging()
  const watched = usePart(watch.store, ({ entity, isGone }) => (isGone ? undefined : entity))
  const [fault, setFault] = useState<string>()
  async function add(form: HTMLFormElement): Promise<void> {
    const { on, entity, when } = Object.fromEntries(new FormData(form)) as Record<string, string>
    const conditions = {
      on: on as NodeEventKind,
      entity: entity ? Number(entity) : undefined,
      when: when.trim() || undefined,
    }
    setFault(await breakpoints.add({ ...node, ...conditions }).then(() => undefined, messageOf))
  }
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault()
        void add(event.currentTarget)
      }}
    >
      <h3>Pause at “{nameOf(focus, node)}”</h3>
      <div className="debug-row">
        <select name="on" aria-label="Event">
          {Object.keys(PAST_TENSES).map((kind) => (
            <option key={kind} value={kind}>
              on {kind}
            </option>
          ))}
        </select>
        <select name="entity" aria-label="For">
          <option value="">for any agent</option>
          {watched !== undefined && <option value={watched}>for agent {watched}</option>}
        </select>
      </div>
      <div className="debug-row">
        <input
          name="when"
          aria-label="Only if"
          placeholder="only if… (optional)"
          autoComplete="off"
          spellCheck={false}
        />
        <button>Set</button>
      </div>
      <FaultAlert fault={fault} />
    </form>
  )
}

export function BreakpointsPanel(focus: Focus): ReactNode {
  const { breakpoints } = useDebugging()
  const { list } = useWhole(breakpoints.store)
  const node = selectedNode(focus)
  return (
    <>
      {node ? (
        <NewBreakpoint key={nameOfRef(node)} focus={focus} node={node} />
      ) : (
        <p className="debug-hint">Select a node to pause the game at it. F9 does so on its entry, for any agent.</p>
      )}
      <section>
        <h3>Breakpoints</h3>
        {list.length === 0 && <p className="debug-hint">There are none.</p>}
        <ul className="debug-cards" aria-label="Breakpoints">
          {list.map(({ breakpoint, isEnabled, fault }) => (
            <li key={identityOf(breakpoint)}>
              <header>
                <input
                  type="checkbox"
                  aria-label="Enabled"
                  checked={isEnabled}
                  onChange={() => breakpoints.setEnabled(breakpoint, !isEnabled)}
                />
                <NodeLink focus={focus} node={breakpoint} />
                <button className="debug-quiet" aria-label="Remove" onClick={() => breakpoints.remove(breakpoint)}>
                  ✕
                </button>
              </header>
              <p className="debug-hint">{conditionsText(breakpoint)}</p>
              {fault && <p className="debug-fault">{fault}</p>}
            </li>
          ))}
        </ul>
      </section>
    </>
  )
}
