import { memo, type ReactNode } from 'react'
import { countOf } from '../../engine/base/index.ts'
import type { Document, Problem } from '../../engine/index.ts'
import { repairLinks } from '../model/edits/rearrange.ts'
import { isEqual } from '../model/is-equal.ts'
import { outlineOf, titleOf } from '../model/outline.ts'
import { edit } from '../model/session/history.ts'
import { reveal } from '../model/session/navigation.ts'
import { Icon } from './icon.tsx'
import { moveFocus } from './move-focus.ts'
import type { PanelProps } from './panel-props.ts'
import { useShell } from './shell.ts'
import { useStable } from './use-stable.ts'

const Rows = memo(function Rows({
  name,
  problems,
  titles,
}: {
  name: string
  problems: readonly Problem[]
  titles: readonly string[]
}): ReactNode {
  const { session } = useShell()
  return (
    <ul aria-label="Problems" onKeyDown={(event) => moveFocus(event, 'button')}>
      {problems.map(({ severity, message, tree = name, node }, index) => (
        <li key={index}>
          <button
            className="list-row"
            tabIndex={index === 0 ? 0 : -1}
            onClick={() => session.apply(reveal(tree, node))}
          >
            <Icon name={severity} />
            <b>{titles[index]}</b>
            <span>{message}</span>
          </button>
        </li>
      ))}
    </ul>
  )
})

/** A node is called what its box says. */
function placeOf({ tree, node }: Problem, open: Document, documents: readonly Document[]): string {
  const isOpen = tree === undefined || tree === open.name
  const document = isOpen ? open : documents.find(({ name }) => name === tree)
  const item = document && node !== undefined ? outlineOf(document).items.get(node) : undefined
  return [isOpen ? [] : tree, item ? titleOf(item.node) : (node ?? [])].flat().join(' › ')
}

export function ProblemList({
  document,
  documents,
  problems,
}: Pick<PanelProps, 'document' | 'documents' | 'problems'>): ReactNode {
  const { session } = useShell()
  const titles = useStable(
    problems.map((problem) => placeOf(problem, document, documents)),
    isEqual,
  )
  const counts = (['error', 'warning'] as const).flatMap((severity) => {
    const count = problems.filter((problem) => problem.severity === severity).length
    return count > 0 ? countOf(count, severity) : []
  })
  return (
    <details className="problem-list" open>
      <summary>{counts.join(', ') || 'No problems'}</summary>
      {outlineOf(document).isBroken && (
        <button
          title="Drops the links that the canvas cannot show"
          onClick={() => session.apply(edit('Repair links', repairLinks))}
        >
          Repair links
        </button>
      )}
      <Rows name={document.name} problems={problems} titles={titles} />
    </details>
  )
}
