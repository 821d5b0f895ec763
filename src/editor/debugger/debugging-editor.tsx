import { useMemo, type ComponentType, type ReactNode } from 'react'
import type { Workspace } from '../model/workspace.ts'
import { Editor } from '../view/editor.tsx'
import type { Extension, Focus } from '../view/extension.ts'
import { GameAidsContext } from '../view/game-aids.ts'
import type { Debugging } from './state/debugging.ts'
import { AgentPanel } from './view/agent-panel.tsx'
import { BreakpointsPanel } from './view/breakpoints-panel.tsx'
import { CrowdPanel } from './view/crowd-panel.tsx'
import { Footer } from './view/footer.tsx'
import { DebuggingContext, useIsAttached, usePart } from './view/hooks.ts'
import { NodeMarks } from './view/node-marks.tsx'
import { PickingBar } from './view/picking-bar.tsx'
import { Toolbar } from './view/toolbar.tsx'
import './view/marks.css'
import './view/panels.css'
import './view/footer.css'
import './view/what-would-change.css'

function tab(title: string, Content: ComponentType<Focus>): Extension['tabs'][number] {
  function Panel(focus: Focus): ReactNode {
    return (
      <div className="debug-panel">
        {useIsAttached() ? <Content {...focus} /> : <p className="debug-hint">No game is attached.</p>}
      </div>
    )
  }
  return { title, Panel }
}

const WITHOUT_GAME: Extension = { Toolbar, NodeMarks, Footer, tabs: [] }
const WITH_GAME: Extension = {
  ...WITHOUT_GAME,
  tabs: [tab('Agent', AgentPanel), tab('Crowd', CrowdPanel), tab('Breaks', BreakpointsPanel)],
}

/** The editor, which gains the debugger's tabs once a game has been found. */
export function DebuggingEditor({ workspace, debugging }: { workspace: Workspace; debugging: Debugging }): ReactNode {
  const hasGame = usePart(debugging.connection.store, ({ game }) => game !== undefined)
  const { canPick, suggestions } = usePart(debugging.store, (state) => state.aids)
  const aids = useMemo(
    () => ({ pickPoints: canPick ? debugging.picker.pick : undefined, suggestions }),
    [debugging, canPick, suggestions],
  )
  return (
    <DebuggingContext value={debugging}>
      <GameAidsContext value={aids}>
        <Editor workspace={workspace} extension={hasGame ? WITH_GAME : WITHOUT_GAME} />
      </GameAidsContext>
      <PickingBar />
    </DebuggingContext>
  )
}
