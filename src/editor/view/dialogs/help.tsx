import type { ReactNode } from 'react'
import { showKeys, type Action } from '../actions/action.ts'
import { ACTIONS, type ActionName } from '../actions/actions.tsx'
import { useShell } from '../shell.ts'
import { Dialog } from './dialog.tsx'

const SECTIONS: Record<string, (ActionName | Pick<Action, 'title' | 'keys'>)[]> = {
  Edit: ['add', 'wrap', 'inspect', 'cut', 'copy', 'paste', 'duplicate', 'delete', 'dissolve', 'undo', 'redo'],
  Arrange: [
    'earlier',
    'later',
    'moveOut',
    'moveIn',
    'moveUnder',
    'disconnect',
    'setRoot',
    'extract',
    { title: 'Move a box', keys: ['Alt+arrows'] },
    'tidy',
  ],
  Select: [
    { title: 'Parent, first child', keys: ['Left Right'] },
    { title: 'Previous, next', keys: ['Up Down'] },
    { title: 'Add to the selection', keys: ['Shift+arrows'] },
    { title: 'Add with the mouse', keys: ['Ctrl+click'] },
    { title: 'Select an area', keys: ['Shift+drag'] },
    'selectAll',
    'find',
    { title: 'Leave a field, or select nothing', keys: ['Escape'] },
  ],
  'View and files': [
    'collapse',
    'collapseAll',
    'fit',
    'zoomIn',
    'zoomOut',
    'openSubtree',
    'back',
    'openTree',
    'newTree',
    'import',
    'save',
  ],
}

export function Help(): ReactNode {
  const { show } = useShell()
  return (
    <Dialog className="help" aria-label="Shortcuts">
      {Object.entries(SECTIONS).map(([heading, rows]) => (
        <section key={heading}>
          <h2>{heading}</h2>
          <dl>
            {rows
              .map((row) => (typeof row === 'string' ? ACTIONS[row] : row))
              .map(({ title, keys }) => (
                <div key={title}>
                  <dt>{title.replace('…', '')}</dt>
                  <dd>
                    <kbd>{showKeys(keys[0])}</kbd>
                  </dd>
                </div>
              ))}
          </dl>
        </section>
      ))}
      <footer>
        <p>Children run in the order of their numbers, wherever their boxes are.</p>
        <button onClick={() => show(undefined)}>Close</button>
      </footer>
    </Dialog>
  )
}
