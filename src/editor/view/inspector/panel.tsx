import { createContext, use, type ReactElement, type ReactNode } from 'react'
import type { PanelProps } from '../panel-props.ts'
import './panel.css'

const PanelContext = createContext<PanelProps | undefined>(undefined)

export const usePanel = (): PanelProps => use(PanelContext)!

/** What the inspector's and the blackboard's fields stand in. */
export function PanelFrame({ children, ...props }: PanelProps & { children: ReactNode }): ReactElement {
  return (
    <PanelContext value={props}>
      <div className="form">{children}</div>
    </PanelContext>
  )
}
