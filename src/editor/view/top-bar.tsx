import type { ReactNode } from 'react'
import { openTree, treeAt, type State } from '../model/session/state.ts'
import { ActionButton } from './actions/action-button.tsx'
import { ACTIONS } from './actions/actions.tsx'
import { Icon } from './icon.tsx'
import { useShell } from './shell.ts'

interface TopBarProps {
  state: State
  dirty: readonly string[]
  hasLibrary: boolean
  onToggleLibrary: () => void
  children: ReactNode
}

export function TopBar({ state, dirty, hasLibrary, onToggleLibrary, children }: TopBarProps): ReactNode {
  const { path, trail, done, undone, isSaving } = state
  const shell = useShell()
  const from = trail.at(-1)
  return (
    <header className="top-bar">
      <button
        className="quiet"
        aria-label="Trees and palette"
        title="Trees and palette"
        aria-expanded={hasLibrary}
        onClick={onToggleLibrary}
      >
        <Icon name="sidebar" />
      </button>
      {from && (
        <ActionButton action={ACTIONS.back} state={state} icon="back">
          {treeAt(state, from.path)?.name}
        </ActionButton>
      )}
      <h1 title={path}>
        <button
          className="quiet"
          title="Open another tree (T)"
          aria-haspopup="dialog"
          onClick={() => ACTIONS.openTree.run(shell, state)}
        >
          <span>{openTree(state)?.name ?? path ?? state.title}</span>
          <Icon name="more" />
        </button>
      </h1>
      <ActionButton action={ACTIONS.save} state={state} className={dirty.length > 0 ? 'primary' : ''}>
        {isSaving ? 'Saving…' : dirty.length > 1 ? `Save ${dirty.length}` : 'Save'}
      </ActionButton>
      {!state.isOnDisk && <ActionButton action={ACTIONS.download} state={state} icon="download" />}
      <ActionButton action={ACTIONS.undo} state={state} icon="undo" detail={done.at(-1)?.label} />
      <ActionButton action={ACTIONS.redo} state={state} icon="redo" detail={undone.at(-1)?.label} />
      <ActionButton action={ACTIONS.find} state={state} icon="find" />
      <ActionButton action={ACTIONS.help} state={state} icon="keys" />
      <div className="top-bar-extension">{children}</div>
    </header>
  )
}
