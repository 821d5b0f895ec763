import type { Draft } from 'immer'
import { createContext, use, type ReactElement, type ReactNode } from 'react'
import type { Document } from '../../../engine/index.ts'
import type { PanelProps } from '../panel-props.ts'
import './panel.css'

const PanelContext = createContext<PanelProps | undefined>(undefined)

export const usePanel = (): PanelProps => use(PanelContext)!

/** What the inspector's and the blackboard's fields stand in. */
export function PanelFrame({ children, ...props }: PanelProps & { children: ReactNode }): ReactElement {
  const { name } = props.document
  // A field applies its text as it goes away, and by then another tree may be open.
  const edit: PanelProps['edit'] = (label, recipe, gesture) =>
    props.edit(
      label,
      (open, all) => {
        const tree: Draft<Document> | undefined = [open, ...all].find((each) => each.name === name)
        if (tree) recipe(tree, all)
      },
      gesture,
    )
  return (
    <PanelContext value={{ ...props, edit }}>
      <div className="form">{children}</div>
    </PanelContext>
  )
}
