import './theme.css'
import './editor.css'
import { ReactFlowProvider } from '@xyflow/react'
import { useMemo, useRef, useState, type MouseEvent, type ReactNode } from 'react'
import { flushSync } from 'react-dom'
import { command } from '../model/session/history.ts'
import { reveal } from '../model/session/navigation.ts'
import { dirtyPaths, isDirty, openTree } from '../model/session/state.ts'
import type { Workspace } from '../model/workspace.ts'
import { useShortcuts } from './actions/use-shortcuts.ts'
import { Banners } from './banners.tsx'
import { BlackboardPanel } from './blackboard/blackboard-panel.tsx'
import { Canvas } from './canvas/canvas.tsx'
import type { Extension, Focus } from './extension.ts'
import { Fence } from './fence.tsx'
import { FileList } from './file-list.tsx'
import { DropZone } from './importing/drop-zone.tsx'
import { Inspector } from './inspector/inspector.tsx'
import { NoTree } from './no-tree.tsx'
import { Palette } from './palette.tsx'
import type { PanelProps } from './panel-props.ts'
import { ProblemList } from './problem-list.tsx'
import { ShellContext, type CanvasHandle, type Shell } from './shell.ts'
import { SidePanel } from './side-panel.tsx'
import { Toast } from './toast.tsx'
import { TopBar } from './top-bar.tsx'
import { useProblems } from './use-problems.ts'
import { useSession } from './use-session.ts'

const INSPECTOR = 'Inspector'

/** Below this width the trees and the palette start out hidden. */
const ROOMY = '(width >= 1000px)'

/** After a click on one of these, keys are meant for the canvas. */
const CANVAS_CONTROLS = '.top-bar > button, .top-bar h1, .file-list, .problem-list, .banners button, .canvas'

export function Editor({ workspace, extension }: { workspace: Workspace; extension: Extension }): ReactNode {
  const { session, state } = useSession(workspace)
  const { problems, check } = useProblems(state)
  const [dialog, setDialog] = useState<ReactNode>()
  const [tab, showTab] = useState(INSPECTOR)
  const [hasLibrary, setHasLibrary] = useState(() => matchMedia(ROOMY).matches)
  const canvas = useRef<CanvasHandle>(null)
  const panel = useRef<HTMLDivElement>(null)

  const shell = useMemo((): Shell => {
    // At once, so that the focus is where it belongs before the next key.
    const show = (next: ReactNode): void => flushSync(() => setDialog(next))
    function inspect(): void {
      flushSync(() => showTab(INSPECTOR))
      panel.current!.querySelector<HTMLElement>('input, select, textarea')?.focus()
    }
    return { session, extension, canvas, show, showTab, inspect }
  }, [session, extension])
  useShortcuts(shell)

  const { trees, selected, types, path } = state
  const callbacks = useMemo(
    (): Pick<PanelProps, 'edit' | 'reveal'> => ({
      // By this path, since a field may hand over its text after another tree has been opened.
      edit: (label, recipe, gesture) =>
        session.apply(
          command(
            label,
            (all): undefined => {
              if (all[path!]) recipe(all[path!], Object.values(all))
            },
            gesture,
          ),
        ),
      reveal: (tree, node) => session.apply(reveal(tree, node)),
    }),
    [session, path],
  )
  const document = openTree(state)
  const documents = useMemo(() => Object.values(trees), [trees])
  const dirty = dirtyPaths(state)
  const focus: Focus = {
    document,
    documents,
    selected,
    isDirty: isDirty(state, path),
    reveal: callbacks.reveal,
    showTab,
  }
  const props: PanelProps | undefined = document && {
    path: path!,
    document,
    documents,
    types,
    problems,
    check,
    selected,
    ...callbacks,
  }
  const tabs = [
    { title: INSPECTOR, content: props && <Inspector key={path} {...props} /> },
    { title: 'Blackboard', content: props && <BlackboardPanel key={path} {...props} /> },
    ...extension.tabs.map(({ title, Panel }) => ({ title, content: <Panel {...focus} /> })),
  ]

  function returnKeyboard({ detail, target }: MouseEvent): void {
    const isByMouse = detail > 0
    if (isByMouse && (target as Element).closest(CANVAS_CONTROLS)) canvas.current?.focus()
  }

  return (
    <ShellContext value={shell}>
      <title>{`${dirty.length > 0 ? '• ' : ''}${document?.name ?? state.title} · hordetree`}</title>
      <div className="editor" onClickCapture={returnKeyboard}>
        <TopBar state={state} dirty={dirty} hasLibrary={hasLibrary} onToggleLibrary={() => setHasLibrary(!hasLibrary)}>
          <Fence>
            <extension.Toolbar {...focus} />
          </Fence>
        </TopBar>
        {hasLibrary && (
          <div className="editor-library">
            <FileList state={state} dirty={dirty} />
            {document && <Palette state={state} />}
          </div>
        )}
        <main className="editor-main">
          <Banners state={state} />
          <div className="editor-stage">
            {document ? (
              <Fence>
                <ReactFlowProvider>
                  <Canvas state={state} document={document} problems={problems} />
                </ReactFlowProvider>
              </Fence>
            ) : (
              <NoTree state={state} />
            )}
            <Toast notice={state.notice} />
          </div>
          {document && <ProblemList document={document} documents={documents} problems={problems} />}
          <Fence>
            <extension.Footer {...focus} />
          </Fence>
        </main>
        <SidePanel ref={panel} tabs={tabs} shown={tab} />
      </div>
      {dialog}
      <DropZone />
    </ShellContext>
  )
}
