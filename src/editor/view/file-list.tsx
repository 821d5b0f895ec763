import type { ReactNode } from 'react'
import { openFile } from '../model/session/navigation.ts'
import { pathsIn, treeAt, type State } from '../model/session/state.ts'
import { ActionButton } from './actions/action-button.tsx'
import { ACTIONS } from './actions/actions.tsx'
import { Icon } from './icon.tsx'
import { useShell } from './shell.ts'

export function FileList({ state, dirty }: { state: State; dirty: readonly string[] }): ReactNode {
  const { session } = useShell()
  return (
    <nav className="file-list" aria-label="Trees">
      <header>
        <h2 title={state.title}>Trees</h2>
        <ActionButton action={ACTIONS.import} state={state}>
          Import…
        </ActionButton>
        <ActionButton action={ACTIONS.newTree} state={state} icon="plus" />
      </header>
      <ul>
        {pathsIn(state).map((path) => (
          <li key={path}>
            <button
              className="list-row"
              title={path}
              aria-current={path === state.path}
              onClick={() => session.apply(openFile(path))}
            >
              <span>{path.replace(/(\.tree)?\.json$/, '')}</span>
              {!treeAt(state, path) && (
                <i role="img" aria-label="cannot be read">
                  <Icon name="error" />
                </i>
              )}
              {dirty.includes(path) && <i className="unsaved" role="img" aria-label="unsaved" title="Unsaved" />}
            </button>
          </li>
        ))}
      </ul>
    </nav>
  )
}
