import { useId, type ReactNode, type Ref } from 'react'
import { Fence } from './fence.tsx'
import { moveFocus } from './move-focus.ts'
import { useShell } from './shell.ts'

interface SidePanelProps {
  tabs: readonly { title: string; content: ReactNode }[]
  shown: string
  ref: Ref<HTMLDivElement>
}

export function SidePanel({ tabs, shown, ref }: SidePanelProps): ReactNode {
  const { showTab } = useShell()
  const id = useId()
  const current = tabs.find(({ title }) => title === shown) ?? tabs[0]
  return (
    <aside className="side-panel">
      <div
        role="tablist"
        aria-label="Panels"
        onKeyDown={(event) => moveFocus(event, 'button', ['ArrowLeft', 'ArrowRight'])?.click()}
      >
        {tabs.map((tab) => (
          <button
            key={tab.title}
            role="tab"
            aria-selected={tab === current}
            aria-controls={id}
            tabIndex={tab === current ? 0 : -1}
            onClick={() => showTab(tab.title)}
          >
            {tab.title}
          </button>
        ))}
      </div>
      <div key={current.title} ref={ref} id={id} role="tabpanel" aria-label={current.title}>
        <Fence>{current.content}</Fence>
      </div>
    </aside>
  )
}
