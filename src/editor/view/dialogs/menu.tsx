import type { CSSProperties, ReactNode } from 'react'
import type { Point } from '../../model/layout.ts'
import { showKeys, type Action } from '../actions/action.ts'
import { ACTIONS, type ActionName } from '../actions/actions.tsx'
import { pickNode } from '../actions/pickers.tsx'
import { moveFocus } from '../move-focus.ts'
import { useShell } from '../shell.ts'
import { Dialog } from './dialog.tsx'

const FOR_NODES: ActionName[][] = [
  ['openSubtree', 'add', 'wrap', 'extract', 'collapse'],
  ['earlier', 'later', 'moveUnder', 'disconnect', 'setRoot'],
  ['cut', 'copy', 'paste', 'duplicate'],
  ['delete', 'dissolve'],
]
const FOR_CANVAS: ActionName[][] = [
  ['add', 'paste', 'selectAll'],
  ['find', 'collapseAll', 'tidy', 'fit'],
  ['import', 'revert'],
]

/** Opens `at` a point of the window. A node that it adds to the bare canvas goes to `position`. */
export function Menu({ at, position }: { at: Point; position: Point | undefined }): ReactNode {
  const shell = useShell()
  const { state } = shell.session
  const isBare = state.selected.length === 0
  const groups = (isBare ? FOR_CANVAS : FOR_NODES)
    .map((names) => names.map((name) => ACTIONS[name]).filter((action) => action.isEnabled?.(state) !== false))
    .filter((actions) => actions.length > 0)

  function choose(action: Action): void {
    shell.show(undefined)
    if (isBare && action === ACTIONS.add) pickNode(shell, { position })
    else if (action.isEnabled?.(shell.session.state) !== false) action.run(shell, shell.session.state)
  }

  return (
    <Dialog
      className="menu"
      style={{ '--x': `${at.x}px`, '--y': `${at.y}px` } as CSSProperties}
      onContextMenu={(event) => event.preventDefault()}
    >
      <div role="menu" aria-label={isBare ? 'Tree' : 'Node'} onKeyDown={(event) => moveFocus(event, 'button')}>
        {groups.map((actions, index) => (
          <div key={index} role="group">
            {actions.map((action) => (
              <button key={action.title} className="list-row" role="menuitem" onClick={() => choose(action)}>
                <span>{action.title}</span>
                <small aria-hidden>{showKeys(action.keys.at(0) ?? '')}</small>
              </button>
            ))}
          </div>
        ))}
      </div>
    </Dialog>
  )
}
