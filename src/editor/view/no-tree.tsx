import type { ReactNode } from 'react'
import type { State } from '../model/session/state.ts'
import { ActionButton } from './actions/action-button.tsx'
import { ACTIONS } from './actions/actions.tsx'

const LONGEST_EXCERPT = 160

/** In the canvas's place, while there is nothing to draw. */
export function NoTree({ state }: { state: State }): ReactNode {
  const { isLoaded, faults, path, stored } = state
  if (!isLoaded) return <div className="no-tree">{faults.length === 0 && <p>Loading…</p>}</div>
  if (path === undefined) {
    return (
      <div className="no-tree">
        <p>There are no trees here yet. Make one, or drop files here to import them.</p>
        <ActionButton action={ACTIONS.newTree} state={state} className="primary">
          Make a tree
        </ActionButton>
      </div>
    )
  }
  const { text, problems } = stored.get(path)!
  const lines = text.split(/\r\n?|\n/)
  return (
    <div className="no-tree">
      <h2>{path} cannot be read</h2>
      <ul>
        {problems.map(({ line, column = 1, message }, index) => (
          <li key={index}>
            {line !== undefined && <b>{`Line ${line}, column ${column}: `}</b>}
            {message}
            {line !== undefined && (
              <pre>{lines[line - 1]?.slice(Math.max(0, column - LONGEST_EXCERPT / 2)).slice(0, LONGEST_EXCERPT)}</pre>
            )}
          </li>
        ))}
      </ul>
      <p>The editor leaves this file as it is. Mend it in a text editor, and it opens here.</p>
    </div>
  )
}
