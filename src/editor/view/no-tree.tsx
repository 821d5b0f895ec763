import type { ReactNode } from 'react'
import type { State } from '../model/session/state.ts'
import { ActionButton } from './actions/action-button.tsx'
import { ACTIONS } from './actions/actions.tsx'
import { BrokenFile } from './mending/broken-file.tsx'

/** In the canvas's place, while there is nothing to draw. */
export function NoTree({ state }: { state: State }): ReactNode {
  const { isLoaded, faults, path } = state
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
  return <BrokenFile key={path} state={state} path={path} />
}
